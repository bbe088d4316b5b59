"""Squares as text: a column letter, then a row number from the top. `c1` is Move(0, 2)."""

from typing import TYPE_CHECKING

from ttt.rules.moves import Move
from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Iterable

LETTERS = "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"
_SEPARATORS = " \t\r\n\u00a0,;.+_-–—"
_ZEROS = (0x660, 0x6F0, 0x966, 0x9E6, 0xE50)  # Arabic, Persian, Devanagari, Bengali and Thai.
_CYRILLIC = "асеохАВСЕНКМОХ"  # noqa: RUF001
_MAX_DIGITS = 9
_MAX_QUOTED = 24


def square_name(move: Move) -> str:
    """Such as `b2`."""
    return LETTERS[move.col] + str(move.row + 1)


def write_moves(moves: "Iterable[Move]") -> str:
    """Such as `b2a1c3`."""
    return "".join([square_name(move) for move in moves])


def read_moves(text: str) -> list[Move]:
    """The squares in `text`, in either case, run together or apart.

    Raises ValueError, naming the first word that is no square. Whether a square is on the
    board is for the game to say.
    """
    spaced, last = [], " "
    for char in text.lower():
        if char in LETTERS and last in DIGITS:
            spaced.append(" ")
        last = " " if char in _SEPARATORS else char
        spaced.append(last)
    words = [word for word in "".join(spaced).split(" ") if word]
    for number, word in enumerate(words, 1):
        if word[0] not in LETTERS or not is_number(word[1:]):
            raise ValueError(
                say(
                    "Move {number}, {word}, is not a square such as b2.",
                    number=number,
                    word=quoted(word),
                )
            )
    return [Move(int(word[1:]) - 1, LETTERS.index(word[0])) for word in words]


def narrow(text: str) -> str:
    """`text`, with ASCII for what other keyboards type in its place."""
    return "".join([char if char < "\x80" else _ascii_for(char) for char in text])


def _ascii_for(char: str) -> str:
    code = ord(char)
    if 0xFF01 <= code <= 0xFF5E:  # Full-width.
        return chr(code - 0xFEE0)
    for zero in _ZEROS:
        if zero <= code <= zero + 9:
            return DIGITS[code - zero]
    return "aceoxABCEHKMOX"[_CYRILLIC.index(char)] if char in _CYRILLIC else char


def is_number(text: str) -> bool:
    """Whether `text` is a few ASCII digits. `str.isdigit` differs between interpreters."""
    return 0 < len(text) <= _MAX_DIGITS and not text.strip(DIGITS)


def quoted(text: str) -> str:
    """Someone's text, made short and free of control characters, to quote in a message."""
    shown = "".join([char if is_printable(char) else "?" for char in text[:_MAX_QUOTED]])
    return '"' + shown + ('..."' if len(text) > _MAX_QUOTED else '"')


def is_printable(char: str) -> bool:
    code = ord(char)
    controls = code < 0x20 or 0x7F <= code < 0xA0
    reorders_text = 0x200B <= code <= 0x200F or 0x2028 <= code <= 0x202E or 0x2060 <= code < 0x2070
    return not (controls or reorders_text or 0xD800 <= code < 0xE000)
