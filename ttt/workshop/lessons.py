"""The lessons, as workshop/lessons.toml has them."""

import tomllib
from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    rules: str
    text: str
    starter: str


def read_lessons(toml: str) -> dict[str, Lesson]:
    """In order, by the name of each one's file."""
    return {fields["file"]: Lesson(**fields) for fields in tomllib.loads(toml)["lesson"]}
