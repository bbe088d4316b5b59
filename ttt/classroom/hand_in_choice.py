"""Decide which of a student's hand-ins counts."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ttt.classroom.assignments.model import Assignment
from ttt.classroom.files import StudentFile, imported_texts, starts_a_game
from ttt.classroom.grading import is_starter
from ttt.classroom.hand_ins.model import HandIn
from ttt.classroom.roster import Row
from ttt.classroom.text import spellings

_DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+)")
_SPARE = re.compile(r"(?i)(?<![a-z])(tests?|old|backup|draft|readme|notes?)(?![a-z])")


def candidates(row: Row, assignment: Assignment) -> list[HandIn]:
    """Return a row's hand-ins, except those that are only parts of another hand-in."""
    imported = imported_texts(one.file for one in row.hand_ins)
    return [
        one
        for one in row.hand_ins
        if one.file.text not in imported or is_whole(one.file, assignment)
    ] or list(row.hand_ins)


def counted(hand_ins: Sequence[HandIn], choice: str, assignment: Assignment) -> HandIn:
    """Return the teacher's `choice`, or else the latest hand-in that looks most like the work."""
    imported = imported_texts(one.file for one in hand_ins)

    def rank(one: HandIn) -> tuple[bool, ...]:
        return (
            one.key == choice,
            not one.problem,
            not is_starter(one.file, assignment),
            not _SPARE.search(one.source),
            is_whole(one.file, assignment),
            _has_a_name(one.file.text, assignment),
            one.file.text not in imported,
        )

    return max(reversed(hand_ins), key=rank) if len(hand_ins) > 1 else hand_ins[0]


def is_whole(file: StudentFile, assignment: Assignment) -> bool:
    """Say whether the file looks like a complete answer to the assignment."""
    return starts_a_game(file) if assignment.game else _has_a_name(file.text, assignment)


def _has_a_name(text: str, assignment: Assignment) -> bool:
    """Say whether the code defines a function or class that the assignment asks for."""
    return any(not _defined(text).isdisjoint(spellings(name)) for name in assignment.names)


@lru_cache(maxsize=1024)
def _defined(text: str) -> frozenset[str]:
    return frozenset(_DEFINITION.findall(text))
