"""Reading stored JSON: defaults for what is absent, and an error for what is wrong."""

import hashlib
import json
from typing import Any, TypeVar

from ttt.rules.notation import DIGITS, LETTERS

_Value = TypeVar("_Value")
_MAX_KEY = 16


class DamagedError(ValueError):
    """Stored data is not what any release writes. Its argument is the field at fault."""


def parse(text: str) -> dict[str, Any]:
    """The object in `text`. Raises DamagedError."""
    try:
        fields = json.loads(text)
    except (ValueError, RuntimeError):  # RuntimeError: nested too deeply.
        raise DamagedError("JSON") from None
    if not isinstance(fields, dict):
        raise DamagedError("JSON")
    return fields


def field(fields: object, name: str, default: _Value) -> _Value:
    """Raises DamagedError unless the value is of the default's type, and not negative."""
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
    if not condition:
        raise DamagedError(name)


def plain_key(text: str) -> str:
    """The letters and digits that `text` starts with, as many as a key or a tag may have."""
    start = text[:_MAX_KEY]
    ends = [index for index, char in enumerate(start) if char not in LETTERS + DIGITS]
    return start[: ends[0]] if ends else start


def derived_key(*parts: str) -> str:
    """A key that is the same wherever it is worked out from `parts`."""
    return hashlib.sha256("\n".join(parts).encode("utf-8", "replace")).digest()[:6].hex()
