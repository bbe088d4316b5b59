"""Imitate static hosts and their faults with a local server."""

import gzip
import re
import threading
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit

from ttt.site.serve import Server, content_type


class HostReply:
    """A reply is a response that a host's quirks may change before it is sent."""

    def __init__(self, path, body):
        self.path, self.body = path, body
        self.status = 200
        self.headers = {"Content-Type": content_type(path)}
        self.send = lambda stream: stream.write(self.body)

    def become(self, status, body=b"", **headers):
        self.status, self.body = status, body
        self.headers = {"Content-Type": "text/html", **headers}

    def drip(self, pieces, seconds):
        """Send the body in so many pieces over so many seconds."""

        def send(stream):
            size = len(self.body) // pieces + 1
            for start in range(0, len(self.body), size):
                stream.write(self.body[start : start + size])
                time.sleep(seconds / pieces)

        self.send = send

    def hold(self, until, after_bytes=0):
        """Send the first bytes, and the rest once the event `until` is set."""

        def send(stream):
            stream.write(self.body[:after_bytes])
            until.wait(60)
            stream.write(self.body[after_bytes:])

        self.send = send


class RunningServer:
    """A running server answers with `handler` on a free port, until it is stopped."""

    def __init__(self, handler):
        self._server = Server("127.0.0.1", 0, handler)
        self.origin = f"http://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class StaticHost(RunningServer):
    """A static host serves `site` under `folder`, and calls each of `quirks` with every reply."""

    def __init__(self, site, folder="/games/ttt/", quirks=()):
        self.sites = {folder: site}
        self.quirks = list(quirks)
        self.requests = []
        super().__init__(self._handler())
        self.url = self.origin + folder

    def wait_for_requests(self, ending, count):
        deadline = time.monotonic() + 60
        while sum(path.endswith(ending) for path in self.requests) < count:
            assert time.monotonic() < deadline, f"{ending} was not asked for {count} times"
            time.sleep(0.05)

    def reply_to(self, target):
        path = unquote(urlsplit(target).path)
        self.requests.append(path)
        folder = max((f for f in self.sites if path.startswith(f)), key=len, default="")
        name = path.removeprefix(folder) + "index.html" * path.endswith("/")
        body = self.sites.get(folder, {}).get(name)
        reply = HostReply(name, body)
        reply.asked = path
        if body is None:
            reply.become(404, b"Not found")
        for quirk in self.quirks:
            quirk(reply)
        return reply

    def _handler(self):
        host = self

        class HostHandler(BaseHTTPRequestHandler):
            def do_GET(self):
                reply = host.reply_to(self.path)
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                reply.send(self.wfile)

            def log_message(self, *_):
                pass

        return HostHandler


def on(ending, change):
    """Return a quirk that applies `change` to the files whose names have this ending."""
    return lambda reply: reply.path.endswith(ending) and change(reply)


def ten_minute_cache(reply):
    reply.headers["Cache-Control"] = "max-age=600"


def obeys_headers(site):
    """Return a quirk that adds the headers in `_headers`, as Netlify and Cloudflare do."""
    rules = re.findall(r"^/(\S+)\n  ([\w-]+): (.+)$", site["_headers"].decode(), re.MULTILINE)

    def quirk(reply):
        for pattern, name, value in rules:
            if re.fullmatch(pattern.replace("*", ".*"), reply.path):
                reply.headers[name] = value

    return quirk


def compress(reply):
    """Compress text and WebAssembly as Cloudflare does, unless a header forbids any change."""
    is_text = re.search("text/|json|svg|wasm", reply.headers["Content-Type"])
    if is_text and "no-transform" not in reply.headers.get("Cache-Control", ""):
        reply.body = gzip.compress(reply.body, 6)
        reply.headers["Content-Encoding"] = "gzip"


def once(change):
    """Return a quirk that applies `change` to the first reply only."""
    pending = [change]
    return lambda reply: pending and pending.pop()(reply)
