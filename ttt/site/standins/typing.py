"""Give MicroPython the names from `typing` and `collections.abc` that the page needs to run.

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
# Importing `ttt` imports this module, so this line runs before any import of collections.abc.
sys.modules["collections.abc"] = sys.modules[__name__]


def TypeVar(name: str, bound: object = None) -> type:  # noqa: N802
    return object


def NamedTuple(name: str, fields: list[tuple[str, object]]) -> type:  # noqa: N802
    return namedtuple(name, [field for field, _ in fields])
