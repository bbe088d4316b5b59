"""Serves a site from memory, for playing and developing on one's own machine."""

import errno
import os
import threading
import webbrowser
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socket import AF_INET, AF_INET6
from typing import Any
from urllib.parse import unquote

from ttt.site.assets import Files
from ttt.site.errors import SiteError

_EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Our own table, because the system's can be wrong: Windows may call .js plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}


def content_type(path: str) -> str:
    return _CONTENT_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


def cache_control(path: str) -> str:
    """The same policy as static/_headers."""
    return "public, max-age=31536000, immutable" if path.startswith("assets/") else "no-cache"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def __init__(self, site: Files, *arguments: Any) -> None:
        self._site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet, so that the address stays on screen."""

    def _send_head(self) -> bytes:
        path = unquote(self.path.partition("?")[0]).lstrip("/") or "index.html"
        found = path in self._site
        path = path if found else "404.html"
        self.send_response(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", content_type(path))
        self.send_header("Content-Length", str(len(self._site[path])))
        self.send_header("Cache-Control", cache_control(path))
        self.end_headers()
        return self._site[path]


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.
    request_queue_size = 64

    def __init__(self, host: str, port: int, site: Files) -> None:
        self.address_family = AF_INET6 if ":" in host else AF_INET
        super().__init__((host, port), partial(_Handler, site))

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that drops a connection is no news."""


def serve(site: Files, host: str, port: int, open_browser: bool) -> None:
    """Serve `site` until interrupted. Raises SiteError if the address cannot be had."""
    try:
        server = _Server(host, port, site)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SiteError(
                f"Port {port} is in use. Stop the program that has it, or choose another with"
                " --port."
            ) from None
        raise SiteError(
            f"Cannot serve on {host}, port {port} ({error}). Choose another --host or --port."
        ) from None
    with server:
        shared = host in _EVERY_INTERFACE
        name = "localhost" if shared else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{server.server_port}/"
        print(f"Play at {address} (Ctrl-C stops the server)", flush=True)
        if shared:
            print(
                "On other devices, put this computer's address in place of localhost.", flush=True
            )
        if open_browser:
            # Some browsers, text ones above all, hold the caller until they close.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
