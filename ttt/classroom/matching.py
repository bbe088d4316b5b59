"""Recognise a file that was written for another built-in assignment, by the names it defines."""

from dataclasses import dataclass

from ttt.classroom.assignments import EXERCISES, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.student import Inspection
from ttt.classroom.text import listed, spellings


@dataclass(frozen=True)
class OtherAssignment:
    """This record names the assignment that a file seems to be for, and says why."""

    assignment: Assignment
    sentence: str


def names_defined(assignment: Assignment, inspection: Inspection) -> list[str]:
    return [name for name in assignment.names if set(spellings(name)) & set(inspection.defined)]


def better_fit(assignment: Assignment, inspection: Inspection) -> OtherAssignment | None:
    """Return the built-in exercise that fits the file better than `assignment`, if there is one.

    The file must define two of that exercise's names that `assignment` lacks. One name is enough if
    the exercise asks for only one.
    """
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
    """Return the suggestion for a file that looks like a whole console game."""
    return OtherAssignment(
        built_in("squares"),
        "This looks like a whole console game. The assignment squares plays one whose moves are the"
        " numbers 1 to 9. For a row and a column there are grid, dashes and compact.",
    )
