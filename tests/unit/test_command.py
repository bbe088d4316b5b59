"""The test command: it must fail when a check does, and say what it cannot install."""

import json
import sys

import pytest

from scripts import browsers, install
from scripts import test as command


@pytest.fixture
def run(monkeypatch):
    """Runs the command with nothing really started. Gives its status and what it would start."""

    def run(*arguments, failing="nothing"):
        started = []

        def succeeds(*words):
            started.append(" ".join(map(str, words)))
            return failing not in words

        monkeypatch.setattr(install, "succeeds", succeeds)
        monkeypatch.setattr(install, "python_tools", lambda: None)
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


def test_a_browser_that_cannot_be_installed_stops_the_run(run, monkeypatch, capsys):
    monkeypatch.setattr(browsers, "system_chromium", lambda: None)
    status, started = run(failing="chromium")
    assert status == 1
    assert "playwright install chromium" in started[-1]
    assert "set CHROMIUM" in capsys.readouterr().err


def test_npm_runs_only_when_node_modules_differs_from_the_lock(tmp_path):
    packages = {"": {}, "a": {"version": "2"}, "b": {"version": "1", "optional": True}}
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": packages}))
    assert not install.matches_lock(tmp_path)
    (tmp_path / "a").mkdir()
    for version in "12":
        (tmp_path / "a/package.json").write_text(json.dumps({"version": version}))
        assert install.matches_lock(tmp_path) == (version == "2")
