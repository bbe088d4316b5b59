"""Serve a site, for playing and developing on your own machine."""

import errno
import os
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socket import AF_INET, AF_INET6
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import quote, unquote

from ttt.site import SiteError

# A lookup returns the bytes at a path, or None if there is no such file.
Lookup = Callable[[str], bytes | None]

_EVERY_INTERFACE = ("", "0.0.0.0", "::")
# The system's table of types can be wrong. For example, Windows may call .js plain text.
_CONTENT_TYPES = {
    "": "text/plain; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".toml": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}


def content_type(path: str) -> str:
    return _CONTENT_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


def cache_control(path: str) -> str:
    """Return the Cache-Control header for `path`, with the same times as static/_headers."""
    return "public, max-age=31536000, immutable" if path.startswith("assets/") else "no-cache"


class SiteHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, find: Lookup, *arguments: Any) -> None:
        self._find = find
        super().__init__(*arguments)

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet, so that the address stays on screen."""

    def _send_head(self) -> bytes:
        path = unquote(self.path.partition("?")[0])
        path = (path + "index.html" if path.endswith("/") else path).lstrip("/")
        status, body = HTTPStatus.OK, self._find(path)
        if body is None and self._find(f"{path}/index.html") is not None:
            status, body = HTTPStatus.FOUND, b""
        elif body is None:
            status, path, body = HTTPStatus.NOT_FOUND, "404.html", self._find("404.html") or b""
        self.send_response(status)
        if status == HTTPStatus.FOUND:  # A folder's page needs the slash, to find its files.
            self.send_header("Location", f"/{quote(path)}/")
        self.send_header("Content-Type", content_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", cache_control(path))
        self.end_headers()
        return body


class Server(ThreadingTCPServer):
    """This server replaces HTTPServer, whose look-up of the host name takes 35 s on some Macs."""

    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(
        self, host: str, port: int, handler: Callable[..., BaseHTTPRequestHandler]
    ) -> None:
        self.address_family = AF_INET6 if ":" in host else AF_INET
        super().__init__((host, port), handler)
        self.port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Print nothing, because browsers often drop a connection."""


def serve(find: Lookup, host: str, port: int, open_browser: bool) -> None:
    """Serve the files that `find` returns until interrupted.

    Raise SiteError if the server cannot listen on the host and port.
    """
    try:
        server = Server(host, port, partial(SiteHandler, find))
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
        address = f"http://{name}:{server.port}/"
        print(f"Play at {address} (Ctrl-C stops the server)", flush=True)
        if shared:
            print(
                "On other devices, put this computer's address in place of localhost.", flush=True
            )
        if open_browser:
            # Some browsers, especially text browsers, block the caller until they close.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
