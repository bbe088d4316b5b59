"""Write text to a terminal or a pipe."""

import os
from collections.abc import Callable, Mapping
from typing import TextIO

_CLEAR = "\x1b[H\x1b[2J"


class Console:
    """A console writes to `stream`. It colours, clears and pauses only on a terminal."""

    def __init__(
        self, stream: TextIO, environment: Mapping[str, str], sleep: Callable[[float], None]
    ) -> None:
        self.is_terminal = stream.isatty()
        self._stream = stream
        self._sleep = sleep
        self._has_escapes = self.is_terminal and environment.get("TERM") != "dumb"
        self._has_colour = self._has_escapes and not environment.get("NO_COLOR")
        if self._has_escapes and os.name == "nt":
            os.system("")  # This makes an older Windows console obey escape sequences.

    def say(self, *lines: str) -> None:
        """Write each of `lines` with a line ending."""
        self.write("".join(line + "\n" for line in lines))

    def write(self, text: str) -> None:
        """Write and flush `text`, since a program at the other end of a pipe may be waiting."""
        self._stream.write(text)
        self._stream.flush()

    def painted(self, text: str, attributes: str) -> str:
        """Return `text` with ANSI `attributes`, such as `1;31` for bold red, if colour is on."""
        return f"\x1b[{attributes}m{text}\x1b[0m" if self._has_colour and attributes else text

    def clear(self) -> None:
        if self._has_escapes:
            self.write(_CLEAR)

    def pause(self, seconds: float) -> None:
        if self.is_terminal:
            self._sleep(seconds)
