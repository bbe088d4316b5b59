"""What a typed line asks for: a move, a command, or nothing."""

import re
import unicodedata
from collections.abc import Collection

from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS, quoted
from ttt.rules.position import Rules
from ttt.terminal.keyboard import InputError

_EXAMPLE = "Type a row and a column, such as 1 2."
# Spaces, and what people put between and around two numbers.
_SEPARATORS = re.compile(r"[\s,;、()\[\]{}\"'`“”‘’]+")  # noqa: RUF001
_MOVE_WORD = re.compile(r"^move(?![a-z]):?")
_WHOLE_NUMBER = re.compile(r"[+-]?\d+")
_FRACTION = re.compile(r"[+-]?\d*[./\u2044]\d+")
_SQUARE = re.compile(r"([a-z]) ?(\d+)")
_MINUS_SIGNS = re.compile("[\u2010-\u2014\u2212]")
_SINGLE_DIGIT_SIDE = 10


def parse_line(line: str, rules: Rules, commands: Collection[str]) -> Move | str | None:
    """A Move, one of `commands`, or None for a blank line. Raises InputError for all else.

    Whether the move is on the board is for the game to say.
    """
    text = _plain(line)
    if not text:
        return None
    text = _SEPARATORS.sub(" ", text).strip()
    words = _MOVE_WORD.sub("", text).split()
    if not words:
        raise InputError(f"The row and the column are missing. {_EXAMPLE}")
    command = text.split()[0].rstrip(".!")
    if command in commands:
        if len(words) > 1:
            raise InputError(f"Type {command} by itself, with nothing after it.")
        return command
    if square := _SQUARE.fullmatch(" ".join(words)):
        return Move(int(square[2]) - 1, LETTERS.index(square[1]))
    return _numbered_move(words, rules)


def _plain(line: str) -> str:
    """Lower case and ordinary digits, without the invisible marks that come with pasted text."""
    visible = "".join(char for char in line if unicodedata.category(char) != "Cf")
    if any(unicodedata.category(char) == "Cc" and char not in "\t\r\f" for char in visible):
        raise InputError(f"That line has a control character, as from an arrow key. {_EXAMPLE}")
    return _MINUS_SIGNS.sub("-", unicodedata.normalize("NFKC", visible)).lower().strip()


def _numbered_move(words: list[str], rules: Rules) -> Move:
    for word in words:
        if _FRACTION.fullmatch(word):
            raise InputError(f"{quoted(word)} is not a whole number. {_EXAMPLE}")
        if not _WHOLE_NUMBER.fullmatch(word):
            raise InputError(
                f"{quoted(' '.join(words))} is not a move or a command."
                " Type a row and a column, such as 1 2, or help."
            )
    if len(words) == 1:
        return _run_together(words[0], rules)
    if len(words) > 2:
        raise InputError(f"That is {len(words)} numbers, and a move has two. {_EXAMPLE}")
    return Move(int(words[0]), int(words[1]))


def _run_together(number: str, rules: Rules) -> Move:
    """`12` as row 1, column 2, on a board that has no row or column 12."""
    if len(number) > 1 and max(rules.rows, rules.cols) > _SINGLE_DIGIT_SIDE:
        raise InputError(
            f"{quoted(number)} is ambiguous on a board this big."
            " Put a space between the row and the column."
        )
    if len(number) != 2 or not number.isdecimal():
        raise InputError(f"That is one number, and a move has two. {_EXAMPLE}")
    return Move(int(number[0]), int(number[1]))
