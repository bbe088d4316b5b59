"""Check a move that a program gives as a Move, a pair of whole numbers or a square's name."""

from typing import Any

from ttt.rules.errors import OutOfRangeError
from ttt.rules.moves import Move
from ttt.rules.notation import quoted, read_moves, square_name, to_ascii
from ttt.rules.position import Rules

_FORMS = 'A move is a Move, a pair such as (1, 1) or a name such as "b2"'
_MAX_NAME = 100


def on_board(given: Any, rules: Rules) -> Move:
    """Return `given` as a Move of two ints that lies on the board.

    Raises OutOfRangeError, or TypeError if `given` is neither a string nor iterable.
    """
    if type(given) is Move:  # Every search takes this path, so it is kept fast.
        row, col = given
        if type(row) is type(col) is int and 0 <= row < rules.rows and 0 <= col < rules.cols:
            return given
    return _named(given, rules) if isinstance(given, str) else _numbered(given, rules)


def _named(name: str, rules: Rules) -> Move:
    try:
        (move,) = read_moves(to_ascii(name[:_MAX_NAME]))
    except ValueError:
        raise OutOfRangeError(f"{_FORMS}, not {quoted(name)}.") from None
    if 0 <= move.row < rules.rows and move.col < rules.cols:
        return move
    last = square_name(Move(rules.rows - 1, rules.cols - 1))
    raise OutOfRangeError(f"There is no square {square_name(move)}: they run from a1 to {last}.")


def _numbered(pair: Any, rules: Rules) -> Move:
    try:
        row, col = pair
    except TypeError:
        raise TypeError(f"{_FORMS}, not of type {type(pair).__name__}.") from None
    except ValueError:
        raise OutOfRangeError(f"{_FORMS}, not {quoted(repr(pair))}.") from None
    try:
        is_inside = 0 <= row < rules.rows and 0 <= col < rules.cols
        why = "they are whole numbers" if is_inside else ""
        if is_inside and row == int(row) and col == int(col):
            return Move(int(row), int(col))
    except TypeError:
        why = f"they are whole numbers, not {type(row).__name__} and {type(col).__name__}"
    why = why or f"rows run from 0 to {rules.rows - 1} and columns from 0 to {rules.cols - 1}"
    raise OutOfRangeError(f"There is no square at row {row}, column {col}: {why}.")
