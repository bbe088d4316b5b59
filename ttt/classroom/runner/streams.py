"""Replace the standard streams of a student's code, to supply input and capture output."""

import io
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ttt.classroom.limits import SHOWN_CHARACTERS
from ttt.classroom.runner.blame import InputNeeded, own_lines

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

# The first writes are sent at once, so that they show even if the code then hangs.
_WRITES_AT_ONCE = 300
_SECONDS_APART = 0.05
# Only so many pauses in a row are skipped, so that a loop that ignores its input still stops.
_MOST_PAUSES = 3


class Terminal:
    """A terminal gives the code its lines of input, and passes on what the code prints.

    Output comes in parts, and each line that is read starts a new part. `send` gets a list of
    parts, whose first item continues the last part that was sent.
    """

    def __init__(self, send: Callable[[list[str]], None]) -> None:
        self._send = send
        self._stdout = io.TextIOWrapper(_Screen(self), "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
        vars(self._stdout)["write"] = self.write  # Text need not go through bytes, which is slow.
        self._keyboard = _Keyboard(self)
        self._writes_at_once, self._due = 0, 0.0
        self.after_colour = ""  # This follows each write that has a colour in it.
        self.begin([])

    @property
    def is_live(self) -> bool:
        """Say whether a person is waiting for new output.

        It is false while their earlier lines are replayed, since they have seen that output.
        """
        return self._has_person and not self._lines

    @property
    def has_paused(self) -> bool:
        """Say whether a pause was skipped after the last line that was read."""
        return self._pauses_to_skip < _MOST_PAUSES

    def begin_request(self) -> None:
        self._writes_at_once = _WRITES_AT_ONCE

    def begin(self, lines: Iterable[str], has_person: bool = False) -> None:
        """Reset the streams for one call or one run of the program, with `lines` as input."""
        self._lines, self._has_person = deque(lines), has_person
        self._parts, self._room = [""], SHOWN_CHARACTERS + 1
        self._pauses_to_skip = _MOST_PAUSES if self._lines and not has_person else 0
        self._due = time.monotonic() + _SECONDS_APART
        # Each call of `input` adds the student's lines that led to it, and its prompt.
        self.questions: list[tuple[list[int], str]] = []
        self.waiting: InputNeeded | None = None  # It is set when the input runs out.
        if self._keyboard.was_used:  # The old stream may hold the rest of a line.
            self._keyboard = _Keyboard(self)
        sys.stdin = self._keyboard.stream
        sys.stdout = sys.stderr = self._stdout

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        size = len(text)
        if self.after_colour and "\x1b[" in text:
            text += self.after_colour
        if not self._has_person and self._room > 0:
            self._parts[-1] += text[: self._room]
            self._room -= size
        elif self.is_live:
            self._parts[-1] = (self._parts[-1] + text)[-SHOWN_CHARACTERS:]
        else:
            return size
        self._writes_at_once -= 1
        if self._writes_at_once >= 0 or self._room <= 0 or time.monotonic() > self._due:
            self._flush()
        return size

    def input(self, prompt: object = "") -> str:
        """Return the next line in place of the built-in `input`, or raise InputNeeded."""
        self.stop_if_waiting()
        self.write(str(prompt))
        self.questions.append((own_lines(), str(prompt)[-200:]))
        if not self._lines:
            self.waiting = InputNeeded()
            raise self.waiting
        self.next_part()
        self._pauses_to_skip = 0 if self._has_person else _MOST_PAUSES
        return self._lines.popleft()

    def pause(self, prompt: object = "") -> str:
        """Stand in for an `input` whose result is never used, as in "Press Enter to continue"."""
        if not self._pauses_to_skip:
            return self.input(prompt)
        self._pauses_to_skip -= 1
        self.write(f"{prompt}\n")
        return ""

    def next_part(self) -> None:
        self._parts.append("")
        self._room = SHOWN_CHARACTERS + 1

    def stop_if_waiting(self) -> None:
        """Raise InputNeeded again if the code has run out of input.

        Every `except` and `finally` in the student's code starts by calling this method.
        """
        if self.waiting:
            raise self.waiting

    def flush_before(self, pause: float) -> None:
        """Send the output now, if it would be overdue after `pause` seconds."""
        if time.monotonic() + pause > self._due:
            self._flush()

    def _flush(self) -> None:
        if (parts := self.take()) != [""]:
            self._send(parts)

    def take(self) -> list[str]:
        """Remove and return the parts that have not been sent."""
        parts, self._parts = self._parts, [""]
        self._due = time.monotonic() + _SECONDS_APART
        return parts


class _Screen(io.RawIOBase):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        view = memoryview(data)
        self._terminal.write(str(view[: 4 * (SHOWN_CHARACTERS + 1)], "utf-8", "replace"))
        return len(view)

    def close(self) -> None:
        """Stay open, since the next call needs this stream too."""


class _Keyboard(io.RawIOBase):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self.was_used = terminal, False
        self.stream = io.TextIOWrapper(io.BufferedReader(self), "utf-8")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view, self.was_used = memoryview(buffer), True
        line = self._terminal.input().encode(errors="replace")[: len(view) - 1] + b"\n"
        view[: len(line)] = line
        return len(line)

    def close(self) -> None:
        """Stay open, since `exit` closes standard input and the next call needs it too."""
        self.was_used = True
