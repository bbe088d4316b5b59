"""Keep named JSON objects in the browser's storage, even if that is denied, full or damaged."""

import json
from collections.abc import Sequence
from typing import Any, Protocol

from ttt.match.fields import DamagedError, field, parse
from ttt.sentences import joined, say

VERSION = 2
MAX_LENGTH = 500_000
_IN_MEMORY = say("You can play on, but this game will be lost when the page closes.")
_MARKER = json.dumps({"version": VERSION})


class Storage(Protocol):
    """static/js/storage.js implements these methods, and describes each of them."""

    @property
    def saveKey(self) -> str: ...
    def canStore(self) -> bool: ...
    def readStored(self, key: str, limit: int) -> str: ...
    def writeStored(self, key: str, text: str) -> None: ...
    def isAllStored(self) -> bool: ...
    def setAside(self, key: str) -> None: ...
    def listStored(self, prefix: str, query: str) -> Sequence[str]: ...
    def countStored(self, prefix: str) -> str: ...
    def readForTab(self, key: str, limit: int) -> str: ...
    def writeForTab(self, key: str, text: str) -> None: ...


class Store:
    """A store gives each object a key of its own, so a tab writes only what it has changed.

    The save's own key holds just the version. An empty object stands for a missing one.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._root = storage.saveKey
        self._head: str | None = None  # The save's own key held this text when last read.
        self.is_format_1 = False
        self.is_denied = not storage.canStore()
        self._problem = ""
        if self.is_denied:
            self._problem = joined(say("This browser does not let the game save."), _IN_MEMORY)

    def check_version(self) -> None:
        """Read the save's version again, since another release may have written to it."""
        text = self._storage.readStored(self._root, MAX_LENGTH)
        if text == self._head:
            return
        self._head = text
        try:
            version = field(parse(text), "version", 0) if text else VERSION
        except DamagedError:
            version = 0
        self.is_format_1 = version == 1
        if not version:
            self.set_aside("")
        elif version > VERSION:
            self._step_aside()

    def read(self, name: str) -> dict[str, Any]:
        text = self.text(name)
        try:
            return parse(text) if text else {}
        except DamagedError:
            self.set_aside(name)
            return {}

    def text(self, name: str) -> str:
        return self._storage.readStored(self._key(name), MAX_LENGTH)

    def write(self, name: str, fields: dict[str, Any]) -> None:
        self.write_text(name, json.dumps(fields, separators=(",", ":")) if fields else "")

    def write_text(self, name: str, text: str) -> None:
        self._storage.writeStored(self._key(name), text)
        if not self._head:
            self.mark_version()

    def mark_version(self) -> None:
        self._head, self.is_format_1 = _MARKER, False
        self._storage.writeStored(self._root, _MARKER)

    def names(self, prefix: str, **query: object) -> Sequence[str]:
        """List the names under `prefix`, without it. storage.js describes the `query`.

        The list stays in JavaScript, so a long one costs Python only the names that it reads.
        """
        return self._storage.listStored(self._key(prefix), json.dumps(query))

    def count_texts(self, prefix: str) -> list[tuple[str, int]]:
        """Return each distinct text under `prefix`, with the number of objects that have it."""
        return list(json.loads(self._storage.countStored(self._key(prefix))))

    def read_for_tab(self) -> dict[str, Any]:
        """Return what this tab stored for itself or, in a new tab, what the latest tab stored."""
        if not self._head:  # The site's data has been cleared.
            return {}
        try:
            return parse(self._storage.readForTab(self._key("tab"), MAX_LENGTH))
        except DamagedError:
            return self.read("tab")

    def write_for_tab(self, fields: dict[str, Any], is_latest: bool) -> None:
        self._storage.writeForTab(self._key("tab"), json.dumps(fields))
        if is_latest:
            self.write("tab", fields)

    def set_aside(self, name: str) -> None:
        """Move a damaged object to another key, and note a message for the player."""
        self._storage.setAside(self._key(name))
        self._problem = say("Some saved data was damaged, so it has been set aside.")
        if not name:
            self._head = self.text("")

    def take_problem(self) -> str:
        """Return the message that the player has not yet seen, if any, and clear it."""
        problem, self._problem = self._problem, ""
        return problem

    @property
    def is_full(self) -> bool:
        """Retry any unsaved changes, and say whether some still do not fit."""
        return not (self.is_denied or self._storage.isAllStored())

    def warning(self) -> str:
        return joined(say("The browser's storage is full."), _IN_MEMORY) if self.is_full else ""

    def _key(self, name: str) -> str:
        return f"{self._root}:{name}" if name else self._root

    def _step_aside(self) -> None:
        """Leave a newer release's save where that release will look, and use keys of our own."""
        self._root += f":v{VERSION}"
        self._head = self.text("")
        if not self._head:
            self._problem = say(
                "Your saved games come from a newer version of this page. They have been set"
                " aside unchanged; reload to get that version."
            )
