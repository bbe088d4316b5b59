"""Test that a build replaces its own files, and no others."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.interpreters import ROOT
from ttt.site import SiteError
from ttt.site.output import LEDGER, write_site

PAGE = '<script type="application/json" id="site">'


def release(number):
    """Return a small site whose page names its only asset."""
    asset = f"assets/js-{number:012x}/a.js"
    files = {"index.html": PAGE + asset, "sw.js": asset, asset: "x" * 5000, "404.html": ""}
    return {name: text.encode() for name, text in files.items()}


def files(folder):
    return {name: text.encode() for name, text in contents(folder).items() if text is not False}


def write_in_a_process(folder, preparation):
    code = f"""import os, pathlib, resource
from ttt.site.output import write_site
{preparation}
write_site({release(2)}, pathlib.Path({str(folder)!r}))"""
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.name != LEDGER]
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_text() for p in paths}


def test_a_second_build_removes_only_what_the_first_wrote(tmp_path):
    write_site({"index.html": b"1", "old/a.js": b"", "mixed/b.js": b""}, tmp_path)
    (tmp_path / "mixed/notes").write_text("mine")
    write_site({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": "2", "mixed": False, "mixed/notes": "mine"}


def test_someone_elses_file_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SiteError, match=r"index.html was not written by ttt build"):
        write_site({"a.js": b"", "index.html": b"ours"}, tmp_path)
    assert contents(tmp_path) == {"index.html": "mine"}


@pytest.mark.parametrize("ledger", [json.dumps(["../precious"]), "not json", "7", "[7]"])
def test_a_bad_ledger_deletes_nothing(tmp_path, ledger):
    (tmp_path / "precious").write_text("mine")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / LEDGER).write_text(ledger)
    write_site({"a": b"1"}, tmp_path / "out")
    assert contents(tmp_path) == {"precious": "mine", "out": False, "out/a": "1"}


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(SiteError, match=r"Cannot write to .* Choose another folder"):
        write_site({"a": b""}, tmp_path / "out")


def test_a_build_that_runs_out_of_room_changes_nothing(tmp_path):
    write_site(release(1), tmp_path)
    done = write_in_a_process(tmp_path, "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))")
    assert "File too large" in done.stderr
    assert files(tmp_path) == release(1)


def test_a_build_killed_at_any_step_leaves_a_whole_site_and_the_next_one_tidies(tmp_path):
    kill = """import sys
steps = iter(range({}))
sys.addaudithook(lambda event, _: event in ("open", "os.rename", "os.remove")
    and next(steps, None) is None and os._exit(9))"""
    pages = set()
    for step in range(100):
        write_site(release(1), tmp_path)
        assert files(tmp_path) == release(1)
        status = write_in_a_process(tmp_path, kill.format(step)).returncode
        left = files(tmp_path)
        pages.add(left["index.html"])
        for name in ("index.html", "sw.js"):
            assert len(left[left[name].decode().removeprefix(PAGE)]) == 5000
        if status != 9:
            break
    assert status == 0
    assert step > 10
    assert len(pages) == 2


def test_builds_at_once_take_turns(tmp_path):
    sites = [release(number) for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda site: write_site(site, tmp_path), sites))
    assert files(tmp_path) in sites


@pytest.mark.parametrize("ledger", ["", '["404.html",'])
def test_a_site_with_a_cut_ledger_is_recognised(tmp_path, ledger):
    write_site(release(1), tmp_path)
    (tmp_path / LEDGER).write_text(ledger)
    (tmp_path / "assets/mine.png").write_text("mine")
    write_site(release(2), tmp_path)
    assert files(tmp_path) == release(2) | {"assets/mine.png": b"mine"}


def test_a_cut_ledger_gives_no_right_to_someone_elses_page(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / LEDGER).write_text("")
    with pytest.raises(SiteError, match="was not written by ttt build"):
        write_site(release(1), tmp_path)
