"""Read lines from a terminal or a piped script."""

import io
import json
from typing import TextIO

MAX_LINE = 1000
BYTE_ORDER_MARK = "\ufeff"
# Decoding leaves this character in place of bytes that are not text.
_UNDECODABLE = "\ufffd"


class InputError(ValueError):
    """A line is neither a move nor a command. The message names the cause."""


class Keyboard:
    """A keyboard reads `stream`, which is None if the program started with its input closed."""

    def __init__(self, stream: TextIO | None) -> None:
        self.is_terminal = stream is not None and stream.isatty()
        self._stream = stream
        self._prepared = False
        self._inside_long_line = False

    def read_line(self) -> str:
        """Return the next line without its ending. Raises InputError, or EOFError at the end."""
        if self._stream is None:
            raise EOFError
        if not self._prepared:  # Not sooner: a look at the input waits for it.
            self._prepare(self._stream)
        while self._inside_long_line:
            rest = self._stream.readline(MAX_LINE)
            self._inside_long_line = bool(rest) and not rest.endswith("\n")
        # The extra room is for a byte-order mark and the line's ending.
        read = self._stream.readline(MAX_LINE + 2)
        if not read:
            raise EOFError
        line = read.removeprefix(BYTE_ORDER_MARK).removesuffix("\n")
        if len(line) > MAX_LINE:
            self._inside_long_line = not read.endswith("\n")
            raise InputError(f"That line is too long: the limit is {MAX_LINE:,} characters.")
        if _UNDECODABLE in line:
            encoding = (self._stream.encoding or "UTF-8").upper().removesuffix("-SIG")
            raise InputError(f"That line has bytes that are not {encoding} text.")
        return line

    def _prepare(self, stream: TextIO) -> None:
        self._prepared = True
        if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
            encoding = None if self.is_terminal else json.detect_encoding(stream.buffer.peek())
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
