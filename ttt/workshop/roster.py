"""A class's files, with their grades and their league. It lasts as long as the page."""

import re
from dataclasses import dataclass, field, replace

from ttt.classroom.assignments import DEFAULT, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.files import StudentFile, main_files, with_imports_among
from ttt.classroom.grading import Grade
from ttt.classroom.league import Played
from ttt.classroom.text import plain_name, unused_name
from ttt.workshop.link import read_link

MOST_FILES = 100
_LINK = re.compile(r"https?:(?:(?!https?://)[^\s,])+|[\w./-]{0,200}#\w+=[^\s,]+")
_AROUND_A_NAME = " \"'<>()[]:-–."


@dataclass
class Intake:
    """What has come of one drop or paste."""

    added: int = 0
    repeated: int = 0
    refused: list[tuple[str, str]] = field(default_factory=list)  # A line or a name, and why.
    rows: set[str] = field(default_factory=set)  # Those that its files have become, or matched.
    assignments: list[Assignment | None] = field(default_factory=list)  # One for each link.


class Roster:
    def __init__(self) -> None:
        self.assignment = built_in(DEFAULT)
        self.files: dict[str, StudentFile] = {}
        self.grades: dict[str, Grade] = {}
        self.players: list[str] = []  # Those of the latest league.
        self.games: list[Played] = []

    def set_assignment(self, assignment: Assignment) -> None:
        """Grades by another assignment would mislead, so they go."""
        if assignment != self.assignment:
            self.assignment, self.grades = assignment, {}

    def hand_ins(self) -> list[StudentFile]:
        """The files to grade. One that is only a part of another's program goes with that one."""
        files = list(self.files.values())
        return main_files(with_imports_among(files)) if self.assignment.has_several_files else files

    def add_files(self, files: list[StudentFile]) -> Intake:
        intake = Intake()
        for file in files:
            try:
                self._add(file, intake, is_signed=False)
            except ValueError as error:
                intake.refused.append((file.name, str(error)))
        return intake

    def add_links(self, pasted: str) -> Intake:
        intake = Intake()
        for line in _rows(pasted):
            links = _LINK.findall(line)
            label = _label(line) if len(links) == 1 else ""
            problems = [] if links else ["It has no link."]
            for text in links:
                try:
                    self._add_link(text, label, intake)
                except ValueError as error:
                    problems.append(str(error))
            intake.refused += [(line, why) for why in problems[:1]]
        return intake

    def remove(self, name: str) -> None:
        del self.files[name]
        self.grades.pop(name, None)

    def clear(self) -> None:
        self.files, self.grades, self.players, self.games = {}, {}, [], []

    def _add_link(self, text: str, label: str, intake: Intake) -> None:
        link = read_link(text)
        if link is None or link.code is None:
            raise ValueError("It carries no code. A student gets the link from Share.")
        intake.assignments.append(link.assignment)
        student = link.author or label
        self._add(StudentFile(student or link.name, link.code), intake, is_signed=bool(student))

    def _add(self, file: StudentFile, intake: Intake, is_signed: bool) -> None:
        """Nothing is added twice. But two alike in one intake may be two students', if unsigned."""
        taken: list[str] = []
        while (name := unused_name(plain_name(file.name), taken)) in self.files:
            is_alike = replace(file, name=name) == self.files[name]
            if is_alike and (is_signed or name not in intake.rows):
                intake.repeated += 1
                break
            taken.append(name)
        else:
            if len(self.files) == MOST_FILES:
                raise ValueError(f"A class may have {MOST_FILES} files.")
            self.files[name] = replace(file, name=name)
            intake.added += 1
        intake.rows.add(name)


def _rows(pasted: str) -> list[str]:
    """A name above its link joins it, but only if all are so: a guess could swap two grades."""
    lines = [line for line in pasted.splitlines() if line.strip()]
    names, links = lines[::2], lines[1::2]
    are_bare = all(_LINK.search(line) and not _label(line) for line in links)
    if len(names) == len(links) and are_bare and not any(map(_LINK.search, names)):
        return [f"{name}\t{link}" for name, link in zip(names, links)]
    return lines


def _label(line: str) -> str:
    """In a row from a spreadsheet, the cell before the link, or else the one after it."""
    before, after = (re.split("[\t,;]", part) for part in _LINK.split(line, maxsplit=1))
    cells = (cell.strip(_AROUND_A_NAME) for cell in [*reversed(before), *after])
    return next(filter(None, cells), "")
