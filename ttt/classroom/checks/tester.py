"""Put a check's cases to a student's code, report progress, and give up at the limits."""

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

# This callback gets the name of the test, the number of cases done, and the total.
Progress = Callable[[str, int, int], None]
_SECONDS_APART = 0.02  # Thousands of answers come in a second, so progress is noted less often.


class Returned:
    """This object reads the runner's description of what a call returned.

    `board` is the board argument after the call, or None if that is not a valid board. A forged
    answer of any form merely counts as wrong.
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
        """Say whether the value is among `answers`. True and False match by truth value."""
        return any(
            one is self.is_true if isinstance(one, bool) else one == self.value for one in answers
        )


class Tester:
    """A tester runs the cases of one assignment on one student's code, and collects notes."""

    def __init__(self, student: Student, assignment: Assignment, progress: Progress) -> None:
        self.student, self.assignment, self.progress = student, assignment, progress
        self.notes: list[str] = []
        self.has_failed = False  # The code raised an error or hung in some case.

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
        """Return the replies to `cases`, or fewer if the test is given up.

        It is given up when the code has been ended `runaways_left` times, or has used its time.
        `what` names the code in messages. `task`, if given, names the test in the progress report.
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
