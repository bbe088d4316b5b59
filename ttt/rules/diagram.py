"""A board as people write it, and an order of moves that reaches it."""

from typing import TYPE_CHECKING, Any

from ttt.rules.grid import lines_through
from ttt.rules.marks import EMPTY, O, X, other, player_of
from ttt.rules.moves import Move
from ttt.rules.notation import narrow, quoted, square_name
from ttt.rules.position import Rules
from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Iterable

_BLANKS = ("", "-", "_", ".", "\u00a0", "\u3000")
_WITHOUT_MEMORY = ("grid", "misere")


def is_drawable(rules: Rules) -> bool:
    """Whether the marks alone tell the position."""
    return rules.family in _WITHOUT_MEMORY


def moves_to_reach(rows: "str | Iterable[Iterable[Any]]", rules: Rules) -> list[Move]:
    """Raises ValueError, naming why no game has that board."""
    if not is_drawable(rules):
        raise ValueError(
            f"In {rules.name} the order of the moves matters, and a board does not show it."
            " Use from_moves."
        )
    cells = _read_cells(rows, rules)
    squares = [Move(row, col) for row in range(rules.rows) for col in range(rules.cols)]
    own = {mark: [one for one in squares if cells[one.row][one.col] == mark] for mark in (X, O)}
    if len(own[X]) - len(own[O]) not in (0, 1):
        raise ValueError(
            say(
                "X has {x} marks and O has {o}. X starts and they take turns, so X has as many"
                " as O, or one more.",
                x=len(own[X]),
                o=len(own[O]),
            )
        )
    count = len(own[X]) + len(own[O])
    mover = player_of(count - 1)
    lines = {
        mark: {line for one in own[mark] for line in lines_through(cells, one, rules.run)}
        for mark in own
    }
    if lines[other(mover)]:
        both = say("Both X and O have a line, but the first line ends the game.")
        late = say(
            "{mark} has moved after {other} made a line, but the first line ends the game.",
            mark=mover,
            other=other(mover),
        )
        raise ValueError(both if lines[mover] else late)
    # Fewer marks make no more lines, so only the last move has to be chosen with care.
    finishing = [
        one for one in own[mover] if all(_needs(line, one, rules) for line in lines[mover])
    ]
    if lines[mover] and not finishing:
        raise ValueError(
            say(
                "No one move completes all of {mark}'s lines, so the game ended sooner.", mark=mover
            )
        )
    own[mover] = [one for one in own[mover] if one not in finishing[-1:]] + finishing[-1:]
    return [own[player_of(index)][index // 2] for index in range(count)]


def _needs(line: tuple[Move, ...], square: Move, rules: Rules) -> bool:
    """Whether no part of `line` is long enough without `square`."""
    return square in line[: rules.run] and square in line[-rules.run :]


def _read_cells(given: Any, rules: Rules) -> list[list[str]]:
    try:
        rows = [_split_row(row, rules.cols) for row in _split_rows(given, rules.rows)]
    except TypeError:
        raise ValueError('A board is a list of rows, such as ["X-O", "-X-", "---"].') from None
    if len(rows) != rules.rows:
        raise ValueError(f"A board of {rules.name} has {rules.rows} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if len(row) != rules.cols:
            raise ValueError(f"Row {number} should have {rules.cols} squares, and has {len(row)}.")
    return [
        [_mark(cell, Move(row, col)) for col, cell in enumerate(cells)]
        for row, cells in enumerate(rows)
    ]


def _split_rows(given: Any, count: int) -> Any:
    """One text has a row on each line, as `str(game)` does. It may be in indented triple quotes."""
    if not isinstance(given, str):
        return given
    lines = [line for line in given.replace("\r", "").split("\n") if line]
    if "|" in given:
        return [line for line in lines if "|" in line and "--" not in line]
    return lines[:-1] if len(lines) == count + 1 and not lines[-1].strip() else lines


def _split_row(row: Any, cols: int) -> list[Any]:
    if not isinstance(row, str):
        return list(row)
    text: str = row.rstrip("\r\n")
    if "|" in text:
        return text.split("|")
    packed = text.replace(" ", "")
    return list(packed if len(packed) == cols else text)


def _mark(cell: Any, square: Move) -> str:
    text = "" if cell is None else narrow(str(cell)).strip(" ").upper()
    if text in (X, O) or text in _BLANKS:
        return text if text in (X, O) else EMPTY
    raise ValueError(
        f"Square {square_name(square)} holds {quoted(str(cell))}."
        " Write X or O, and for a blank a space, -, _ or a full stop."
    )
