"""Text from students, made fit to be shown."""

from collections.abc import Iterable

from ttt.rules.notation import is_printable

MAX_NAME = 60


def harmless(text: str) -> str:
    """`text` less whatever would steer a terminal or reorder the words around it."""
    plain = text.replace("\r\n", "\n")
    return "".join(
        char if is_printable(char) or char in "\n\t\u200c\u200d" else "?" for char in plain
    )


def plain_name(text: str) -> str:
    return harmless(" ".join(text.split())[:MAX_NAME]).strip() or "unnamed"


def unused_name(name: str, taken: Iterable[str]) -> str:
    """
    >>> unused_name("ada", ["ada", "ada (2)"])
    'ada (3)'
    """
    used, number, candidate = set(taken), 1, name
    while candidate in used:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
