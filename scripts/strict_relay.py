"""Run a relay on loopback that limits by address and refuses as strfry does, for the tests.

It checks no signature. scripts/relays.py starts a real relay.
"""

import json
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

Event = dict[str, Any]
Filter = dict[str, Any]

_MINUTE = 60
_AHEAD_SECONDS = 900


class StrictRelay:
    """A test may change `per_minute`, `most_subscriptions` and `refusal` at any time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._subscriptions: dict[ServerConnection, dict[str, list[Filter]]] = {}
        self._server = serve(self._talk, "127.0.0.1", 0, ping_interval=None)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self.reset()
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def reset(self) -> None:
        self.per_minute = 8  # Events from one address in any 60 s.
        self.most_subscriptions = 20
        self.refusal = ""  # If set, the reason for which every event is refused.
        self.connections = 0
        self.answers: list[tuple[float, str]] = []  # For each event, when it came and any reason.
        self._events: dict[tuple[str, str], Event] = {}
        self._accepted: dict[str, list[float]] = defaultdict(list)

    def stop(self) -> None:
        self._server.shutdown()

    def _talk(self, client: ServerConnection) -> None:
        with self._lock:
            self.connections += 1
            self._subscriptions[client] = {}
        with suppress(ConnectionClosed):
            for text in client:
                verb, *rest = json.loads(text)
                handlers: dict[str, Callable[..., None]] = {"EVENT": self._write, "REQ": self._read}
                with self._lock:
                    handlers.get(verb, self._close)(client, *rest)
        with self._lock:
            del self._subscriptions[client]

    def _read(self, client: ServerConnection, name: str, *filters: Filter) -> None:
        if len(self._subscriptions[client]) >= self.most_subscriptions:
            _send(client, "NOTICE", "ERROR: too many concurrent REQs")
            return
        self._subscriptions[client][name] = list(filters)
        for event in self._events.values():
            if any(_matches(event, one) for one in filters):
                _send(client, "EVENT", name, event)
        _send(client, "EOSE", name)

    def _close(self, client: ServerConnection, name: str) -> None:
        self._subscriptions[client].pop(name, None)

    def _write(self, client: ServerConnection, event: Event) -> None:
        place, now = (event["pubkey"], _address(event)), time.monotonic()
        recent = self._accepted[client.remote_address[0]]
        recent[:] = [moment for moment in recent if moment > now - _MINUTE]
        reason = self._objection(event, self._events.get(place), len(recent))
        self.answers.append((now, reason))
        _send(client, "OK", event["id"], reason.partition(":")[0] in ("", "duplicate"), reason)
        if not reason:
            recent.append(now)
            self._events[place] = event
            for reader, subscriptions in self._subscriptions.items():
                for name, filters in subscriptions.items():
                    if any(_matches(event, one) for one in filters):
                        _send(reader, "EVENT", name, event)

    def _objection(self, event: Event, held: Event | None, count: int) -> str:
        if event["created_at"] > time.time() + _AHEAD_SECONDS:
            return "invalid: created_at too late"
        if held and held["id"] == event["id"]:
            return "duplicate: have this event"
        if self.refusal:
            return self.refusal
        if count >= self.per_minute:
            return "rate-limited: too many events from this address"
        # Of two events with one date, the one with the lower id stays.
        if held and (held["created_at"], event["id"]) > (event["created_at"], held["id"]):
            return "replaced: have newer event"
        return ""


def _address(event: Event) -> str:
    return str(dict(event["tags"])["d"])


def _matches(event: Event, wanted: Filter) -> bool:
    has = {"kinds": event["kind"], "authors": event["pubkey"], "#d": _address(event)}
    return all(has[key] in values for key, values in wanted.items())


def _send(client: ServerConnection, *message: object) -> None:
    with suppress(ConnectionClosed):
        client.send(json.dumps(message))
