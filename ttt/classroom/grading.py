"""Asks a file's functions about every position of classic."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ttt.classroom import limits
from ttt.classroom.answer_key import LOSS, Solved
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.mistakes import WrongAnswer, simplest, wrong_move, wrong_result
from ttt.classroom.players import legal_move
from ttt.classroom.student import Student
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.state import GameState, replay

NO_FUNCTION = "The file has neither winner(board) nor choose(game). Check spelling and capitals."
# Called with the function's name, the positions done, and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass
class Score:
    total: int
    right: int = 0
    mistakes: list[WrongAnswer] = field(default_factory=list)  # The simplest few.
    has_failed: bool = False  # Somewhere it did worse than return a wrong answer.
    given_up: str = ""  # Why the rest was not asked.


@dataclass(frozen=True)
class LostGame:
    game: GameState
    mark: str  # The bot's.


@dataclass
class Grade:
    name: str
    problem: FaultError | None = None  # Why nothing could be asked.
    scores: dict[str, Score] = field(default_factory=dict)  # By function.
    lost: LostGame | None = None

    @property
    def is_perfect(self) -> bool:
        return not self.problem and all(one.right == one.total for one in self.scores.values())


async def grade(student: Student, key: list[Solved], progress: Progress) -> Grade:
    """`key` is from `solve_classic`. Chance is seeded, so a file gets the same grade each time."""
    result = Grade(student.name)
    try:
        functions = await student.functions()
        if "winner" in functions:
            result.scores["winner"] = await _grade_winner(student, key, progress)
        if "choose" in functions:
            result.scores["choose"], result.lost = await _grade_choose(student, key, progress)
        if not result.scores:
            result.problem = FaultError(Kind.ERROR, NO_FUNCTION)
    except FaultError as fault:
        result.problem = fault
    finally:
        await student.close()
    return result


async def _grade_winner(student: Student, key: list[Solved], progress: Progress) -> Score:
    answers, given_up = await _ask(
        student, "winner", key, lambda _: limits.ANSWER_SECONDS, progress
    )
    return _score(len(key), [wrong_result(*pair) for pair in answers.items()], given_up)


async def _grade_choose(
    student: Student, key: list[Solved], progress: Progress
) -> tuple[Score, LostGame | None]:
    # The fullest boards first. They get the least time, so an endless loop shows soonest there.
    positions = [solved for solved in reversed(key) if solved.following]
    answers, given_up = await _ask(student, "choose", positions, limits.patience, progress)
    moves = {solved: legal_move(solved.game, answer) for solved, answer in answers.items()}
    score = _score(len(positions), [wrong_move(*pair) for pair in moves.items()], given_up)
    return score, _shortest_loss(key[0], moves)


async def _ask(
    student: Student,
    function: str,
    positions: list[Solved],
    seconds: Callable[[GameState], float],
    progress: Progress,
) -> tuple[dict[Solved, str | FaultError], str]:
    """The answers, and why there are no more."""
    answers: dict[Solved, str | FaultError] = {}
    strikes, spent, then = 0, 0.0, time.monotonic()
    progress(function, 0, len(positions))
    async for answer in student.answers(function, [one.game for one in positions], seconds, 0):
        solved = positions[len(answers)]
        answers[solved] = answer
        progress(function, len(answers), len(positions))
        strikes += isinstance(answer, FaultError) and answer.kind is Kind.RUNAWAY
        # No answer counts for more than its own limit, in case the machine has slept.
        spent, then = spent + min(time.monotonic() - then, seconds(solved.game)), time.monotonic()
        left = len(positions) - len(answers)
        if left and (strikes == limits.STRIKES or spent > limits.GRADING_SECONDS):
            await student.close()
            why = (
                f"It had to be ended {strikes} times"
                if strikes == limits.STRIKES
                else f"It had used its {limits.GRADING_SECONDS / 60:g} minutes"
            )
            return answers, f"{why}, so the other {left:,} positions count as wrong."
    return answers, ""


def _score(total: int, verdicts: list[WrongAnswer | None], given_up: str) -> Score:
    mistakes = [one for one in verdicts if one]
    has_failed = any(one.fault and one.fault.kind is not Kind.NONSENSE for one in mistakes)
    right = len(verdicts) - len(mistakes)
    return Score(total, right, simplest(mistakes), has_failed or bool(given_up), given_up)


def _shortest_loss(empty: Solved, moves: dict[Solved, Move | FaultError]) -> LostGame | None:
    """Breadth first: the bot plays as it answered, and its opponent tries everything."""
    queue: deque[tuple[Solved, str, list[Move]]] = deque([(empty, O, []), (empty, X, [])])
    seen = set()
    while queue:
        solved, mark, line = queue.popleft()
        options = list(solved.following)
        if solved.game.current_player == mark:
            if not options and solved.value == LOSS:
                return LostGame(replay("classic", line), mark)
            options = [move for move in options if move == moves.get(solved)]
        for move in options:
            if (step := (solved.following[move], mark)) not in seen:
                seen.add(step)
                queue.append((*step, [*line, move]))
    return None
