"""Grade a file by running an assignment's checks, and turn their findings into points."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from ttt.classroom import matching
from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in, criteria
from ttt.classroom.assignments.model import GAME_PART, STYLE_PART, Assignment, FunctionCheck, Points
from ttt.classroom.checks.console_game import check_game
from ttt.classroom.checks.functions import check_function
from ttt.classroom.checks.moves import check_moves
from ttt.classroom.checks.objects import check_class
from ttt.classroom.checks.results import CheckResult, LostGame, Miss
from ttt.classroom.checks.tester import Progress, Tester
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.files import StudentFile
from ttt.classroom.matching import OtherAssignment
from ttt.classroom.same_code import is_same_code
from ttt.classroom.student import Inspection, Student
from ttt.classroom.text import harmless, listed

UNTOUCHED = Miss("This is the starter, unchanged, so it earns nothing yet.")
_NOT_YET = Miss("These points count as soon as another criterion is met.", is_consequence=True)
_MOST_AT_ONCE = 4  # One referee cannot keep more runners busy.
_STYLE_ADVICE = {
    "no_globals": "Pass it to the function as an argument. A constant has its name in capitals.",
    "no_ttt": "This assignment is to be solved without it.",
    "input_in_main": "Read the line in main, and pass on what it says.",
}


@dataclass(frozen=True)
class Criterion:
    """A criterion is one thing that earns points. It earns all of them unless it has a `miss`."""

    part: str  # This is the name of a function or class, or GAME_PART or STYLE_PART.
    key: str
    out_of: int
    miss: Miss | None

    @property
    def title(self) -> str:
        return criteria.TITLES[self.key]

    @property
    def points(self) -> int:
        return 0 if self.miss else self.out_of

    @property
    def is_withheld(self) -> bool:
        """Say whether the file breaks no rule here, but has not yet done enough to earn points."""
        return self.miss in (_NOT_YET, UNTOUCHED)

    @property
    def cell(self) -> str:
        """Return the text for a class's table, where a 0 would read as a rule that was broken."""
        return "-" if self.is_withheld else str(self.points)


@dataclass
class Grade:
    """A grade holds one file's results. It has no criteria if a `problem` prevented grading."""

    name: str
    out_of: int
    problem: FaultError | None = None
    other: OtherAssignment | None = None  # The file seems to be meant for this assignment.
    criteria: list[Criterion] = field(default_factory=list)
    # Each function maps to the number of positions that it got right, and the total.
    counts: dict[str, tuple[int, int]] = field(default_factory=dict)
    lost: LostGame | None = None
    notes: list[str] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)  # These are the file's functions and classes.
    is_starter: bool = False
    has_failed: bool = False  # The code raised an error or hung in some case.

    @property
    def points(self) -> int:
        return sum(one.points for one in self.criteria)

    @property
    def has_run_cleanly(self) -> bool:
        """Say whether the code ran without errors or hangs, even if its answers were wrong."""
        return not (self.problem or self.has_failed)

    @property
    def is_perfect(self) -> bool:
        return not self.problem and self.points == self.out_of


def planned_criteria(assignment: Assignment) -> list[Criterion]:
    """Return every criterion to which the assignment gives points."""
    return [
        Criterion(part, key, out_of, None)
        for part, points in assignment.parts
        for key, out_of in points.items()
    ]


def is_starter(file: StudentFile, assignment: Assignment) -> bool:
    """Say whether the file is the assignment's starter code, unchanged.

    With the default assignment, the starter of any built-in assignment counts.
    """
    others = map(built_in, BUILT_IN) if assignment.name == DEFAULT else ()
    return any(is_same_code(file.text, one.starter) for one in (assignment, *others))


async def grade(student: Student, assignment: Assignment, progress: Progress) -> Grade:
    """Grade a student's file, and then end its runner.

    Random numbers are seeded, so a file gets the same grade each time.
    """
    try:
        return await _grade(Tester(student, assignment, progress))
    except FaultError as fault:
        return Grade(student.name, assignment.out_of, fault)
    finally:
        await student.close()


async def grade_side_by_side(
    students: Iterable[Student],
    assignment: Assignment,
    cores: int,
    progress: Callable[[int, str, int, int], None],
    on_grade: Callable[[int, Grade], None],
) -> None:
    """Grade several students at a time. Both callbacks get the student's index first."""
    waiting = enumerate(students)

    async def work() -> None:
        for number, student in waiting:
            on_grade(number, await grade(student, assignment, partial(progress, number)))

    try:
        async with asyncio.TaskGroup() as tasks:
            # A runner is idle while its answers are judged, so there is one more than the cores.
            for _ in range(min(cores + 1, _MOST_AT_ONCE)):
                tasks.create_task(work())
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


