"""Clean up text that comes from students, and format names and lists for messages."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ttt.rules.notation import is_printable

CELL_MARK = "# Cell "  # This comment starts each cell when a notebook becomes one program.
MAX_NAME = 60
# A program prints such a code to set a colour, clear the screen or move the cursor.
TERMINAL_CODE = re.compile(r"(\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[c78]))")


def harmless(text: str) -> str:
    """Replace with "?" each character that could control a terminal or reorder other text."""
    plain = text.replace("\r\n", "\n")
    if plain.isascii() and plain.replace("\n", "").isprintable():
        return plain
    return "".join(
        char if is_printable(char) or char in "\n\t\u200c\u200d" else "?" for char in plain
    )


def printed_lines(text: str) -> list[str]:
    """Return output as lines to compare, without colours, trailing spaces or blank lines.

    >>> printed_lines("\\x1b[2J | | \\n\\n-----\\n")
    [' | |', '-----']
    """
    return [kept for line in TERMINAL_CODE.sub("", text).splitlines() if (kept := line.rstrip())]


def listed(items: Sequence[str], last_word: str = "or") -> str:
    """Join items as a sentence would list them.

    >>> listed(["a1", "b2", "c3"])
    'a1, b2 or c3'
    """
    *others, last = items
    return f"{', '.join(others)} {last_word} {last}" if others else last


def some_of(names: Sequence[str], most: int = 5) -> str:
    """List the first `most` names, and count the rest.

    >>> some_of(["a", "b"]), some_of(["a", "b", "c", "d"], 2)
    ('a and b', 'a, b and 2 more')
    """
    more = [f"{len(names) - most:,} more"] * (len(names) > most)
    return listed([*names[:most], *more], "and") if names else ""


@lru_cache(maxsize=256)
def spellings(name: str) -> tuple[str, ...]:
    """Return a name as it is given, in camelCase and in snake_case.

    >>> spellings("take_turn"), spellings("takeTurn")
    (('take_turn', 'takeTurn'), ('takeTurn', 'take_turn'))
    """
    camel = re.sub(r"(?<=[a-z0-9])_([a-z])", lambda found: found[1].upper(), name)
    snake = re.sub(r"(?<=[a-z0-9])([A-Z])", lambda found: "_" + found[1].lower(), name)
    return tuple(dict.fromkeys([name, camel, snake]))


def plain_name(text: str) -> str:
    """Return `text` as a short name on one line that is safe to show."""
    return harmless(" ".join(text.split())[:MAX_NAME]).strip() or "unnamed"


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return `name`, with a number after it if it is taken.

    >>> unused_name("ada", ["ada", "ada (2)"])
    'ada (3)'
    """
    used, number, candidate = set(taken), 1, name
    while candidate in used:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
