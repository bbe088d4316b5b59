"""What is played, against whom, and on which side."""

from typing import NamedTuple

from ttt.levels import LEVELS
from ttt.rules.catalog import rules_named
from ttt.rules.marks import O, X
from ttt.rules.notation import quoted

HUMAN = "human"
LINK = "link"
OPPONENTS = (HUMAN, LINK) + LEVELS

# With two players at one screen, `you` is the mark of player 1.
Setup = NamedTuple("Setup", [("rules", str), ("opponent", str), ("you", str)])


def make_setup(rules: str = "classic", opponent: str = HUMAN, you: str = X) -> Setup:
    """A checked Setup. Raises ValueError, naming the value that is wrong."""
    name = rules_named(rules).name
    if opponent not in OPPONENTS:
        choices = ", ".join(OPPONENTS)
        raise ValueError(f"There is no opponent called {quoted(opponent)}. Choose from {choices}.")
    if you not in (X, O):
        raise ValueError(f"A side is X or O, not {quoted(you)}.")
    return Setup(name, opponent, you)


def opponent_meant(typed: str) -> str:
    """The page shows expert as Unbeatable, so people ask for that."""
    return "expert" if typed.lower() == "unbeatable" else typed.lower()
