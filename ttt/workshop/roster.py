"""A class's files, with their grades and their league. It lasts as long as the page."""

import re

from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade
from ttt.classroom.league import Played
from ttt.classroom.text import plain_name, unused_name
from ttt.workshop.link import read_link

MOST_FILES = 100
_LINK = re.compile(r"https?:(?:(?!https?://)\S)+|[\w./-]{0,200}#\w+=\S+")
_AROUND_A_NAME = " \"'<([:-–"


class Roster:
    def __init__(self) -> None:
        self.files: dict[str, StudentFile] = {}
        self.grades: dict[str, Grade] = {}
        self.players: list[str] = []  # Those of the latest league.
        self.games: list[Played] = []

    def add(self, file: StudentFile) -> bool:
        """False if that very file is there already. Raises ValueError if the class is full."""
        taken: list[str] = []
        while (name := unused_name(plain_name(file.name), taken)) in self.files:
            if (self.files[name].text, self.files[name].problem) == (file.text, file.problem):
                return False
            taken.append(name)
        if len(self.files) == MOST_FILES:
            raise ValueError(f"A class may have {MOST_FILES} files.")
        self.files[name] = StudentFile(name, file.text, file.problem)
        return True

    def add_links(self, pasted: str) -> list[tuple[str, str]]:
        """Adds what it can. Gives each line that has a problem, and the problem."""
        refused = []
        for line in filter(str.strip, pasted.splitlines()):
            try:
                self._add_line(line)
            except ValueError as error:
                refused.append((line, str(error)))
        return refused

    def remove(self, name: str) -> None:
        del self.files[name]
        self.grades.pop(name, None)

    def clear(self) -> None:
        self.files, self.grades, self.players, self.games = {}, {}, [], []

    def _add_line(self, line: str) -> None:
        found = list(_LINK.finditer(line))
        if not found:
            raise ValueError("It has no link.")
        # A row from a spreadsheet has the student's name in the cell before the link.
        cells = [
            cell.strip(_AROUND_A_NAME) for cell in re.split("[\t,;]", line[: found[0].start()])
        ]
        label = "".join([cell for cell in cells if cell][-1:]) if len(found) == 1 else ""
        problems = []
        for match in found:
            try:
                self._add_link(match[0], label)
            except ValueError as error:
                problems.append(error)
        if problems:
            raise problems[0]

    def _add_link(self, text: str, label: str) -> None:
        link = read_link(text)
        if link is None:
            raise ValueError("It carries no code. A student gets the link from Share.")
        self.add(StudentFile(link.author or label or link.name, link.code))
