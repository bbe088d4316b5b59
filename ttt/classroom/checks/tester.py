"""Puts a check's cases to a student's code, with progress, and knows when to give up."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from ttt.classroom import limits
from ttt.classroom.assignments.model import Assignment, FunctionCheck
from ttt.classroom.faults import Kind
from ttt.classroom.student import Json, Reply, Student
from ttt.classroom.text import harmless
from ttt.classroom.time_limit import TimeLimit

# Called with what is being tested, the cases done, and how many there are.
Progress = Callable[[str, int, int], None]
_SECONDS_APART = 0.02  # Thousands of answers come in a second, so progress is noted less often.


class Returned:
    """What a call has returned. `board` is its argument afterwards, or None if that is no board.

    A forged answer of any form is merely a wrong one.
    """

    def __init__(self, answer: object) -> None:
        self._answer = answer if isinstance(answer, dict) else {}
        self.value: Any = self._answer.get("value", [])
        self.board: Any = self._answer.get("board")

    @property
    def is_true(self) -> bool:
        return bool(self._answer.get("is_true"))

    @property
    def is_set(self) -> bool:
        return bool(self._answer.get("is_set"))

    @property
    def shown(self) -> str:
        return harmless(str(self._answer.get("shown"))[:300])

    @property
    def shown_board(self) -> str:
        return harmless(str(self._answer.get("shown_board"))[:300])

    def is_one_of(self, answers: Sequence[Any]) -> bool:
        """An answer of True stands for any true value, and False for any false one."""
        return any(
            one is self.is_true if isinstance(one, bool) else one == self.value for one in answers
        )


class Tester:
    def __init__(self, student: Student, assignment: Assignment, progress: Progress) -> None:
        self.student, self.assignment, self.progress = student, assignment, progress
        self.notes: list[str] = []
        self.has_failed = False  # Somewhere the code did worse than give a wrong answer.

    async def call(
        self, check: FunctionCheck, reads: str, cases: Sequence[Json], seconds: Sequence[float]
    ) -> list[Reply]:
        board = asdict(self.assignment.board)
        request = {"call": check.name, "arguments": check.arguments, "reads": reads, "board": board}
        replies = await self.ask(check.name, request, cases, seconds, limits.MOST_RUNAWAYS)
        if sum(reply.is_runaway for reply in replies) == limits.MOST_RUNAWAYS:
            self._give_up(
                f"{check.name} had to be ended {limits.MOST_RUNAWAYS} times", replies, cases
            )
        return replies

    async def ask(
        self,
        what: str,
        request: Json,
        cases: Sequence[Json],
        seconds: Sequence[float],
        runaways_left: int = 1,
        task: str = "",
    ) -> list[Reply]:
        """Stop early if the code has had to be ended `runaways_left` times, or has used its time.

        `what` is the code that is asked, and `task` says more for the progress.
        """
        replies: list[Reply] = []
        limit, then = TimeLimit(limits.GRADING_SECONDS), time.monotonic()
        self.progress(task or what, 0, len(cases))
        async for reply in self.student.ask(what, request, cases, seconds):
            replies.append(reply)
            if not reply.fault and time.monotonic() - then < min(_SECONDS_APART, limit.step):
                continue
            # No answer counts for much more than its own limit, in case the machine has slept.
            limit.spend(min(time.monotonic() - then, 5 * seconds[len(replies) - 1]))
            then, runaways_left = time.monotonic(), runaways_left - reply.is_runaway
            self.progress(task or what, len(replies), len(cases))
            if not runaways_left or limit.is_over:
                await self.student.close()
                break
        if limit.is_over:
            self._give_up(
                f"{what} had used its {limits.GRADING_SECONDS / 60:g} minutes", replies, cases
            )
        return replies

    def note_fault(self, reply: Reply) -> None:
        self.has_failed |= reply.fault is not None and reply.fault.kind is not Kind.NONSENSE

    def _give_up(self, why: str, replies: Sequence[Reply], cases: Sequence[Json]) -> None:
        if left := len(cases) - len(replies):
            self.notes.append(f"{why}, so the other {left:,} cases count as wrong.")
            self.has_failed = True
