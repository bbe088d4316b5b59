"""Keeps the match in the browser's storage, whatever state that storage is in."""

from typing import Protocol

from ttt.match.match import Match
from ttt.match.save import (
    MAX_LENGTH,
    VERSION,
    DamagedSaveError,
    NewerSaveError,
    read_save,
    write_save,
)

_IN_MEMORY = "You can play on, but this game will be lost when the page closes."
_FULL = f"The browser's storage is full or closed. {_IN_MEMORY}"


class Storage(Protocol):
    """As static/js/storage.js offers it. A missing key reads as the empty string."""

    saveKey: str  # noqa: N815

    def canStore(self) -> bool: ...  # noqa: N802
    def readStored(self, key: str, limit: int) -> str: ...  # noqa: N802
    def writeStored(self, key: str, text: str) -> bool: ...  # noqa: N802
    def setAside(self, key: str) -> bool: ...  # noqa: N802


class Saves:
    """All tabs share one save. Each takes up the others' changes before it makes its own."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._key = storage.saveKey
        self._stored = ""  # As last read or written.
        self._current = write_save(Match())  # What need not be written.
        self._problem = ""
        self._working = storage.canStore()
        if not self._working:
            self._problem = f"This browser does not let the game save. {_IN_MEMORY}"

    def load(self) -> Match | None:
        """The stored match, if it is new to this tab."""
        text = self._storage.readStored(self._key, MAX_LENGTH) if self._working else ""
        if not text or text == self._stored:
            return None
        self._stored = text
        try:
            match = read_save(text)
        except NewerSaveError:
            return self._step_aside()
        except DamagedSaveError:
            self._set_aside()
            return None
        self._current = write_save(match)
        return match

    def save(self, match: Match) -> None:
        text = write_save(match) if self._working else self._current
        if text != self._current and self._write(text):
            self._stored = self._current = text

    def take_problem(self) -> str:
        """What the player should be told about storage. Each problem is given out once."""
        problem, self._problem = self._problem, ""
        return problem

    def _write(self, text: str) -> bool:
        self._working = self._storage.writeStored(self._key, text)
        if not self._working:
            self._problem = _FULL
        return self._working

    def _step_aside(self) -> Match | None:
        """Leave a newer release's save where that release will look, and use a key of our own."""
        self._key += f":v{VERSION}"
        if not self._storage.readStored(self._key, MAX_LENGTH):
            self._problem = (
                "Your saved game comes from a newer version of this page. It has been set aside"
                " unchanged; reload to get that version."
            )
        return self.load()

    def _set_aside(self) -> None:
        self._stored = ""
        self._working = self._storage.setAside(self._key)
        self._problem = "Your saved game was damaged, so it has been set aside."
        if not self._working:
            self._problem = _FULL
