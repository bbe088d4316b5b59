"""Pick the classic puzzles and judge their answers, with the 3×3 solver."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.appraisal import appraise, chance_given
from ttt.coach.reasons.common import BLOCK, FORK, STOP_FORK, WIN_NOW
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS, TIE
from ttt.levels import THINKING_SECONDS
from ttt.puzzles.course import PLAN, candidates, shape
from ttt.rules.marks import other
from ttt.rules.notation import square_name
from ttt.rules.state import GameState, replay
from ttt.sentences import joined, say, say_count

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ttt.coach.appraisal import Adviser
    from ttt.puzzles.course import Shape
    from ttt.rules.moves import Move

Puzzle = NamedTuple("Puzzle", [("kind", str), ("moves", "tuple[Move, ...]"), ("task", str)])
Answer = NamedTuple("Answer", [("right", bool), ("text", str)])

COURSE_LENGTH = len(PLAN)


async def course_puzzle(number: int, engine: "Adviser") -> Puzzle:
    """Return puzzle `number`, counted from 0. Raise ValueError if there is no such puzzle."""
    if not 0 <= number < COURSE_LENGTH:
        raise ValueError(f"The puzzles are numbered from 0 to {COURSE_LENGTH - 1}, not {number}.")
    kind, marks = PLAN[number]
    # Puzzles with the same plan are successive results of one search, so that they all differ.
    earlier = PLAN[:number].count((kind, marks))
    shapes: list[Shape] = []
    for game in candidates(marks, PLAN.index((kind, marks))):
        await engine.pause()
        if game.winner() is not None or _kind_of(game) != kind:
            continue
        answers = await _answers(game, kind, engine)
        moves = tuple(game.moves)
        hard_to_guess = 0 < 2 * len(answers) <= len(game.legal_moves())
        if hard_to_guess and shape(moves) not in shapes:
            if len(shapes) == earlier:
                return _puzzle(game, kind)
            shapes.append(shape(moves))
    raise AssertionError("The candidates never end.")


async def course_number(puzzle: Puzzle, engine: "Adviser") -> int | None:
    """Return the number of the course's puzzle that has the same board, or None if none has."""
    board = replay("classic", puzzle.moves).board
    for number, plan in enumerate(PLAN):
        if plan == (puzzle.kind, len(puzzle.moves)):
            candidate = await course_puzzle(number, engine)
            if replay("classic", candidate.moves).board == board:
                return number
    return None


async def puzzle_from(moves: "Iterable[Move]", engine: "Adviser") -> Puzzle:
    """Return the puzzle after `moves`. Raise ValueError if they are illegal or leave no puzzle."""
    game = replay("classic", moves)
    if game.winner() is not None:
        raise ValueError(say("That game is already over, so there is nothing to solve."))
    await engine.pause()
    kind = _kind_of(game)
    if kind is None:
        raise ValueError(say("That position has no win, block or fork to find."))
    answers = await _answers(game, kind, engine)
    if not answers and kind == STOP_FORK:
        raise ValueError(
            say("That position has no draw to save: one side can already force a win.")
        )
    if not answers:
        raise ValueError(
            say("That position is lost whatever {mark} does.", mark=game.current_player)
        )
    if len(answers) == len(game.legal_moves()):
        raise ValueError(say("Every move in that position is right, so there is nothing to solve."))
    return _puzzle(game, kind)


async def judge(puzzle: Puzzle, move: "Move", engine: "Adviser") -> Answer:
    """Say whether `move` solves `puzzle`, and why. Raise IllegalMoveError for an illegal move."""
    game = replay("classic", puzzle.moves)
    await engine.pause()
    answers = await _answers(game, puzzle.kind, engine)
    game.add_move(move)
    right, wrong = _verdicts(puzzle.kind, square_name(game.moves.top()))
    if move in answers:
        return Answer(True, right)
    reply = await appraise(game, engine, THINKING_SECONDS)
    slow = say("You could still win, but there is a quicker way.") if reply.outcome == LOSS else ""
    return Answer(False, joined(wrong, chance_given(reply, game.current_player), slow))


async def judge_all(puzzle: Puzzle, engine: "Adviser") -> "dict[Move, Answer]":
    """Judge every legal move in advance, so that the page can answer the player at once."""
    answers = {}
    for move in replay("classic", puzzle.moves).legal_moves():
        answers[move] = await judge(puzzle, move, engine)
    return answers


def _verdicts(kind: str, square: str) -> tuple[str, str]:
    """Return the sentences for a right answer and for a wrong answer."""
    return {
        WIN_NOW: (
            say("Right: {square} makes three in a row.", square=square),
            say("Not quite: {square} does not make three in a row.", square=square),
        ),
        BLOCK: (
            say("Right: {square} blocks the line.", square=square),
            say("Not quite: {square} does not block the line.", square=square),
        ),
        FORK: (
            say("Right: {square} makes a fork: two ways to win at once.", square=square),
            say("Not quite: {square} makes no fork.", square=square),
        ),
        STOP_FORK: (
            say("Right: {square} stops the fork and holds the draw.", square=square),
            say("Not quite: {square} loses.", square=square),
        ),
    }[kind]


def _kind_of(game: GameState) -> str | None:
    """Return the kind of the most urgent task on the board, or None if there is no task."""
    threats, player = threats_in(game), game.current_player
    if threats.lines(player):
        return WIN_NOW
    if threats.lines(other(player)):
        return BLOCK
    if threats.forks(player):
        return FORK
    return STOP_FORK if threats.forks(other(player)) else None


async def _answers(game: GameState, kind: str, engine: "Adviser") -> "list[Move]":
    """Return every right answer.

    There is none if the position is lost, or if the task is to stop a fork but the mover can win.
    """
    position = await appraise(game, engine, THINKING_SECONDS)
    verdicts = position.assessment.verdicts
    if position.outcome == LOSS or (kind == STOP_FORK and position.outcome != TIE):
        return []
    # An immediate win, a block and a fork each do strictly better than any other move.
    return [move for move in verdicts if verdicts[move] == verdicts[position.hint.move]]


def _puzzle(game: GameState, kind: str) -> Puzzle:
    mark = game.current_player
    tasks = {
        WIN_NOW: say_count(
            "{mark} to move: win in one move.",
            "{mark} to move: win in {count} moves.",
            1,
            mark=mark,
        ),
        BLOCK: say("{mark} to move: block the line that is about to win.", mark=mark),
        FORK: say("{mark} to move: make a fork.", mark=mark),
        STOP_FORK: say("{mark} to move: stop a fork.", mark=mark),
    }
    return Puzzle(kind, tuple(game.moves), tasks[kind])
