"""Test `ttt serve` and `ttt build` as real processes, in a checkout and when installed."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.checkouts import edit, fresh_clone
from tests.interpreters import ROOT
from ttt import __version__
from ttt.site import npm
from ttt.site.serve import Server, SiteHandler

TTT = [sys.executable, "-m", "ttt"]


def run(*command, cwd=ROOT, **environment):
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def complaint(done):
    """Check that a command failed with one line of error, and return that line."""
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@contextmanager
def serving(*ttt, options=(), cwd=ROOT, **environment):
    """Start a server, and yield a function that fetches a path. Ctrl-C must then end it cleanly."""
    command = [*ttt, "serve", "--port", "0", "--no-open", *options]
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
        # If pytest was started with SIGINT ignored, the server must not inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Play at"))

            def get(path):
                with closing(HTTPConnection(urlsplit(line.split()[2]).netloc)) as connection:
                    connection.request("GET", path)
                    response = connection.getresponse()
                    return response.status, response.getheader("Content-Type"), response.read()

            yield get
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130


@pytest.fixture
def clone(tmp_path):
    return fresh_clone(tmp_path)


def test_serve(site):
    with serving(*TTT) as get:
        assert get("/?python=pyodide") == (200, "text/html; charset=utf-8", site["index.html"])
        for ending, kind in [(".wasm", "application/wasm"), (".js", "text/javascript")]:
            name = next(name for name in site if name.endswith(ending))
            assert get("/" + name)[1].startswith(kind)
        assert get("/../pyproject.toml")[0] == 404
        assert [get(path)[0] for path in ("/workshop", "/workshop/")] == [302, 200]


def test_serve_dev_reads_the_checkout_afresh_and_hides_its_dot_files(checkout):
    (checkout / ".secret").write_text("mine")
    (checkout.parent / "outside").write_text("mine")
    with serving(*TTT, options=["--dev", "--relay", "localhost:7"], cwd=checkout) as get:
        assert b'name="relays" content="ws://localhost:7"' in get("/")[2]
        assert b"Two players" in get("/ttt/words.py")[2]
        edit(checkout / "ttt/words.py", "Two players", "Two people")
        assert b"Two people" in get("/ttt/words.py")[2]
        (checkout / "ttt/rules/extra.py").write_text("")
        edit(checkout / "ttt/rules/marks.py", "\n", "\nimport ttt.rules.extra\n")
        for app in ("", "/examples/minimal"):
            assert b"ttt/rules/extra.py" in get(f"{app}/pyscript.toml")[2]
        assert get("/examples/minimal/")[:2] == (200, "text/html; charset=utf-8")
        assert get("/node_modules/pyodide/pyodide.mjs")[1].startswith("text/javascript")
        hidden = ["/.secret", "/../outside", "/%2e%2e/outside", f"/{checkout.parent}/outside"]
        assert {get(path)[0] for path in [*hidden, "/ttt", "/%00"]} == {404}


def test_serving_looks_up_no_name(monkeypatch):
    for lookup in ("getfqdn", "gethostbyaddr"):
        monkeypatch.delattr(socket, lookup)
    with Server("127.0.0.1", 0, SiteHandler) as server:
        assert server.port > 0


@pytest.mark.parametrize("minor", [9, 10])
def test_an_old_python(minor):
    pretend = f"import sys, runpy; sys.version_info = (3, {minor}); runpy.run_module('ttt')"
    assert "needs Python 3.11 or later" in complaint(run(sys.executable, "-c", pretend))


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["~site", "挨"])
def test_any_name_for_the_folder(folder, tmp_path):
    settings = {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    succeed(*TTT, "build", "--out", folder, cwd=tmp_path, **settings)
    assert (tmp_path / folder / "index.html").exists()


def test_an_npm_that_cannot_be_started(clone, tmp_path):
    (tmp_path / "npm").write_text("#!/no/such/shell")
    (tmp_path / "npm").chmod(0o755)
    assert "could not be started" in complaint(run(*TTT, "build", cwd=clone, PATH=str(tmp_path)))


def test_npm_runs_unless_a_finished_install_matches_the_lock(tmp_path):
    packages = {"a": {"version": "2"}, "b": {"optional": True}, "c": {"dev": True, "version": "1"}}
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": packages}))
    for folder in ("a", "node_modules"):
        (tmp_path / folder).mkdir()
    assert not npm.is_installed(tmp_path, with_test_tools=False)
    for version in "12":
        present = {"packages": {"a": {"version": version}}}
        (tmp_path / "node_modules/.package-lock.json").write_text(json.dumps(present))
        assert npm.is_installed(tmp_path, with_test_tools=False) == (version == "2")
    assert not npm.is_installed(tmp_path, with_test_tools=True)


def test_the_version():
    done = run(*TTT, "--version")
    assert (done.returncode, done.stdout) == (0, f"ttt {__version__}\n")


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


@pytest.mark.slow
def test_the_wheel_is_typed_and_names_the_licence_of_all_that_it_carries(clone):
    with zipfile.ZipFile(wheel_of(clone)) as wheel:
        assert "ttt/py.typed" in wheel.namelist()
        metadata = wheel.read(f"ttt-{__version__}.dist-info/METADATA").decode()
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"].values()
    carried = {entry["license"] for entry in locked if not entry.get("dev")} | {"PSF-2.0"}
    declared = re.search(r"License-Expression: (.+)", metadata)[1].split(" AND ")
    assert set(map(str.lower, declared)) == set(map(str.lower, carried))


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
    assert run(ttt, "--version", cwd=tmp_path).stdout == f"ttt {__version__}\n"
    succeed(ttt, "build", cwd=tmp_path, PATH="")
    assert {name: (tmp_path / "dist" / name).read_bytes() for name in site} == site
    with serving(ttt, cwd=tmp_path, PATH="") as get:
        assert get("/")[2] == site["index.html"]
    assert "serves a checkout" in complaint(run(ttt, "serve", "--dev", cwd=tmp_path))
