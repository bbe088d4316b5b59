"""`ttt serve` and `ttt build` as real processes: in a checkout, and installed."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.interpreters import ROOT

TTT = [sys.executable, "-m", "ttt"]


def run(*command, cwd=ROOT, **environment):
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def complaint(done):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@contextmanager
def serving(*ttt, cwd=ROOT, **environment):
    """Gives a function that fetches a path. Afterwards Ctrl-C must end the server cleanly."""
    command = [*ttt, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Play at"))

            def get(path):
                connection = HTTPConnection(urlsplit(line.split()[2]).netloc)
                connection.request("GET", path)
                response = connection.getresponse()
                return response.status, response.getheader("Content-Type"), response.read()

            yield get
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130


@pytest.fixture
def clone(tmp_path):
    """The project as a newcomer gets it, with nothing installed."""
    ignore = shutil.ignore_patterns(".*", "__pycache__", "dist", "node_modules", "test-results")
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=ignore)


def test_serve(site):
    with serving(*TTT) as get:
        assert get("/?python=pyodide") == (200, "text/html; charset=utf-8", site["index.html"])
        for ending, kind in [(".wasm", "application/wasm"), (".js", "text/javascript")]:
            name = next(name for name in site if name.endswith(ending))
            assert get("/" + name)[1].startswith(kind)
        assert get("/../pyproject.toml")[0] == 404


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        done = run(*TTT, "serve", "--no-open", "--port", str(holder.getsockname()[1]))
    assert "is in use" in complaint(done)


def test_without_npm(clone):
    assert "Install Node.js" in complaint(run(*TTT, "build", cwd=clone, PATH=""))


def test_a_failed_install(clone, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error code ENOTFOUND\nmore' >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    done = run(*TTT, "serve", "--no-open", cwd=clone, PATH=str(tmp_path))
    assert "(npm error code ENOTFOUND). Check your connection" in complaint(done)


@pytest.mark.parametrize(
    "arguments", ["", "dance", "serve --port 70000", "serve --port x", "build --python 2"]
)
def test_wrong_usage(arguments):
    done = run(*TTT, *arguments.split())
    assert (done.returncode, done.stderr[:10]) == (2, "usage: ttt")


@pytest.mark.slow
def test_a_fresh_clone_plays_from_one_command(clone, site):
    with serving(*TTT, cwd=clone) as get:
        assert get("/")[2] == site["index.html"]


def wheel_of(clone):
    succeed(sys.executable, "-m", "build", "--no-isolation", cwd=clone)
    return next(clone.glob("dist/*.whl"))


def git_url_of(clone):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        succeed(*git, *command, cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source_of", [wheel_of, git_url_of])
def test_installed_it_builds_and_serves_without_node(source_of, clone, tmp_path, site):
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    succeed(tmp_path / "venv/bin/pip", "install", source_of(clone), cwd=tmp_path)
    shutil.rmtree(clone)
    ttt = tmp_path / "venv/bin/ttt"
    succeed(ttt, "build", cwd=tmp_path, PATH="")
    assert {name: (tmp_path / "dist" / name).read_bytes() for name in site} == site
    with serving(ttt, cwd=tmp_path, PATH="") as get:
        assert get("/")[2] == site["index.html"]
