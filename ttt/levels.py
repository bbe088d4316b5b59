"""What is known of the computer without loading the engine."""

from ttt.rules.position import Rules

LEVELS = ("easy", "medium", "hard", "expert")
THINKING_SECONDS = 1.0


def level_meant(typed: str) -> str:
    """People also ask for expert as `unbeatable`. Any other word passes."""
    word = typed.strip().lower()
    return "expert" if word == "unbeatable" else word


def is_solved(rules: Rules) -> bool:
    """Whether the engine knows every move's result, and exactly how far off it is."""
    return rules.name in ("classic", "infinite", "misere")


def is_unbeatable(rules: Rules) -> bool:
    """Whether expert never loses, with either mark. In infinite, X can force a win."""
    return rules.name in ("classic", "misere")
