"""Describe the computer's levels. This is outside the engine, so that it loads without it."""

from ttt.rules.position import Rules

LEVELS = ("easy", "medium", "hard", "expert")
THINKING_SECONDS = 1.0


def level_meant(typed: str) -> str:
    """Return `typed` in lower case, with `unbeatable` turned into `expert`. It is not checked."""
    word = typed.strip().lower()
    return "expert" if word == "unbeatable" else word


def is_solved(rules: Rules) -> bool:
    """Say whether the engine knows the result of every move, and how many moves away it is."""
    return rules.name in ("classic", "infinite", "misere")


def is_unbeatable(rules: Rules) -> bool:
    """Say whether expert never loses with either mark. In infinite, X can force a win."""
    return rules.name in ("classic", "misere")
