"""Store a student's files, each with its assignment, its links and whether it is done."""

import hashlib

from ttt.classroom.assignments import BUILT_IN, DEFAULT, EXERCISES, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.files import StudentFile, file_with_text, with_imports
from ttt.classroom.link import CodeLink
from ttt.classroom.text import plain_name, unused_name
from ttt.workshop.storage import TextStorage

EXERCISE = "exercise/"  # The prefix lets a student have a file of their own called grid.
# These files are always there. Each holds its assignment's starter until that is edited.
BUILT_IN_FILES = {name: name for name in LESSONS} | {EXERCISE + name: name for name in EXERCISES}


class FileStore:
    def __init__(self, storage: TextStorage) -> None:
        self.storage = storage

    def own_names(self) -> list[str]:
        """Return the names of the files that are not built in."""
        return [name for name in self.storage.names("file") if name not in BUILT_IN_FILES]

    def names(self) -> list[str]:
        return [*BUILT_IN_FILES, *self.own_names()]

    def text(self, name: str) -> str:
        starter = self.assignment(name).starter if name in BUILT_IN_FILES else ""
        return self.storage.read(f"file:{name}", starter)

    def file(self, name: str, text: str | None = None) -> StudentFile:
        """Return a file with the files that it imports, checked as an uploaded file would be.

        Pass `text` to use that in place of the stored text.
        """
        text = self.text(name) if text is None else text
        return with_imports(file_with_text(name.removeprefix(EXERCISE), text), self._text_to_import)

    def save(self, name: str, text: str) -> None:
        self.storage.write(f"file:{name}", text)

    def add(self, file: StudentFile, assignment: Assignment) -> str:
        """Store a file, and return the name that it gets.

        Nothing is overwritten, and the same file is not added twice.
        """
        taken: list[str] = []
        names = self.names()
        while (name := unused_name(file.name, taken)) in names:
            if self.text(name) == file.text and self.assignment(name) == assignment:
                return name
            taken.append(name)
        self.save(name, file.text)
        self.set_assignment(name, assignment)
        return name

    def remove(self, name: str) -> None:
        for kind in ("file", "assignment", "links", "done"):
            self.storage.remove(f"{kind}:{name}")

    def start_again(self, name: str) -> str:
        """Go back to the starter. Keep the work as another file, and return that file's name."""
        assignment = self.assignment(name)
        work = StudentFile(f"{name.removeprefix(EXERCISE)}_before_reset", self.text(name))
        kept = self.add(work, assignment)
        self.save(name, assignment.starter)
        self.storage.remove(f"links:{name}")
        self.set_done(name, False)
        return kept

    def assignment(self, name: str) -> Assignment:
        stored = BUILT_IN_FILES.get(name) or self.storage.read(f"assignment:{name}", DEFAULT)
        try:
            return built_in(stored) if stored in (*BUILT_IN, DEFAULT) else read_assignment(stored)
        except AssignmentError:
            return built_in(DEFAULT)

    def set_assignment(self, name: str, assignment: Assignment) -> None:
        self.storage.write(f"assignment:{name}", assignment.name or assignment.source)
        self.set_done(name, False)

    def teachers_assignments(self) -> list[Assignment]:
        return [one for one in map(self.assignment, self.own_names()) if not one.name]

    def is_done(self, name: str) -> bool:
        return bool(self.storage.read(f"done:{name}"))

    def set_done(self, name: str, is_done: bool) -> None:
        if is_done:
            self.storage.write(f"done:{name}", "yes")
        else:
            self.storage.remove(f"done:{name}")

    def work_on(self, assignment: Assignment) -> str:
        """Return the name of the student's file for an assignment, and create it if need be.

        An assignment with the same title and starter as an earlier one counts as a correction, and
        replaces it.
        """
        name = self._file_for(assignment)
        if not name:
            file = StudentFile(plain_name(assignment.title), assignment.starter)
            name = self.add(file, assignment)
            self._note_opening(name, _identity(assignment))
        elif self.assignment(name) != assignment:
            self.set_assignment(name, assignment)
        return name

    def open_link(self, link: CodeLink) -> str:
        """Return the name of the file that a link leads to, and create it if need be.

        The link leads to the same file again after the student has edited it.
        """
        assignment = link.assignment or built_in(DEFAULT)
        if link.code is None:
            return self.work_on(assignment)
        identity = repr((assignment.name or assignment.source, link.file, link.author, link.code))
        if name := self._opened_from(identity):
            return name
        is_somebody_elses = link.author and self.storage.read("author").strip() not in (
            "",
            link.author,
        )
        # A link with code may be old, or a student's, so it never corrects an assignment.
        is_apart = is_somebody_elses or not link.assignment or self.other_version(assignment)
        name = "" if is_apart else self.work_on(assignment)
        if name and self.text(name) in (assignment.starter, link.code):
            self.save(name, link.code)
        else:
            name = self.add(StudentFile(link.name, link.code), assignment)
        self._note_opening(name, identity)
        return name

    def other_version(self, assignment: Assignment) -> str:
        """Return the name of the file that has another version of this assignment, or ""."""
        name = self._file_for(assignment)
        return name if name and self.assignment(name) != assignment else ""

    def _file_for(self, assignment: Assignment) -> str:
        """Return the name of the file that already belongs to this assignment, or ""."""
        if assignment.name:
            return assignment.name if assignment.name in LESSONS else EXERCISE + assignment.name
        return self._opened_from(_identity(assignment))

    def _text_to_import(self, module: str) -> str:
        return "" if module in BUILT_IN_FILES else self.text(module)

    def _opened_from(self, identity: str) -> str:
        digest, names = _digest(identity), self.storage.names("links")
        return next((name for name in names if digest in self.storage.read(f"links:{name}")), "")

    def _note_opening(self, name: str, identity: str) -> None:
        earlier = self.storage.read(f"links:{name}").split()
        self.storage.write(f"links:{name}", " ".join([*earlier, _digest(identity)]))


def _identity(assignment: Assignment) -> str:
    return assignment.name or repr((assignment.title, assignment.starter))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
