"""The little of `typing` and `collections.abc` that the page needs at run time, for MicroPython.

MicroPython never evaluates annotations, so a name that is used only in them needs no meaning.
"""

import sys
from collections import namedtuple

TYPE_CHECKING = False
Any = object
Protocol = object


class _Generic:
    def __getitem__(self, arguments: object) -> type:
        return object


Awaitable = Callable = Coroutine = Generator = Iterator = Sequence = _Generic()
# Importing `ttt` imports this module, so it is here before anything asks for the other.
sys.modules["collections.abc"] = sys.modules[__name__]


def TypeVar(name: str, bound: object = None) -> type:  # noqa: N802
    return object


def NamedTuple(name: str, fields: list[tuple[str, object]]) -> type:  # noqa: N802
    return namedtuple(name, [field for field, _ in fields])
