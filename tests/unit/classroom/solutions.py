"""Load the model solutions, plant bugs in them, and grade them in real processes."""

from tests.interpreters import ROOT
from tests.unit.classroom.commands import BOTS, finish
from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.commands.process import start_process
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import grade
from ttt.classroom.student import Student

LESSON_SOLUTIONS = {"winner": "who_won", "first_bot": "centre_first", "bigger_game": "playouts"}


def solution(name, *edits):
    """Return a model solution with `edits`, which alternate an old text and its replacement."""
    path = ROOT / "examples/solutions" / f"{name.replace('-', '_')}.py"
    path = path if path.exists() else BOTS / f"{LESSON_SOLUTIONS.get(name, name)}.py"
    return edited(path.read_text("utf-8"), *edits)


def edited(text, *edits):
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in text
        text = text.replace(old, new)
    return text


def graded(assignment, code, **beside):
    """Grade `code` by a built-in assignment's name, or by TOML that lacks only a title."""
    is_named = assignment in (*BUILT_IN, DEFAULT)
    chosen = built_in(assignment) if is_named else read_assignment(f'title = "T"\n{assignment}')
    student = Student(StudentFile("ada", code, beside=beside), start_process)
    return finish(grade(student, chosen, lambda *_: None))


def misses(result):
    """Return the misses by criterion. If several parts share a criterion, prefix the part."""
    assert result.problem is None
    keys = [one.key for one in result.criteria]
    return {
        f"{one.part} {one.key}" if keys.count(one.key) > 1 else one.key: one.miss
        for one in result.criteria
        if one.miss
    }


def typed(miss):
    return [line for _, line in miss.transcript if line is not None]