async def _grade(tester: Tester) -> Grade:
    student, assignment = tester.student, tester.assignment
    inspection = await student.inspect()
    other = matching.better_fit(assignment, inspection)
    has_its_names = bool(matching.names_defined(assignment, inspection))
    if other and not has_its_names and not (assignment.game and inspection.reads_input):
        return _meant_for(other, tester)
    found = await student.load(assignment.names) if assignment.names else {}
    result = await _run_checks(tester, inspection, found)
    result.defined = inspection.defined
    result.has_failed |= bool(assignment.names) and not found
    may_be_a_game = assignment.name == DEFAULT and inspection.reads_input and "choose" not in found
    if (
        may_be_a_game
        and not (other or result.points)
        and (len(inspection.defined) > 2 or not found)
    ):
        return _meant_for(matching.console_game(), tester)
    if not result.criteria:
        raise FaultError(Kind.ERROR, _missing(assignment.names, inspection).got)
    if other and not result.is_perfect:
        if await _does_better_in(other.assignment, tester, result):
            return _meant_for(other, tester)
        result.other = other if result.points < result.out_of / 2 else None
    return result


def _meant_for(other: OtherAssignment, tester: Tester) -> Grade:
    """Return a grade whose problem says that the file was written for another assignment."""
    problem = FaultError(Kind.ERROR, other.sentence)
    return Grade(tester.student.name, tester.assignment.out_of, problem, other)


async def _does_better_in(other: Assignment, tester: Tester, result: Grade) -> bool:
    """Say whether the file's winner function does at least as well in the `other` assignment.

    Two courses may use the same name for functions that get different kinds of board.
    """
    shared = [one for one in other.functions if one.job == "winner" and one.name in result.counts]
    if not shared or other.board == tester.assignment.board:
        return False
    checked = await check_function(Tester(tester.student, other, tester.progress), shared[0])
    return checked.count is not None and checked.count >= result.counts[shared[0].name]


async def _run_checks(tester: Tester, inspection: Inspection, found: Mapping[str, int]) -> Grade:
    assignment, result = tester.assignment, Grade(tester.student.name, 0, notes=tester.notes)
    for check in assignment.functions:
        if check.name in found:
            checked = await _check(tester, check, result)
            result.criteria += _criteria(check.name, check.points, checked, _passive(check))
        elif not check.is_optional:
            result.criteria += _all_missed(
                check.name, check.points, _missing([check.name], inspection)
            )
    for kind in assignment.classes:
        if absent := [name for name in (kind.name, kind.move) if name and name not in found]:
            result.criteria += _all_missed(kind.name, kind.points, _missing(absent[:1], inspection))
        else:
            checked = await check_class(tester, kind)
            result.criteria += _criteria(kind.name, kind.points, checked, criteria.STATE.passive)
    if game := assignment.game:
        checked = await check_game(tester, game)
        result.criteria += _criteria(GAME_PART, game.points, checked, criteria.GAME.passive)
    if result.criteria:
        passive = () if result.points else assignment.style
        result.criteria += _criteria(STYLE_PART, assignment.style, _style(inspection), passive)
    if is_starter(tester.student.file, assignment):
        result.criteria = [
            Criterion(
                one.part,
                one.key,
                one.out_of,
                UNTOUCHED if one.miss in (None, _NOT_YET) else one.miss,
            )
            for one in result.criteria
        ]
        result.notes.insert(0, UNTOUCHED.got)
        result.is_starter = True
    result.notes += [
        f"Line {line} gives the name {name} to something else, so the function cannot be called"
        " after that. Choose another name there. The function was tested as you defined it."
        for name, line in found.items()
        if line
    ]
    result.out_of, result.has_failed = sum(one.out_of for one in result.criteria), tester.has_failed
    return result


async def _check(tester: Tester, check: FunctionCheck, result: Grade) -> CheckResult:
    chooses = check.job in ("bot", "best_move")
    checked = await (check_moves if chooses else check_function)(tester, check)
    if checked.count and check.job in ("winner", "bot"):
        result.counts[check.name] = checked.count
    result.lost = result.lost or checked.lost
    return checked


def _passive(check: FunctionCheck) -> list[str]:
    """Return the function's criteria that can be met without doing any work.

    If a draw's answer is None or False, a function that returns nothing meets "draw" too.
    """
    is_draw_free = any(one is None or one is False for one in check.answers.get("draw", ()))
    return [*criteria.FUNCTION_JOBS[check.job].passive, *check.given, *["draw"] * is_draw_free]


def _criteria(
    part: str, points: Points, checked: CheckResult, passive: Collection[str]
) -> list[Criterion]:
    """Turn a check's result into criteria. The `passive` ones count only if another is met."""
    active = points.keys() - set(passive)
    has_begun = bool(active - checked.misses.keys()) or (not active and part != STYLE_PART)
    return [
        Criterion(part, key, out_of, checked.misses.get(key, None if has_begun else _NOT_YET))
        for key, out_of in points.items()
    ]


def _all_missed(part: str, points: Points, miss: Miss) -> list[Criterion]:
    return [Criterion(part, key, out_of, miss) for key, out_of in points.items()]


def _missing(names: list[str], inspection: Inspection) -> Miss:
    defined = f" It defines {listed(inspection.defined[:8], 'and')}." if inspection.defined else ""
    return Miss(harmless(f"The file has no {listed(names)}.{defined} Check spelling and capitals."))


def _style(inspection: Inspection) -> CheckResult:
    misses = {}
    for rule, (file, line, why) in inspection.breaches.items():
        why = harmless(f"Line {line} of {file}.py: {why}" if file else why)
        fault = FaultError(Kind.NONSENSE, why, 0 if file else line)
        misses[rule] = Miss(str(fault), _STYLE_ADVICE[rule], fault)
    return CheckResult(misses)
