"""This package reads assignments, which say what a student writes and how it earns points."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment

# A lesson's name is also the name of the student's saved file, so it must never change.
LESSONS = ("winner", "first_bot", "win_and_block", "minimax", "bigger_game")
EXERCISES = ("grid", "dashes", "compact", "squares", "cs50", "has-won", "victory-for", "gamestate")
BUILT_IN = (*LESSONS, *EXERCISES)
DEFAULT = "default"  # It grades a file for which no assignment is named.


@cache
def built_in(name: str) -> Assignment:
    """Return the built-in assignment called `name`, which is DEFAULT or one of BUILT_IN."""
    text = (Path(__file__).parent / "built_in" / f"{name}.toml").read_text("utf-8")
    return replace(read_assignment(text), name=name)


def built_in_name(typed: str) -> str:
    """Return the built-in name that a spelling such as "CS50" or "has_won" means, or else ""."""
    names = {name.replace("-", "_"): name for name in BUILT_IN}
    return names.get(typed.strip().lower().replace("-", "_"), "")
