"""Find an order of moves that reaches a given board."""

from typing import TYPE_CHECKING, Any

from ttt.rules.catalog import marks_fall_in
from ttt.rules.drawn import DrawnBoard, check_size, no_mark
from ttt.rules.drop_order import drop_order
from ttt.rules.grid import lines_through
from ttt.rules.marks import EMPTY, O, X, other, player_of
from ttt.rules.moves import Move
from ttt.rules.notation import square_name, to_ascii
from ttt.rules.position import Rules
from ttt.sentences import say, say_count

if TYPE_CHECKING:
    from collections.abc import Iterable

_BLANKS = ("", "-", "_", ".", "\u00a0", "\u3000")
_WITHOUT_MEMORY = ("gravity", "grid", "misere")


def is_drawable(rules: Rules) -> bool:
    """Say whether the marks alone determine a position, whatever their order was."""
    return rules.family in _WITHOUT_MEMORY


def moves_to_reach(rows: "str | Iterable[Iterable[Any]]", rules: Rules) -> list[Move]:
    """Return moves that lead to the board `rows`, or raise ValueError to say why none do."""
    if not is_drawable(rules):
        raise ValueError(
            f"In {rules.name} the order of the moves matters, and a board does not show it."
            " Use from_moves."
        )
    cells = _read_cells(rows, rules)
    squares = [Move(row, col) for row in range(rules.rows) for col in range(rules.cols)]
    if marks_fall_in(rules):
        _check_support(cells, squares)
    own = {mark: [one for one in squares if cells[one.row][one.col] == mark] for mark in (X, O)}
    if len(own[X]) - len(own[O]) not in (0, 1):
        raise ValueError(
            say_count(
                "X has {count} mark and O has {o}. X starts and they take turns, so X has as many"
                " as O, or one more.",
                "X has {count} marks and O has {o}. X starts and they take turns, so X has as many"
                " as O, or one more.",
                len(own[X]),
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
    # If the board has no line before the last move, the earlier moves can come in any order.
    finishing = [
        one for one in own[mover] if all(_needs(line, one, rules) for line in lines[mover])
    ]
    if lines[mover] and not finishing:
        raise ValueError(
            say(
                "No one move completes all of {mark}'s lines, so the game ended sooner.", mark=mover
            )
        )
    if marks_fall_in(rules):
        return _stacked_moves(cells, finishing, bool(lines[mover]))
    own[mover] = [one for one in own[mover] if one not in finishing[-1:]] + finishing[-1:]
    return [own[player_of(index)][index // 2] for index in range(count)]


def _needs(line: tuple[Move, ...], square: Move, rules: Rules) -> bool:
    """Say whether `line` would be too short to win without `square`."""
    return square in line[: rules.run] and square in line[-rules.run :]


def _stacked_moves(cells: list[list[str]], finishing: list[Move], is_won: bool) -> list[Move]:
    """Return the moves for a board of four in a row. The last move is one of `finishing`."""
    columns = ["".join([row[col] for row in cells[::-1]]).rstrip() for col in range(len(cells[0]))]
    may_end = [one.col for one in finishing if len(cells) - one.row == len(columns[one.col])]
    order = drop_order(columns, may_end)
    if order is None:
        covered = say("A mark lies on top of the winning one, but the first line ends the game.")
        stuck = say("No order of turns stacks the marks like that.")
        raise ValueError(covered if is_won and not may_end else stuck)
    return [Move(len(cells) - 1 - order[:at].count(col), col) for at, col in enumerate(order)]


def _check_support(cells: list[list[str]], squares: list[Move]) -> None:
    """Raise ValueError if a mark has an empty square below it."""
    for one in squares[: -len(cells[0])][::-1]:
        if cells[one.row][one.col] != EMPTY and cells[one.row + 1][one.col] == EMPTY:
            raise ValueError(
                say("The mark at {square} floats: nothing is under it.", square=square_name(one))
            )


def _read_cells(given: Any, rules: Rules) -> list[list[str]]:
    if isinstance(given, str):
        return DrawnBoard(given).cells(rules)
    try:
        rows = [row.rstrip("\r\n") if isinstance(row, str) else list(row) for row in given]
    except TypeError:
        raise ValueError('A board is a list of rows, such as ["X-O", "-X-", "---"].') from None
    texts = [row for row in rows if isinstance(row, str)]
    if len(texts) == len(rows) and "|" in "".join(texts):
        return DrawnBoard("\n".join(texts)).cells(rules)
    table = [_split_row(row, rules.cols) if isinstance(row, str) else row for row in rows]
    check_size(table, rules)
    return [
        [_mark(cell, Move(row, col)) for col, cell in enumerate(cells)]
        for row, cells in enumerate(table)
    ]


def _split_row(text: str, cols: int) -> list[str]:
    packed = text.replace(" ", "")
    return text.split("|") if "|" in text else list(packed if len(packed) == cols else text)


def _mark(cell: Any, square: Move) -> str:
    text = "" if cell is None else to_ascii(str(cell)).strip(" ").upper()
    if text in (X, O) or text in _BLANKS:
        return text if text in (X, O) else EMPTY
    raise ValueError(no_mark(str(cell), square))
