"""Turn what a program prints into HTML, with a terminal's colours and clearing of the screen."""

import re
from html import escape

from ttt.classroom.text import TERMINAL_CODE, harmless

MOST_CHARACTERS = 20_000  # Older text scrolls away for good.
_UNFINISHED_CODE = re.compile(r"\x1b(\[[0-9;?]{0,20})?$|\r$")
_CLEARING = re.compile(r"\x1b(c|\[[23]J|\[(1;1|0;0)?H)")
# Black and white become the page's own colour, so that they can be read in both themes.
_COLOURS = ("", "red", "green", "yellow", "blue", "magenta", "cyan", "")


class ConsoleText:
    """This is the text on a console's screen.

    >>> text = ConsoleText()
    >>> text.write("gone\\x1b[2J\\x1b[31mX\\x1b[0m wins")
    >>> text.html()
    '<span class="red">X</span> wins'
    """

    def __init__(self) -> None:
        self._runs: list[tuple[str, str]] = []  # Each run is a text and its style.
        self._colour = self._weight = self._unfinished_code = ""

    def write(self, printed: str) -> None:
        """Add printed text, and carry out the terminal codes in it."""
        # A program that prints letter by letter sends a code in pieces.
        printed = self._unfinished_code + printed
        unfinished = _UNFINISHED_CODE.search(printed[-30:])
        self._unfinished_code = unfinished[0] if unfinished else ""
        pieces = TERMINAL_CODE.split(printed.removesuffix(self._unfinished_code))
        for text, code in zip(pieces[::2], [*pieces[1::2], ""]):
            first, *rewritten = re.sub("[\a\b\f]", "", text.replace("\r\n", "\n")).split("\r")
            self._add(first, f"{self._colour} {self._weight}".strip())
            for again in rewritten:
                self._erase_line()
                self._add(again, f"{self._colour} {self._weight}".strip())
            self._apply_code(code)
        self._trim()

    def echo(self, typed: str) -> None:
        """Add a line that the user has typed."""
        self._add(typed + "\n", "typed")

    def html(self) -> str:
        return "".join(
            f'<span class="{style}">{escape(text)}</span>' if style else escape(text)
            for text, style in self._runs
        )

    def _add(self, text: str, style: str) -> None:
        if self._runs and self._runs[-1][1] == style:
            self._runs[-1] = (self._runs[-1][0] + harmless(text), style)
        elif text:
            self._runs.append((harmless(text), style))

    def _erase_line(self) -> None:
        while self._runs and not self._runs[-1][0].endswith("\n"):
            text, style = self._runs.pop()
            self._add(text[: text.rfind("\n") + 1], style)

    def _apply_code(self, code: str) -> None:
        if _CLEARING.fullmatch(code):
            self._runs.clear()
        elif code.endswith("m"):
            # 38 and 48 start a colour from a larger palette, which is not shown.
            for number in re.sub(r"[34]8;.*", "39", code[2:-1]).split(";"):
                if not number.strip("0"):
                    self._colour = self._weight = ""
                elif number.lstrip("0") in ("1", "22"):
                    self._weight = "bold" * (number != "22")
                elif re.fullmatch(r"[39][0-7]|39", number):
                    self._colour = _COLOURS[min(int(number[1]), 7)]

    def _trim(self) -> None:
        room, kept = MOST_CHARACTERS, []
        for text, style in reversed(self._runs):
            if room > 0:
                kept.append((text[-room:], style))
            room -= len(text)
        self._runs = kept[::-1]
