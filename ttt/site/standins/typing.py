"""The little of `typing` that the page's modules need at run time, for MicroPython.

MicroPython never evaluates annotations, so a name that is used only in them needs no meaning.
"""

from collections import namedtuple

TYPE_CHECKING = False
Any = object
Protocol = object


def TypeVar(name: str) -> type:  # noqa: N802
    return object


def NamedTuple(name: str, fields: list[tuple[str, object]]) -> type:  # noqa: N802
    return namedtuple(name, [field for field, _ in fields])
