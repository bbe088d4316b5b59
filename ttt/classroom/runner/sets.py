"""Give students' code sets that iterate in the same order everywhere.

Python's own order depends on the size of a machine word, which is smaller in a browser. A bot that
takes the first item of a set would play one move in the page and another from the command.
"""

from collections.abc import Callable, Iterator
from typing import Any

_MAKING_SETS = (
    *("copy", "difference", "intersection", "symmetric_difference", "union"),
    *(f"__{side}{name}__" for name in ("and", "or", "sub", "xor") for side in ("", "r")),
)


class _AnySet(type):
    """This metaclass makes a student's `isinstance(found, set)` true for plain sets too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return (
            isinstance(instance, set) if cls is SortedSet else super().__instancecheck__(instance)
        )


class SortedSet(set[Any], metaclass=_AnySet):
    """This set iterates in sorted order. It replaces `set`, and braces, in a student's code.

    >>> SortedSet("cab") - {"b"}
    {'a', 'c'}
    """

    def __iter__(self) -> Iterator[Any]:
        try:
            items = sorted(set.__iter__(self))
        except TypeError:
            items = sorted(set.__iter__(self), key=repr)
        for item in items:
            yield item
            if len(self) != len(items):  # Python's own set would not let this bug pass.
                raise RuntimeError("Set changed size during iteration")

    def pop(self) -> Any:
        if not self:
            return super().pop()
        first = next(iter(self))
        self.remove(first)
        return first

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"


def _keeping_order(name: str) -> Callable[..., Any]:
    def method(self: SortedSet, *others: Any) -> Any:
        made = getattr(set, name)(self, *others)
        return made if made is NotImplemented else SortedSet(made)

    return method


for _name in _MAKING_SETS:
    setattr(SortedSet, _name, _keeping_order(_name))
SortedSet.__name__ = SortedSet.__qualname__ = "set"  # Error messages show the name.
