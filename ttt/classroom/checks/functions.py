"""Check a function for which every call has one right outcome."""

from collections.abc import Sequence
from functools import lru_cache

from ttt.classroom import limits
from ttt.classroom.assignments.model import Assignment, FunctionCheck
from ttt.classroom.board_format import BoardFormat
from ttt.classroom.checks.questions import QUESTIONS, Question, shown_answers
from ttt.classroom.checks.results import NOT_REACHED, CheckResult, Miss, all_printed, shown_print
from ttt.classroom.checks.tester import Returned, Tester
from ttt.classroom.student import Json, Reply
from ttt.classroom.text import printed_lines
from ttt.rules.marks import EMPTY

# A function that guesses finds wins on more than this share of the unfinished boards that have
# five marks or more.
_MOST_FALSE_WINS = 0.4


async def check_function(tester: Tester, check: FunctionCheck) -> CheckResult:
    reads = QUESTIONS[check.job][0]
    questions, criteria = _questions(tester.assignment, tester.assignment.functions.index(check))
    seconds = [limits.ANSWER_SECONDS] * len(questions)
    replies = await tester.call(check, reads, [one.case for one in questions], seconds)
    checked, right = CheckResult(), 0
    met: set[str] = set()
    excused: dict[str, Miss] = {}
    for question, keys, reply in zip(questions, criteria, replies):
        if _is_right(question, reply):
            right += 1
            met |= keys
            continue
        tester.note_fault(reply)
        # A line that is never found is one mistake, and is not counted again on the ninth move.
        is_known = question.criterion == "ninth_move" and question.lines & checked.misses.keys()
        misses = excused if is_known else checked.misses
        for criterion in keys - misses.keys():
            misses[criterion] = _miss(check, tester.assignment.board, question, reply)
    unasked = {key for keys in criteria[len(replies) :] for key in keys}
    for criterion in (check.points.keys() - met | unasked) - checked.misses.keys():
        checked.misses[criterion] = excused.get(criterion, NOT_REACHED)
    if check.job in ("winner", "has_won") and (why := _sign_of_guessing(check, questions, replies)):
        miss = Miss(f"{check.name} {why}, so it earns nothing yet.", is_consequence=True)
        checked.misses = dict.fromkeys(check.points, miss) | checked.misses
    checked.count = (right, len(questions))
    return checked


def call_text(check: FunctionCheck, board: BoardFormat, case: Json) -> str:
    """Return the call as a line of Python, which the student can paste into their file."""

    def argument(name: str) -> object:
        if name in ("row", "col"):
            return case["move"][name == "col"]
        if name == "board":
            return board.build(case[name])
        return board.mark(case[name]) if name == "mark" else case[name]

    return f"{check.name}({', '.join(repr(argument(name)) for name in check.arguments)})"


@lru_cache(maxsize=16)
def _questions(assignment: Assignment, number: int) -> tuple[list[Question], list[set[str]]]:
    """Return a function's questions, and the criteria that each tests, for all students alike."""
    check, questions, criteria = assignment.functions[number], [], []
    for one in QUESTIONS[check.job][1](check, assignment):
        keys = check.points.keys() & ((one.criterion, "wins") if one.lines else (one.criterion,))
        # Games that go on are always asked about, since they show a function that only guesses.
        if keys or one.criterion == "ongoing":
            questions.append(one)
            criteria.append(keys)
    return questions, criteria


def _sign_of_guessing(
    check: FunctionCheck, questions: Sequence[Question], replies: Sequence[Reply]
) -> str:
    """Return words that say how the function seems to guess, or "" if it does not.

    A function that nearly always says "won" is right about every win, without finding any.
    """
    answers = [Returned(reply.answer) for reply in replies]
    if answers and all(answer.shown == answers[0].shown for answer in answers):
        return "gives the same answer for every board"
    wins = [*check.answers["x"], *check.answers["o"]] if check.answers else [True]
    false_wins = [
        not reply.fault and answer.is_one_of(wins) and not _is_right(question, reply)
        for question, reply, answer in zip(questions, replies, answers)
        if question.criterion == "ongoing" and question.case["board"].count(EMPTY) < 5
    ]
    is_guessing = sum(false_wins) > len(false_wins) * _MOST_FALSE_WINS
    return "finds a win on many boards that have none" if is_guessing else ""


def _is_right(question: Question, reply: Reply) -> bool:
    if reply.fault or question.raises is not None:
        raised = reply.fault.raised if reply.fault else ""
        return bool(raised) and question.raises in ("", raised)
    got = Returned(reply.answer)
    return (
        (question.answers is None or got.is_one_of(question.answers))
        and (question.squares is None or _are_same(got.value, question.squares))
        and question.returns_board in (None, got.value)
        and question.leaves_board in (None, got.board)
        and (question.prints is None or printed_lines("".join(reply.printed)) == question.prints)
        and (got.is_set or not question.must_be_set)
    )


def _are_same(value: object, squares: list[int]) -> bool:
    return isinstance(value, list) and sorted(value, key=str) == squares


def _miss(check: FunctionCheck, board: BoardFormat, question: Question, reply: Reply) -> Miss:
    typed = question.case.get("typed")
    return Miss(
        str(reply.fault)
        if reply.fault
        else _got(check.name, board, question, Returned(reply.answer)),
        _expected(board, question) + f", since {question.why}" * bool(question.why) + ".",
        reply.fault,
        question.case.get("board", ""),
        calls=(call_text(check, board, question.case),),
        transcript=tuple(zip(map(shown_print, reply.printed), [*typed, None])) if typed else (),
        printed="" if typed else all_printed(reply),
        wanted="\n".join(question.prints or []),
    )


def _got(name: str, board: BoardFormat, question: Question, got: Returned) -> str:
    if question.prints:
        return f"{name} did not print the board as it should."
    cells, shown = question.returns_board, got.shown
    if question.leaves_board and got.board is None:
        cells, shown = question.leaves_board, got.shown_board
    if cells and repr(board.build(cells)) == shown:  # It only looks right.
        return f"{name} made the three rows one and the same list, so a mark would land in each."
    told = [f"returned {got.shown}"] * (not question.leaves_board or bool(question.answers))
    told += [f"left the board as {got.shown_board}"] * bool(question.leaves_board)
    return f"{name} {' and '.join(told)}."


def _expected(board: BoardFormat, question: Question) -> str:
    if question.raises is not None:
        return f"Expected it to raise {question.raises or 'an exception'}"
    if question.squares:
        return f"Expected {', '.join(repr(board.places[square]) for square in question.squares)}"
    if question.returns_board:
        return f"Expected {board.build(question.returns_board)!r}"
    wanted = [shown_answers(question.answers)] if question.answers else []
    if question.leaves_board:
        wanted.append(f"the same board to hold {board.build(question.leaves_board)!r}")
    other = "a set" if question.must_be_set else "the lines below"
    return f"Expected {', and '.join(wanted) or other}"
