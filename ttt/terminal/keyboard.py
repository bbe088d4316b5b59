"""Read lines from a terminal, in its own encoding, or from a piped script, in UTF-8."""

import io
from typing import TextIO

MAX_LINE = 1000
# Decoding leaves this character in place of bytes that are not text.
_UNDECODABLE = "\ufffd"


class InputError(ValueError):
    """A line is neither a move nor a command. The message names the cause."""


class Keyboard:
    """A keyboard reads `stream`, which is None if the program started with its input closed."""

    def __init__(self, stream: TextIO | None) -> None:
        self.is_terminal = stream is not None and stream.isatty()
        self._stream = stream
        self._inside_long_line = False
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if self.is_terminal else "utf-8-sig"
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)

    def read_line(self) -> str:
        """Return the next line without its ending. Raises InputError, or EOFError at the end."""
        if self._stream is None:
            raise EOFError
        while self._inside_long_line:
            rest = self._stream.readline(MAX_LINE)
            self._inside_long_line = bool(rest) and not rest.endswith("\n")
        read = self._stream.readline(MAX_LINE + 1)  # The extra character is the line's ending.
        if not read:
            raise EOFError
        line = read.removesuffix("\n")
        if len(line) > MAX_LINE:
            self._inside_long_line = not read.endswith("\n")
            raise InputError(f"That line is too long: the limit is {MAX_LINE:,} characters.")
        if _UNDECODABLE in line:
            encoding = (self._stream.encoding or "UTF-8").upper().removesuffix("-SIG")
            raise InputError(f"That line has bytes that are not {encoding} text.")
        return line
