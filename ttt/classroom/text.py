"""Text from students, made fit to be shown."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ttt.rules.notation import is_printable

CELL_MARK = "# Cell "  # In the program that is made of a notebook, each cell starts so.
MAX_NAME = 60
# What a program prints to set a colour, clear the screen or move the cursor.
TERMINAL_CODE = re.compile(r"(\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[c78]))")


def harmless(text: str) -> str:
    """`text` less whatever would steer a terminal or reorder the words around it."""
    plain = text.replace("\r\n", "\n")
    if plain.isascii() and plain.replace("\n", "").isprintable():
        return plain
    return "".join(
        char if is_printable(char) or char in "\n\t\u200c\u200d" else "?" for char in plain
    )


def printed_lines(text: str) -> list[str]:
    """The lines that count when output is compared: no colours, trailing spaces or blank lines.

    >>> printed_lines("\\x1b[2J | | \\n\\n-----\\n")
    [' | |', '-----']
    """
    return [kept for line in TERMINAL_CODE.sub("", text).splitlines() if (kept := line.rstrip())]


def listed(items: Sequence[str], last_word: str = "or") -> str:
    """
    >>> listed(["a1", "b2", "c3"])
    'a1, b2 or c3'
    """
    *others, last = items
    return f"{', '.join(others)} {last_word} {last}" if others else last


def some_of(names: Sequence[str], most: int = 5) -> str:
    """
    >>> some_of(["a", "b"]), some_of(["a", "b", "c", "d"], 2)
    ('a and b', 'a, b and 2 more')
    """
    more = [f"{len(names) - most:,} more"] * (len(names) > most)
    return listed([*names[:most], *more], "and") if names else ""


@lru_cache(maxsize=256)
def spellings(name: str) -> tuple[str, ...]:
    """A name as it is given, in camelCase and in snake_case.

    >>> spellings("take_turn"), spellings("takeTurn")
    (('take_turn', 'takeTurn'), ('takeTurn', 'take_turn'))
    """
    camel = re.sub(r"(?<=[a-z0-9])_([a-z])", lambda found: found[1].upper(), name)
    snake = re.sub(r"(?<=[a-z0-9])([A-Z])", lambda found: "_" + found[1].lower(), name)
    return tuple(dict.fromkeys([name, camel, snake]))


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
