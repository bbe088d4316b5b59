"""Read one table of an assignment's file, and refuse a wrong entry with its key and cause."""

import difflib
import keyword
from collections.abc import Sequence
from typing import Any, NoReturn, TypeVar

from ttt.classroom.text import harmless, listed

_Value = TypeVar("_Value")
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table",
    float: "a number with a point",
}
# In TOML, a key below a [table] belongs to that table, which surprises people.
_BEFORE_TABLES = ("title", "instructions", "starter", "style")
_MOST_CHARACTERS = 300


class AssignmentError(ValueError):
    """This error means that an assignment cannot be used. Its message names any wrong key."""


class Table:
    """A table gives checked access to one TOML table.

    `keys` are the keys that it may have, and `path` is its place in the file.
    """

    def __init__(self, values: dict[str, Any], keys: Sequence[str], path: str = "") -> None:
        self._values, self._path = values, path
        for key in values:
            if key not in keys:
                is_misplaced = path and key in _BEFORE_TABLES
                advice = "Move it above the first table." if is_misplaced else _advice(key, keys)
                self.refuse(key, f"There is no such key here. {advice}")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def given_keys(self) -> list[str]:
        return list(self._values)

    def refuse(self, key: str, cause: str) -> NoReturn:
        where = f"{self._path}.{key[:40]}".strip(".")
        raise AssignmentError(harmless(f"{where}: {cause}"[:_MOST_CHARACTERS]))

    def get(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        """Return a key's value, which must be of type `kind`. With no default, it is required."""
        if key not in self._values and default is None:
            self.refuse(key, f"This key is missing. It should be {_KINDS[kind]}.")
        value = self._values.get(key, default)
        if type(value) is not kind:
            self.refuse(key, f"It should be {_KINDS[kind]}, not {_kind_of(value)}.")
        return value

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.get(key, str, default)
        if value not in choices:
            self.refuse(key, f'"{value[:40]}" is not known. {_advice(value, choices)}')
        return value

    def python_name(self, key: str, default: str | None = None) -> str:
        name = self.get(key, str, default)
        if name != default and (not name.isidentifier() or keyword.iskeyword(name)):
            self.refuse(key, f'"{name[:40]}" is no Python name. Give the name alone.')
        return name

    def values(
        self, key: str, kinds: tuple[type, ...], default: Sequence[Any] = (), count: int = 0
    ) -> tuple[Any, ...]:
        """Return a key's list of values. A single value counts as a list of one.

        Unless `count` is 0, the list must have that length.
        """
        given = self._values.get(key, list(default))
        items = given if isinstance(given, list) else [given]
        for item in items:
            if type(item) not in kinds:
                wanted = listed([_KINDS[kind] for kind in kinds])
                self.refuse(key, f"It should hold {wanted}, not {_kind_of(item)}.")
        if count and len(items) != count:
            self.refuse(key, f"It should list {count} values, not {len(items)}.")
        return tuple(items)

    def table(self, key: str, keys: Sequence[str]) -> "Table":
        return Table(self.get(key, dict, {}), keys, f"{self._path}.{key}".strip("."))

    def tables(self, key: str, keys: Sequence[str]) -> list["Table"]:
        found = self.values(key, (dict,))
        return [Table(one, keys, f"{key} {number}") for number, one in enumerate(found, 1)]


def _kind_of(value: object) -> str:
    return _KINDS.get(type(value), "a date or a time")


def _advice(word: str, choices: Sequence[str]) -> str:
    if close := difflib.get_close_matches(word[:40].lower(), choices, 1, 0.7):
        return f"Did you mean {close[0]}?"
    return f"Use {listed(choices)}."
