"""Check a student's stack of moves, or game state with undo, over sequences of calls."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from ttt.classroom import limits
from ttt.classroom.answer_key import Solved, games_to_every_end, positions
from ttt.classroom.assignments.model import ClassCheck
from ttt.classroom.board_format import EMPTY_BOARD, BoardDrawing, mover
from ttt.classroom.checks.questions import shown_answers
from ttt.classroom.checks.results import NOT_REACHED, CheckResult, Miss, shown_print
from ttt.classroom.checks.tester import Returned, Tester
from ttt.classroom.student import Reply
from ttt.classroom.text import printed_lines
from ttt.rules.marks import EMPTY

# A step has a role, which is our name for a method or "new", and the square that the call gets.
Step = tuple[str, int | None]
Steps = tuple[Step, ...]
NEW: Step = ("new", None)
UNDO: Step = ("undo", None)
_SEQUENCES = 60
# Each of these criteria tests one method. If that passes, later criteria rely on the method.
_LOOKS_AT = {"turn": "player", "move": "add", "drawing": "print", "wins": "won"}


async def check_class(tester: Tester, check: ClassCheck) -> CheckResult:
    checked, judge = CheckResult(), _ClassJudge(tester, check)
    trusted: set[str] = set()
    for criterion in sorted(check.points, key=lambda key: key not in _LOOKS_AT):
        if criterion in _LOOKS_AT:
            watched = {_LOOKS_AT[criterion]}
        elif check.kind == "stack":
            watched = {"size", "top"}
        else:
            watched = trusted | {"taken" if criterion == "taken" else "undo"}
        sequences = [judge.with_queries(steps, watched) for steps in _sequences(criterion)]
        if miss := await judge.shortest_miss(sorted(sequences, key=len), watched):
            checked.misses[criterion] = miss
        elif criterion in _LOOKS_AT:
            trusted |= watched
    return checked


def _sequences(criterion: str) -> Iterator[Steps]:
    """Yield the sequences of calls that change the object. They are the same every time."""
    rng, games = random.Random(0), games_to_every_end()
    for game in games if criterion == "wins" else rng.sample(games, _SEQUENCES):
        steps: list[Step] = [("push" if criterion in ("push", "pop") else "add", at) for at in game]
        if criterion in ("move", "push"):
            steps += [NEW, *steps]  # A second object must start empty.
        elif criterion == "taken":
            for at in sorted(rng.sample(range(1, len(game)), 3), reverse=True):
                steps.insert(at, rng.choice(steps[:at]))
        elif criterion == "pop":
            back = rng.randint(1, len(steps))
            steps += [("pop", None)] * back + [steps[0], ("pop", None)]
        elif criterion == "undo":
            steps = _random_walk(rng, game)
        elif criterion == "empty_undo":
            steps = [UNDO, *steps[:2], UNDO, UNDO, UNDO, *steps]
        yield (NEW, *steps)


def _random_walk(rng: random.Random, game: Sequence[int]) -> list[Step]:
    """Return the steps of a whole game, followed by random moves and undos."""
    steps: list[Step] = [("add", square) for square in game]
    line = [positions()[EMPTY_BOARD]]
    for square in game:
        line.append(line[-1].following[square])
    for _ in range(20):
        if not line[-1].following or (len(line) > 1 and rng.random() < 0.55):
            steps.append(UNDO)
            line.pop()
        else:
            square = rng.choice(list(line[-1].following))
            steps.append(("add", square))
            line.append(line[-1].following[square])
    return steps


class _Model:
    """The model is a correct object, with which the student's object is compared."""

    def __init__(self, check: ClassCheck, drawing: BoardDrawing) -> None:
        self._check, self._drawing = check, drawing
        self._line: list[Solved] = [positions()[EMPTY_BOARD]]
        self._pushed: list[int] = []

    def allows(self, role: str) -> bool:
        """Say whether the courses define what this call does now. Other calls are never tried."""
        if role in ("top", "pop"):
            return bool(self._pushed)
        if role == "won":
            return len(self._line) > 1
        return role != "add" or bool(self._line[-1].following)

    def expect(self, role: str, square: int | None) -> tuple[str, Sequence[Any]]:
        """Make a call, and return its role and what it must return or print.

        The role is "taken" for a move that is refused.
        """
        answers, now = self._check.answers, self._line[-1]
        if role == "new":
            del self._line[1:], self._pushed[:]
        elif role == "add" and square is not None:
            if square not in now.following:
                return "taken", answers["taken"]
            self._line.append(now.following[square])
            return role, answers["added" if EMPTY in self._line[-1].cells else "full"]
        elif role == "undo":
            del self._line[max(len(self._line) - 1, 1) :]
            return role, [now.cells != EMPTY_BOARD]
        elif role in ("push", "pop"):
            self._pushed = self._pushed[:-1] if square is None else [*self._pushed, square]
        return role, self._query(role, now)

    def _query(self, role: str, now: Solved) -> Sequence[Any]:
        match role:
            case "player":
                return self._check.answers[mover(now.cells).lower()]
            case "print":
                return self._drawing.lines(now.cells)
            case "won":
                return [bool(now.lines)]
            case "size":
                return [len(self._pushed)]
            case "top":
                return [_move_text(self._check, self._pushed[-1])]
        return []


