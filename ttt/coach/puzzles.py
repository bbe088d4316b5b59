"""Classic puzzles. The solver picks each position, and judges each answer.

Every function here is a generator that yields None while it works and its result last, so its
errors come as it runs.
"""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.course import PLAN, candidates, shape
from ttt.coach.reasons.common import BLOCK, FORK, STOP_FORK, WIN_NOW
from ttt.coach.study import best_reply, study
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS, TIE
from ttt.levels import THINKING_SECONDS
from ttt.rules.marks import other
from ttt.rules.notation import square_name
from ttt.rules.state import GameState, replay

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator

    from ttt.coach.course import Shape
    from ttt.engine.engine import Engine
    from ttt.rules.moves import Move

Puzzle = NamedTuple("Puzzle", [("kind", str), ("moves", "tuple[Move, ...]"), ("task", str)])
Answer = NamedTuple("Answer", [("right", bool), ("text", str)])

COURSE_LENGTH = len(PLAN)

# For each kind: the task, what a right answer does, and what a wrong one fails to do.
_WORDS = {
    WIN_NOW: ("win in one move", "makes three in a row", "does not make three in a row"),
    BLOCK: ("block the line that is about to win", "blocks the line", "does not block the line"),
    FORK: ("make a fork", "makes a fork: two ways to win at once", "makes no fork"),
    STOP_FORK: ("stop a fork", "stops the fork and holds the draw", "loses"),
}


def course_puzzle(number: int, engine: "Engine") -> "Iterator[Puzzle | None]":
    """Puzzle `number`, from 0. Raises ValueError past the course's end."""
    if not 0 <= number < COURSE_LENGTH:
        raise ValueError(f"The puzzles are numbered from 0 to {COURSE_LENGTH - 1}, not {number}.")
    kind, marks = PLAN[number]
    # Puzzles with one plan are successive finds of one search, which keeps them unalike.
    earlier = PLAN[:number].count((kind, marks))
    shapes: list[Shape] = []
    for game in candidates(marks, PLAN.index((kind, marks))):
        yield None
        if game.winner() is not None or _kind_of(game) != kind:
            continue
        answers = yield from _answers(game, kind, engine)
        moves = tuple(game.moves)
        hard_to_guess = 0 < 2 * len(answers) <= len(game.legal_moves())
        if hard_to_guess and shape(moves) not in shapes:
            if len(shapes) == earlier:
                yield _puzzle(game, kind)
                return
            shapes.append(shape(moves))


def puzzle_from(moves: "Iterable[Move]", engine: "Engine") -> "Iterator[Puzzle | None]":
    """The puzzle after `moves`. Raises ValueError if they are illegal or leave no puzzle."""
    game = replay("classic", moves)
    if game.winner() is not None:
        raise ValueError("That game is already over, so there is nothing to solve.")
    yield None
    kind = _kind_of(game)
    if kind is None:
        raise ValueError("That position has no win, block or fork to find.")
    answers = yield from _answers(game, kind, engine)
    if not answers and kind == STOP_FORK:
        raise ValueError("That position has no draw to save: one side can already force a win.")
    if not answers:
        raise ValueError(f"That position is lost whatever {game.current_player} does.")
    if len(answers) == len(game.legal_moves()):
        raise ValueError("Every move in that position is right, so there is nothing to solve.")
    yield _puzzle(game, kind)


def judge(puzzle: Puzzle, move: "Move", engine: "Engine") -> "Iterator[Answer | None]":
    """Whether `move` solves `puzzle`, and why. Raises an IllegalMoveError if it is no move."""
    game = replay("classic", puzzle.moves)
    yield None
    answers = yield from _answers(game, puzzle.kind, engine)
    game.add_move(move)
    _, success, failure = _WORDS[puzzle.kind]
    square = square_name(game.moves.top())
    if move in answers:
        yield Answer(True, f"Right: {square} {success}.")
        return
    reply = yield from study(game, engine, THINKING_SECONDS)
    text = f"Not quite: {square} {failure}. {game.current_player} would {best_reply(reply)}."
    if reply.outcome == LOSS:
        text += " You could still win, but there is a quicker way."
    yield Answer(False, text)


def _kind_of(game: GameState) -> str | None:
    """The most urgent thing on the board, if there is one."""
    threats, player = threats_in(game), game.current_player
    if threats.lines(player):
        return WIN_NOW
    if threats.lines(other(player)):
        return BLOCK
    if threats.forks(player):
        return FORK
    return STOP_FORK if threats.forks(other(player)) else None


def _answers(game: GameState, kind: str, engine: "Engine") -> "Generator[None, None, list[Move]]":
    """Every right answer. There is none where the task would be in vain, or beside the point."""
    position = yield from study(game, engine, THINKING_SECONDS)
    verdicts = position.assessment.verdicts
    if position.outcome == LOSS or (kind == STOP_FORK and position.outcome != TIE):
        return []
    # A win in hand, a block and a fork each do strictly better than any other move.
    return [move for move in verdicts if verdicts[move] == verdicts[position.hint.move]]


def _puzzle(game: GameState, kind: str) -> Puzzle:
    return Puzzle(kind, tuple(game.moves), f"{game.current_player} to move: {_WORDS[kind][0]}.")
