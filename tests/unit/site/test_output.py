"""A build replaces its own files, and no others."""

import json

import pytest

from ttt.site.errors import SiteError
from ttt.site.output import LEDGER, write_site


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
    with pytest.raises(SiteError, match=r"Cannot write .* Choose another folder"):
        write_site({"a": b""}, tmp_path / "out")
