"""Run real Nostr relays on loopback, for the tests and the benchmark of live play."""

import json
import re
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_HOST = "127.0.0.1"
_START_SECONDS = 60
_GUIDE = Path(__file__).parents[1] / "docs/guides/hosting.md"


class Relay:
    """A relay runs in a process of its own, and keeps its port and events while it is stopped."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        with socket.create_server((_HOST, 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"ws://{_HOST}:{self._port}"
        self._refuses = self._has_workers = False

    def start(self, refuses: bool = False) -> None:
        """Start the relay without waiting for it. One that `refuses` takes none of our events."""
        if self._process and refuses == self._refuses:
            return
        self.stop()
        checks = ["is_not_too_large", "is_signed", "is_recent"] + ["is_certain_kind"] * refuses
        storage = {
            "sqlalchemy.url": "sqlite+aiosqlite:///events.db",
            "validators": [f"nostr_relay.validators.{name}" for name in checks],
        }
        config = {
            "storage": storage,
            "valid_kinds": [1],
            "gunicorn": {"bind": f"{_HOST}:{self._port}"},
        }
        self._run(json.dumps(config), "--use-uvicorn")  # JSON is YAML too.
        self._refuses = refuses

    def start_as_documented(self) -> None:
        """Start with the settings that the hosting guide gives to schools, but on loopback."""
        settings = _GUIDE.read_text("utf-8").split("```yaml\n")[1].split("```")[0]
        self._run(re.sub(r"bind: \S+", f"bind: {_HOST}:{self._port}", settings))
        self._has_workers = True

    def _run(self, settings: str, *options: str) -> None:
        (self._folder / "config.yaml").write_text(settings)
        program = [sys.executable, "-c", "from nostr_relay.cli import main; main()"]
        with (self._folder / "log").open("wb") as log:
            command = [*program, "-c", "config.yaml", "serve", *options]
            self._process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log)

    def wait(self) -> None:
        """Wait until the relay takes connections, or raise RuntimeError."""
        deadline = time.monotonic() + _START_SECONDS
        while self._process and self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex((_HOST, self._port)) == 0:
                    return
            time.sleep(0.05)
        raise RuntimeError("The relay did not start:\n" + (self._folder / "log").read_text())

    def stop(self) -> None:
        if self._process:
            # gunicorn stops its worker only if it is asked to end, and not killed.
            self._process.terminate() if self._has_workers else self._process.kill()
            self._process.wait()
        self._process = None

    def events(self) -> list[tuple[int, str, str]]:
        """Return the kind, the tags and the content of each event that the relay holds."""
        with closing(sqlite3.connect(self._folder / "events.db")) as database:
            return database.execute("SELECT kind, tags, content FROM events").fetchall()

    def forget(self) -> None:
        """Delete every event, without telling any connection."""
        with closing(sqlite3.connect(self._folder / "events.db")) as database:
            database.executescript("DELETE FROM tags; DELETE FROM events;")


def start_all(relays: list[Relay]) -> None:
    for relay in relays:
        relay.start()
    for relay in relays:
        relay.wait()


@contextmanager
def running_relays(count: int) -> Iterator[list[Relay]]:
    with TemporaryDirectory() as folder:
        relays = [Relay(Path(folder, str(number))) for number in range(count)]
        try:
            start_all(relays)
            yield relays
        finally:
            for relay in relays:
                relay.stop()
