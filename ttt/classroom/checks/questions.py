"""List the calls to make for each job that a function can have, with their right outcomes."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ttt.classroom.answer_key import Solved, positions
from ttt.classroom.assignments.model import Assignment, FunctionCheck
from ttt.classroom.board_format import EMPTY_BOARD, BoardDrawing, BoardFormat, mover, with_mark
from ttt.classroom.student import Json
from ttt.classroom.text import listed
from ttt.rules.marks import DRAW, EMPTY, O, X, other

_RESULT_KEYS = {X: "x", O: "o", DRAW: "draw", EMPTY: "ongoing"}
_LINE_NAMES = {"rows": "in a row", "columns": "in a column", "diagonals": "on a diagonal"}
_EVERY = 10  # Refusals are tried in one position of so many.


@dataclass(slots=True)
class Question:
    """A question is one call and its right outcome. A field that is None is not checked."""

    criterion: str
    case: Json  # This has the arguments for the runner.
    why: str = ""
    answers: Sequence[Any] | None = None
    squares: list[int] | None = None  # The call must return these, in any order.
    returns_board: str | None = None
    leaves_board: str | None = None
    prints: list[str] | None = None
    raises: str | None = None  # The call must raise this exception, or any if it is "".
    must_be_set: bool = False
    lines: frozenset[str] | set[str] = frozenset()  # These kinds of line make the win, if any.


Questions = Iterator[Question]


def shown_answers(answers: Sequence[Any]) -> str:
    """List the accepted answers for a message.

    >>> shown_answers([None, " "])
    'None or " "'
    """
    return listed([f'"{one}"' if isinstance(one, str) else repr(one) for one in answers])


def _why(solved: Solved) -> str:
    if not solved.lines:
        return "it is a draw" if solved.result == DRAW else "the game goes on"
    return f"{solved.result} has three {_LINE_NAMES[min(solved.lines)]}"


def _unfinished() -> list[Solved]:
    return [solved for solved in positions().values() if solved.following]


def _taken(solved: Solved, number: int) -> int | None:
    """Return a taken square that varies with `number`, or None if the board is empty."""
    squares = [square for square, cell in enumerate(solved.cells) if cell != EMPTY]
    return squares[number % len(squares)] if squares else None


def _winner(check: FunctionCheck, assignment: Assignment) -> Questions:
    for solved in positions().values():
        if answers := check.answers.get(_RESULT_KEYS[solved.result]):
            case = {"board": solved.cells}
            yield Question(solved.topic, case, _why(solved), answers, lines=solved.lines)
    if "impossible" in check.answers:
        yield from _impossible(check.answers["impossible"])


def _impossible(answers: Sequence[Any]) -> Questions:
    """Ask about boards that no game reaches. An answer such as "ValueError" must be raised."""
    error = next((one for one in answers if str(one).endswith(("Error", "Exception"))), None)
    boards = map("".join, itertools.product(EMPTY + X + O, repeat=9))
    for cells in sorted(set(boards) - positions().keys(), key=lambda one: (-one.count(EMPTY), one)):
        criterion, why = "after_the_end", "somebody has moved after the game was won"
        crosses, noughts = cells.count(X), cells.count(O)
        if crosses - noughts not in (0, 1):
            criterion = "turn_order"
            why = f"X has {crosses} mark{'s' * (crosses != 1)} and O has {noughts}"
        raises = error and error.replace("Exception", "")
        yield Question(criterion, {"board": cells}, why, None if error else answers, raises=raises)


def _has_won(check: FunctionCheck, assignment: Assignment) -> Questions:
    for solved, mark in itertools.product(positions().values(), (X, O)):
        case = {"board": solved.cells, "mark": mark}
        if solved.result == mark:
            yield Question(solved.topic, case, _why(solved), [True], lines=solved.lines)
        elif solved.lines:
            yield Question("own_mark", case, f"it is {solved.result} who has won", [False])
        else:
            yield Question("ongoing", case, f"{mark} has no three in a line", [False])


def _turn(check: FunctionCheck, assignment: Assignment) -> Questions:
    for solved in _unfinished():
        mark = mover(solved.cells)
        answers = [assignment.board.mark(mark)]
        yield Question("turn", {"board": solved.cells}, f"it is the turn of {mark}", answers)


def _free_squares(check: FunctionCheck, assignment: Assignment) -> Questions:
    for solved in _unfinished():
        yield Question("free_squares", {"board": solved.cells}, squares=list(solved.following))
    yield Question("set", {"board": EMPTY_BOARD}, must_be_set=True)


def _new_board(check: FunctionCheck, assignment: Assignment) -> Questions:
    yield Question("empty", {}, returns_board=EMPTY_BOARD)


def _clear(check: FunctionCheck, assignment: Assignment) -> Questions:
    for cells in ("X   O    ", "XOXXOOOXX", "OXOOXXXOX"):
        yield Question("empty", {"board": cells}, leaves_board=EMPTY_BOARD)


def _print(check: FunctionCheck, assignment: Assignment) -> Questions:
    drawing = assignment.drawing or BoardDrawing()
    for cells in positions():
        yield Question("drawing", {"board": cells}, prints=drawing.lines(cells))


def _moves(board: BoardFormat) -> Iterator[tuple[str, Json, str]]:
    """Yield every legal move and some illegal ones, each as a criterion, a case and the result."""
    for number, solved in enumerate(_unfinished()):
        cells = solved.cells
        for square, after in solved.following.items():
            yield "move", {"board": cells, "move": board.places[square]}, after.cells
        if (taken := _taken(solved, number)) is not None:
            yield "taken", {"board": cells, "move": board.places[taken]}, cells
        for place in board.places_outside * (number % _EVERY == 0):
            yield "out_of_range", {"board": cells, "move": place}, cells


def _after_move(check: FunctionCheck, assignment: Assignment) -> Questions:
    for number, (criterion, case, after) in enumerate(_moves(assignment.board)):
        if criterion != "move":
            why = "that square is " + ("taken" if criterion == "taken" else "not on the board")
            yield Question(criterion, case, why, raises="")
            continue
        yield Question("move", case, returns_board=after)
        if number % _EVERY == 0:
            yield Question("unchanged", case, leaves_board=case["board"])


def _mark(check: FunctionCheck, assignment: Assignment) -> Questions:
    for criterion, case, after in _moves(assignment.board):
        is_free = criterion == "move"
        why = f"it is the turn of {mover(case['board'])}" if is_free else "that square is taken"
        yield Question(criterion, case, why, [is_free], leaves_board=after)


def _take_turn(check: FunctionCheck, assignment: Assignment) -> Questions:
    typing, outside = assignment.typing, assignment.typing.lines_outside()
    for number, solved in enumerate(_unfinished()):
        cells, free = solved.cells, list(solved.following)
        square, taken = free[number % len(free)], _taken(solved, number)
        tries = [("move", list[str]())]
        if number % _EVERY in (0, 1):
            tries += [("out_of_range", lines) for lines in [*outside, outside[0] + outside[1]]]
            tries += [("taken", typing.lines(taken) * n) for n in (1, 2) if taken is not None]
        for criterion, refused in tries:
            case = {"board": cells, "mark": mover(cells), "typed": refused + typing.lines(square)}
            answers = [assignment.board.mark(other(mover(cells)))]
            why = "only the last move that was typed is legal" * bool(refused)
            yield Question(criterion, case, why, answers, leaves_board=with_mark(cells, square))


# Each job maps to how the runner reads the answer, and to the function that makes its questions.
QUESTIONS: dict[str, tuple[str, Callable[[FunctionCheck, Assignment], Questions]]] = {
    "winner": ("value", _winner),
    "has_won": ("value", _has_won),
    "turn": ("value", _turn),
    "free_squares": ("moves", _free_squares),
    "new_board": ("board", _new_board),
    "clear": ("change", _clear),
    "fill": ("fill", _clear),
    "print": ("value", _print),
    "after_move": ("board", _after_move),
    "mark": ("change", _mark),
    "take_turn": ("change", _take_turn),
}
