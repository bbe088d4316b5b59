"""Store the assignments that a teacher is writing, whether or not they are valid yet."""

import ast
from contextlib import suppress

from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.text import unused_name
from ttt.workshop.storage import TextStorage


class Drafts:
    def __init__(self, storage: TextStorage) -> None:
        self._storage = storage

    def texts(self) -> dict[str, str]:
        return {name: self._storage.read(f"draft:{name}") for name in self._storage.names("draft")}

    def valid(self) -> dict[str, Assignment]:
        found = {}
        for name, text in self.texts().items():
            with suppress(AssignmentError):
                found[name] = read_assignment(text)
        return found

    def add(self, name: str, text: str) -> str:
        """Store a draft, and return the name that it gets. The same text is not added twice."""
        texts = self.texts()
        same = [one for one in texts if texts[one] == text]
        name = same[0] if same else unused_name(name, texts)
        self.save(name, text)
        return name

    def save(self, name: str, text: str) -> None:
        self._storage.write(f"draft:{name}", text)

    def remove(self, name: str) -> None:
        self._storage.remove(f"draft:{name}")


def starter_warning(assignment: Assignment) -> str:
    """Return a warning if the starter is not valid Python, and otherwise an empty text.

    Such a starter is still allowed, since it may have gaps on purpose.
    """
    try:
        ast.parse(assignment.starter)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        advice = "Between ''' quotes, a backslash in it stays as it is."
        return f"But its starter is not valid Python: {error}. {advice}"
    return ""
