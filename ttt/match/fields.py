"""Read stored JSON, with a default for an absent field and an error for a wrong one."""

import hashlib
import json
from typing import Any, TypeVar

from ttt.rules.notation import DIGITS, LETTERS

_Value = TypeVar("_Value")
_MAX_KEY = 16


class DamagedError(ValueError):
    """Stored data has a form that no release writes. The argument names the faulty field."""


def parse(text: str) -> dict[str, Any]:
    """Return the JSON object in `text`, or raise DamagedError."""
    try:
        fields = json.loads(text)
    except (ValueError, RuntimeError):  # Very deep nesting raises RuntimeError.
        raise DamagedError("JSON") from None
    if not isinstance(fields, dict):
        raise DamagedError("JSON")
    return fields


def field(fields: object, name: str, default: _Value) -> _Value:
    """Return a field, or `default`. Raises DamagedError if it has another type or is negative."""
    value = fields.get(name) if isinstance(fields, dict) else ()
    if value is None:
        return default
    require(type(value) is type(default) and not (isinstance(value, int) and value < 0), name)
    return value  # type: ignore[return-value]


def fill_in(target: object, fields: dict[str, Any]) -> None:
    """Replace each attribute of `target` with the field of that name, if it is of the same type."""
    for name, default in list(target.__dict__.items()):
        if type(fields.get(name)) is type(default):
            setattr(target, name, fields[name])


def require(condition: bool, name: str) -> None:
    """Raise DamagedError for the field `name` unless `condition` holds."""
    if not condition:
        raise DamagedError(name)


def plain_key(text: str) -> str:
    """Return the lower-case letters and digits that start `text`, up to the length of a key."""
    start = text[:_MAX_KEY]
    ends = [index for index, char in enumerate(start) if char not in LETTERS + DIGITS]
    return start[: ends[0]] if ends else start


def derived_key(*parts: str) -> str:
    """Hash `parts` into a key, which is the same on every device."""
    return hashlib.sha256("\n".join(parts).encode("utf-8", "replace")).digest()[:6].hex()
