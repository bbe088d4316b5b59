"""What a student's code has for its standard streams."""

import io
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ttt.classroom.limits import FLOOD_CHARACTERS, SHOWN_CHARACTERS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

_BYTES_PER_CHARACTER = 4


# Neither is an Exception, so that a student's `except Exception` lets it by.
class Flooded(BaseException):
    """One call has printed too much."""


class AskedForInput(BaseException):
    """Nobody is there to type."""


class Printer(io.RawIOBase):
    """Passes on a little more than is shown, so that the referee can tell that there was more."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._room = SHOWN_CHARACTERS + 1
        self._in_this_call = 0
        self._stdout = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
        self._stdin = io.TextIOWrapper(io.BufferedReader(_NoKeyboard()), "utf-8")

    @property
    def is_flooded(self) -> bool:
        return self._in_this_call > FLOOD_CHARACTERS

    def begin_call(self) -> None:
        self._in_this_call = 0
        sys.stdin, sys.stdout, sys.stderr = self._stdin, self._stdout, self._stdout

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        view = memoryview(data)
        text = str(view[: (FLOOD_CHARACTERS + 1) * _BYTES_PER_CHARACTER], "utf-8", "replace")
        if shown := text[: self._room]:
            self._room -= len(shown)
            self._send(shown)
        self._in_this_call += len(text)
        if self.is_flooded:
            raise Flooded
        return len(view)

    def close(self) -> None:
        """The next call needs it too."""


class _NoKeyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        raise AskedForInput

    def close(self) -> None:
        """`exit` closes standard input, and the next call needs it too."""
