"""Serve our site and the pages that it is compared with, using gzip and a ten-minute cache."""

import gzip
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ttt.site import runtimes
from ttt.site.assets import Files
from ttt.site.build import build_site
from ttt.site.checkout import ROOT
from ttt.site.serve import Server, content_type

# These folders hold the checkout's site, another commit's site, and the game in floor.js.
OURS, OTHER, FLOOR = "ours", "other", "floor"

_HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
_PLAIN = """<button>0</button><script src="main.js"></script>"""
_PLAIN_SCRIPT = """const button = document.querySelector("button");
button.onclick = () => { button.textContent = +button.textContent + 1; };
document.documentElement.dataset.state = "ready";"""
_PYSCRIPT = """<script type="module" src="../npm/dist/core.js"></script><button>0</button>
<script type="{kind}" src="main.py" config="pyscript.toml"></script>"""
_PYTHON = """from pyscript import document, when

@when("click", "button")
def count(event):
    event.target.textContent = int(event.target.textContent) + 1

document.documentElement.dataset.state = "ready"
"""


def _site_at(commit: str) -> Files:
    """Return the site that the commit's own `ttt build` makes, with its own locked packages."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        subprocess.check_output([sys.executable, "-m", "ttt", "build", "--out", "dist"], cwd=folder)
        site = Path(folder, "dist")
        paths = [path for path in site.rglob("*") if path.is_file()]
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}


def _floor(page: bytes) -> Files:
    """Return our page's markup and styles, with floor.js in place of all its scripts."""
    bare = re.sub(rb"<(script|m?py-config)\b.*?</\1>|<link [^>]*>", b"", page, flags=re.DOTALL)
    html = bare + b'<script type="module" src="floor.js"></script>'
    return {"index.html": html, "floor.js": Path(__file__).with_name("floor.js").read_bytes()}


def _files(relays: list[str] | None, commit: str) -> Files:
    ours = build_site(relays=relays)
    sites = {
        OURS: ours,
        FLOOR: _floor(ours["index.html"]),
        OTHER: _site_at(commit) if commit else {},
    }
    files = {f"{folder}/{name}": site[name] for folder, site in sites.items() for name in site}
    files["plain/index.html"] = (_HEAD + _PLAIN).encode()
    files["plain/main.js"] = _PLAIN_SCRIPT.encode()
    for name, kind in (("micropython", "mpy"), ("pyodide", "py")):
        files[f"{name}/index.html"] = (_HEAD + _PYSCRIPT.format(kind=kind)).encode()
        files[f"{name}/main.py"] = _PYTHON.encode()
        files[f"{name}/pyscript.toml"] = f'interpreter = "../npm/{name}.mjs"'.encode()
    for package in (runtimes.PYSCRIPT, runtimes.MICROPYTHON, runtimes.PYODIDE):
        folder = ROOT / package
        for path in [*folder.glob("*.*"), *folder.glob("dist/*.js")]:
            files[f"npm/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    return files


@contextmanager
def served_sites(relays: list[str] | None = None, commit: str = "") -> Iterator[str]:
    """Serve /ours/, /floor/ and the one-button pages, and yield the server's origin.

    If `commit` is given, that commit's site is served as /other/.
    """
    files = _files(relays, commit)

    @cache
    def packed(name: str) -> bytes:
        return gzip.compress(files[name], 6)

    class GzipHandler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            name = self.path.partition("?")[0].lstrip("/")
            name += "index.html" if name.endswith("/") else ""
            if name not in files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", content_type(name))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed(name))))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(packed(name))

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with Server("127.0.0.1", 0, GzipHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.port}"
        server.shutdown()
