"""Read and write the names of squares.

A name is a column letter and then a row number from the top, so `c1` is Move(0, 2).
"""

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
    """Return the name of a square, such as `b2`."""
    return LETTERS[move.col] + str(move.row + 1)


def write_moves(moves: "Iterable[Move]") -> str:
    """Return the names of `moves` as one word, such as `b2a1c3`."""
    return "".join([square_name(move) for move in moves])


def read_moves(text: str) -> list[Move]:
    """Return the squares that `text` names, in upper or lower case, with or without separators.

    Raises ValueError at the first word that is not a square. It does not check that a square is on
    the board.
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


def to_ascii(text: str) -> str:
    """Replace full-width characters, other scripts' digits and Cyrillic look-alikes with ASCII."""
    return "".join([char if char < "\x80" else _ascii_for(char) for char in text])


def _ascii_for(char: str) -> str:
    code = ord(char)
    if 0xFF01 <= code <= 0xFF5E:  # These are the full-width forms.
        return chr(code - 0xFEE0)
    for zero in _ZEROS:
        if zero <= code <= zero + 9:
            return DIGITS[code - zero]
    return "aceoxABCEHKMOX"[_CYRILLIC.index(char)] if char in _CYRILLIC else char


def is_number(text: str) -> bool:
    """Say whether `text` is one to nine ASCII digits. `isdigit` differs between interpreters."""
    return 0 < len(text) <= _MAX_DIGITS and not text.strip(DIGITS)


def quoted(text: str) -> str:
    """Quote a user's text for a message, cut short and without control characters."""
    shown = "".join([char if is_printable(char) else "?" for char in text[:_MAX_QUOTED]])
    return '"' + shown + ('..."' if len(text) > _MAX_QUOTED else '"')


def is_printable(char: str) -> bool:
    """Say whether `char` is safe to show, and cannot control a terminal or reorder text."""
    code = ord(char)
    controls = code < 0x20 or 0x7F <= code < 0xA0
    reorders_text = 0x200B <= code <= 0x200F or 0x2028 <= code <= 0x202E or 0x2060 <= code < 0x2070
    return not (controls or reorders_text or 0xD800 <= code < 0xE000)
