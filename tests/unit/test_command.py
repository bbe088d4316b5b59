"""The test command must fail when a check does, and say what it cannot install."""

import shutil
import subprocess
import sys

import pytest

from scripts import browsers, install
from scripts import test as command


@pytest.fixture
def run(monkeypatch):
    """Give a function that returns the command's status and what it would have started."""

    def run(*arguments, failing="nothing"):
        started = []

        def succeeds(*words):
            started.append(" ".join(map(str, words)))
            return failing not in words

        monkeypatch.setattr(install, "succeeds", succeeds)
        monkeypatch.setattr(install, "python_tools", lambda full: None)
        monkeypatch.setattr(sys, "argv", ["test.py", *arguments])
        return command.main(), started

    monkeypatch.setenv("CHROMIUM", "chromium")
    return run


def test_slow_tests_are_left_out_and_other_arguments_reach_pytest(run):
    status, started = run("-k", "link")
    assert status == 0
    assert started[-1].endswith("pytest -n2 --dist=worksteal -m not slow -k link")


def test_full_takes_every_test(run, monkeypatch):
    monkeypatch.setattr(install, "other_engines", lambda: None)
    assert run("--full")[1][-1].endswith("pytest -n2 --dist=worksteal")


def test_one_failed_check_fails_the_run_and_the_rest_still_run(run, capsys):
    status, started = run(failing="mypy")
    assert (status, capsys.readouterr().out) == (1, "Failed: mypy\n")
    assert "pytest" in started[-1]


def test_a_test_that_hangs_fails_by_name_and_the_rest_still_run(tmp_path, pytestconfig):
    assert 0 < float(pytestconfig.getini("faulthandler_timeout")) < 15 * 60
    tests = tmp_path / "test_two.py"
    tests.write_text("import time\ndef test_hangs(): time.sleep(50)\ndef test_ends(): pass")
    settings = ["-c", pytestconfig.inipath, "--rootdir", tmp_path, "-o", "faulthandler_timeout=3"]
    words = [sys.executable, "-m", "pytest", "-n1", "--dist=worksteal", *settings, tests]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert "crashed while running 'test_two.py::test_hangs'" in done.stdout
    assert "1 failed, 1 passed" in done.stdout
    assert done.returncode == 1


def test_a_browser_that_cannot_be_installed_stops_the_run(run, monkeypatch, capsys):
    monkeypatch.setattr(browsers, "system_chromium", lambda: None)
    status, started = run(failing="chromium")
    assert status == 1
    assert "playwright install chromium" in started[-1]
    assert "set CHROMIUM" in capsys.readouterr().err


def test_only_the_full_run_installs_openspiel(monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(install, "VENV", tmp_path)
    monkeypatch.setattr(install, "succeeds", lambda *words: started.append(words[-1]) or True)
    for full in (False, True):
        install.python_tools(full)
        lists = [path.read_text() for path in started if path.suffix == ".txt"]
        assert any("open-spiel" in text for text in lists) == full


def test_pages_is_published_only_after_the_full_run():
    pages = (install.ROOT / ".github/workflows/pages.yml").read_text()
    assert "  test:\n    uses: ./.github/workflows/test.yml" in pages
    assert "  publish:\n    needs: test" in pages
    assert "    with:\n      full: true" in pages
    tests = (install.ROOT / ".github/workflows/test.yml").read_text()
    assert "run: python3 scripts/test.py ${{ inputs.full && '--full' || '' }}" in tests


def test_a_clone_on_windows_gets_the_line_endings_that_the_formatters_want(tmp_path):
    git = ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    shutil.copy(install.ROOT / ".gitattributes", tmp_path)
    script = tmp_path / "script.js"
    script.write_bytes(b"one\n")
    for arguments in (["init", "--quiet"], ["add", "."]):
        subprocess.run([*git, *arguments], check=True)
    script.unlink()
    subprocess.run([*git, "checkout", "--quiet", "--", "."], check=True)
    assert script.read_bytes() == b"one\n"