class _ClassJudge:
    def __init__(self, tester: Tester, check: ClassCheck) -> None:
        self._tester, self._check = tester, check
        self._drawing = tester.assignment.drawing or BoardDrawing()

    def with_queries(self, steps: Steps, watched: set[str]) -> Steps:
        """Return the steps, each followed by calls of the watched methods that change nothing."""
        model, result = _Model(self._check, self._drawing), []
        for step in steps:
            model.expect(*step)
            queries = sorted(watched - {"add", "taken", "undo"})
            result += [step, *((role, None) for role in queries if model.allows(role))]
        return tuple(result)

    async def shortest_miss(self, sequences: list[Steps], watched: set[str]) -> Miss | None:
        """Find a sequence that fails, shrink it while it still fails, and return its miss."""
        found, miss = await self._failures(sequences, watched), None
        while found:
            steps, miss = min(found, key=lambda failure: len(failure[0]))
            if miss is NOT_REACHED or (miss.fault and not miss.fault.raised):
                break
            shorter = {
                steps[:at] + steps[at + size :] for size in (1, 2, 4) for at in range(1, len(steps))
            }
            candidates = sorted(filter(self._is_allowed, shorter), key=str)
            found = [
                one for one in await self._failures(candidates, watched) if one[1] != NOT_REACHED
            ]
        return miss

    def _is_allowed(self, steps: Steps) -> bool:
        model = _Model(self._check, self._drawing)
        return all(model.allows(step[0]) and model.expect(*step) for step in steps)

    async def _failures(
        self, sequences: list[Steps], watched: set[str]
    ) -> list[tuple[Steps, Miss]]:
        """Return each sequence that fails, cut off after the failing call, with its miss."""
        check = self._check
        request = {"class": check.name, "move": check.move, "fields": check.fields}
        cases = [
            {"steps": [(check.methods.get(role, ""), square) for role, square in steps]}
            for steps in sequences
        ]
        replies = await self._tester.ask(
            check.name, request, cases, [limits.ANSWER_SECONDS] * len(cases)
        )
        found = [self._failure(*pair, watched) for pair in zip(sequences, replies)]
        failures = [one for one in found if one]
        return failures or [(steps, NOT_REACHED) for steps in sequences[len(replies) :][:1]]

    def _failure(self, steps: Steps, reply: Reply, watched: set[str]) -> tuple[Steps, Miss] | None:
        if reply.fault:
            self._tester.note_fault(reply)
            steps = steps[: len(reply.printed)]
            printed = shown_print(reply.printed[-1]).rstrip()
            return steps, Miss(
                str(reply.fault), "", reply.fault, calls=self._calls(steps), printed=printed
            )
        model = _Model(self._check, self._drawing)
        answers = reply.answer if isinstance(reply.answer, list) else []
        for at, step in enumerate(steps):
            role, expected = model.expect(*step)
            if role not in watched:
                continue
            printed = "".join(reply.printed[at : at + 1])
            got = Returned(answers[at] if at < len(answers) else None)
            if (
                printed_lines(printed) != expected
                if role == "print"
                else not got.is_one_of(expected)
            ):
                return steps[: at + 1], self._miss(steps[: at + 1], got, expected, printed)
        return None

    def _miss(self, steps: Steps, got: Returned, expected: Sequence[Any], printed: str) -> Miss:
        role = steps[-1][0]
        name, wanted = self._check.methods[role], ""
        words = (
            f"At the last call, {name} returned {got.shown}.",
            f"Expected {shown_answers(expected)}.",
        )
        if role == "top":
            fields = " and ".join(self._check.fields)
            words = words[0], f"Expected {expected[0]}, with {fields} as its attributes."
        elif role == "print":
            words = f"{name} did not print the board as it should.", "Expected the lines below."
            wanted = "\n".join(expected)
        printed = shown_print(printed).rstrip()
        return Miss(*words, calls=self._calls(steps), printed=printed, wanted=wanted)

    def _calls(self, steps: Steps) -> tuple[str, ...]:
        check = self._check
        thing = "stack" if check.kind == "stack" else "game"
        return tuple(
            f"{thing} = {check.name}()"
            if role == "new"
            else f"{thing}.{check.methods[role]}({'' if at is None else _move_text(check, at)})"
            for role, at in steps
        )


def _move_text(check: ClassCheck, square: int) -> str:
    row, col = divmod(square, 3)
    return f"{check.move}({row}, {col})" if check.move else f"{row}, {col}"
