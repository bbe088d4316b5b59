"""Parse a typed line as a move or a command."""

import re
import unicodedata
from collections.abc import Collection

from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS, quoted
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.terminal.keyboard import InputError

# People put these characters between and around two numbers.
_SEPARATORS = re.compile(r"[\s,;、()\[\]{}\"'`“”‘’]+")  # noqa: RUF001
_MOVE_WORD = re.compile(r"^move(?![a-z]):?")
_WHOLE_NUMBER = re.compile(r"[+-]?\d+")
_FRACTION = re.compile(r"[+-]?\d*[./\u2044]\d+")
_SQUARE = re.compile(r"([a-z]) ?(\d+)")
_COLUMN = re.compile(r"(?:(?:column|col|drop) ?)?([a-z]|[+-]?\d{1,9})")
_MINUS_SIGNS = re.compile("[\u2010-\u2014\u2212]")
_SENTENCE_ENDS = ".!?:。"
_SINGLE_DIGIT_SIDE = 10


def parse_line(line: str, game: GameState, commands: Collection[str]) -> Move | str | None:
    """Return a Move, one of `commands`, or None for a blank line. Otherwise raise InputError.

    The game, and not this function, checks that a square is on the board.
    """
    typed = _visible(line)
    if not typed:
        return None
    plain = _MINUS_SIGNS.sub("-", unicodedata.normalize("NFKC", typed)).lower()
    text = _SEPARATORS.sub(" ", plain).strip()
    text = text.rstrip(_SENTENCE_ENDS + " ") or text  # By itself, ? is a command.
    words = _MOVE_WORD.sub("", text).split()
    if not words:
        missing = "The column is" if game.marks_fall else "The row and the column are"
        raise InputError(f"{missing} missing.")
    command = text.split()[0].rstrip(".!")
    if command in commands:
        if len(words) > 1:
            raise InputError(f"Type {command} by itself, with nothing after it.")
        return command
    if game.marks_fall and (column := _COLUMN.fullmatch(" ".join(words))):
        return _dropped_in(column[1], game)
    if square := _SQUARE.fullmatch(" ".join(words)):
        return Move(int(square[2]) - 1, LETTERS.index(square[1]))
    for word in words:
        _check_number(word, typed)
    move = _numbered_move(words, game.rules)
    if game.marks_fall and move not in game.legal_moves():
        raise InputError(f"Type one column, from 1 to {game.rules.cols}.")
    return move


def _dropped_in(column: str, game: GameState) -> Move:
    """Return the square on which a mark lands in `column`, a letter or a number from 1."""
    col = LETTERS.index(column) if column in LETTERS else int(column) - 1
    if not 0 <= col < game.rules.cols:
        raise InputError(
            f"There is no column {quoted(column)}: they run from 1 to {game.rules.cols}."
        )
    return game.landing(Move(0, col))


def _visible(line: str) -> str:
    """Remove spare spaces, and the invisible characters that come with pasted text."""
    if any(unicodedata.category(char) == "Cc" and char not in "\t\r\f" for char in line):
        raise InputError("That line has a control character, such as an arrow key sends.")
    return " ".join("".join(char for char in line if unicodedata.category(char) != "Cf").split())


def _check_number(word: str, typed: str) -> None:
    if _FRACTION.fullmatch(word):
        raise InputError(f"Rows and columns are whole numbers such as 1, not {quoted(word)}.")
    if not _WHOLE_NUMBER.fullmatch(word):
        raise InputError(f"{quoted(typed)} is not a move or a command.")


def _numbered_move(words: list[str], rules: Rules) -> Move:
    if len(words) == 1:
        return _run_together(words[0], rules)
    if len(words) > 2:
        raise InputError(f"That is {len(words)} numbers, and a move has two.")
    return Move(int(words[0]), int(words[1]))


def _run_together(number: str, rules: Rules) -> Move:
    """Read `12` as row 1, column 2, if the board's rows and columns all have single digits."""
    if len(number) > 1 and max(rules.rows, rules.cols) > _SINGLE_DIGIT_SIDE:
        raise InputError(
            f"{quoted(number)} is ambiguous on a board this big: put a space after the row."
        )
    if len(number) != 2 or not number.isdecimal():
        raise InputError("That is one number, and a move has two.")
    return Move(int(number[0]), int(number[1]))
