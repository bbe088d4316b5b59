"""Show the progress of `ttt grade` or `ttt match` on one line that rewrites itself."""

import shutil
import time
from typing import TextIO

_SECONDS_APART = 0.1


class ProgressLine:
    """A progress line writes only to a terminal, and never to a pipe or a file."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream if stream and stream.isatty() else None
        self._width, self._due = 0, 0.0

    def show(self, what: str, done: int, total: int) -> None:
        # The last few come slowly, so they are never skipped.
        if self._stream and (time.monotonic() >= self._due or not done or total - done < 100):
            self._due = time.monotonic() + _SECONDS_APART
            text = f"{done:,} of {total:,}: " * bool(total) + what
            self._write(text[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        if self._stream:
            self._stream.write(f"\r{' ' * self._width}\r{text}")
            self._stream.flush()
        self._width = len(text)
