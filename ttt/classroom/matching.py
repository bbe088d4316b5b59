"""Which built-in assignment a file was written for, as far as its names show that plainly."""

from dataclasses import dataclass

from ttt.classroom.assignments import EXERCISES, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.student import Inspection
from ttt.classroom.text import listed, spellings


@dataclass(frozen=True)
class OtherAssignment:
    assignment: Assignment
    sentence: str


def names_defined(assignment: Assignment, inspection: Inspection) -> list[str]:
    return [name for name in assignment.names if set(spellings(name)) & set(inspection.defined)]


def better_fit(assignment: Assignment, inspection: Inspection) -> OtherAssignment | None:
    """One name is enough only for an assignment that asks for just one."""
    own = names_defined(assignment, inspection)
    if any(check.job == "bot" and check.name in own for check in assignment.functions):
        return None
    other = max(map(built_in, EXERCISES), key=lambda one: len(names_defined(one, inspection)))
    found = names_defined(other, inspection)
    telling = [name for name in found if name not in own]
    if len(found) <= len(own) or len(telling) < min(2, len(other.names)):
        return None
    why = f"since it defines {listed(telling, 'and')}"
    return OtherAssignment(other, f"This looks like a file for the assignment {other.name}, {why}.")


def console_game() -> OtherAssignment:
    return OtherAssignment(
        built_in("squares"),
        "This looks like a whole console game. The assignment squares plays one whose moves are the"
        " numbers 1 to 9. For a row and a column there are grid, dashes and compact.",
    )
