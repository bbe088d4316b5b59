"""A move, and the stack of moves that makes a game."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# A cell, counted from 0 at the top left.
Move = NamedTuple("Move", [("row", int), ("col", int)])
_EMPTY = "the move stack is empty"


class MoveStack:
    """Moves in the order they were played. Iteration starts from the oldest.

    >>> stack = MoveStack()
    >>> stack.push(Move(1, 1))
    >>> len(stack), stack[-1], stack.pop()
    (1, Move(row=1, col=1), Move(row=1, col=1))
    """

    def __init__(self, moves: "Iterable[Move]" = ()) -> None:
        self._moves = list(moves)

    def push(self, move: Move) -> None:
        """Put `move` on top."""
        self._moves.append(move)

    def pop(self) -> Move:
        """Remove and return the latest move. Raises IndexError when there is none."""
        if not self._moves:
            raise IndexError(_EMPTY)
        return self._moves.pop()

    def top(self) -> Move:
        """The latest move. Raises IndexError when there is none."""
        if not self._moves:
            raise IndexError(_EMPTY)
        return self._moves[-1]

    def __len__(self) -> int:
        return len(self._moves)

    def __getitem__(self, index: int) -> Move:
        return self._moves[index]

    def __iter__(self) -> "Iterator[Move]":
        return iter(self._moves)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MoveStack) and self._moves == other._moves

    def __repr__(self) -> str:
        return f"MoveStack({self._moves})"
