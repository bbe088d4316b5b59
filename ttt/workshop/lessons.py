"""The lessons, as workshop/lessons.toml has them."""

import tomllib
from dataclasses import dataclass

from ttt.classroom.grading import Grade


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    rules: str
    text: str
    starter: str
    goal: int = 0

    def is_done(self, grade: Grade) -> bool:
        return any(
            f"def {function}(" in self.starter and score.right >= self.goal > 0
            for function, score in grade.scores.items()
        )


def read_lessons(toml: str) -> dict[str, Lesson]:
    """In order, by the name of each one's file."""
    return {fields["file"]: Lesson(**fields) for fields in tomllib.loads(toml)["lesson"]}
