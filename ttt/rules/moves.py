"""Define a move, and the stack of moves that records a game."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# A move names a cell. Rows and columns count from 0, so Move(0, 0) is the top left.
# This form of NamedTuple also works on MicroPython, which ignores a class's annotations.
Move = NamedTuple("Move", [("row", int), ("col", int)])
_EMPTY = "the move stack is empty"


class MoveStack:
    """A move stack holds moves in the order of play, with the latest on top.

    Indexing and iteration start from the oldest move.

    >>> stack = MoveStack()
    >>> stack.push(Move(1, 1))
    >>> len(stack), stack[-1], stack.pop()
    (1, Move(row=1, col=1), Move(row=1, col=1))
    """

    def __init__(self, moves: "Iterable[Move]" = ()) -> None:
        self._moves = list(moves)

    def push(self, move: Move) -> None:
        """Put `move` on top of the stack."""
        self._moves.append(move)

    def pop(self) -> Move:
        """Remove and return the latest move. Raises IndexError if the stack is empty."""
        if not self._moves:
            raise IndexError(_EMPTY)
        return self._moves.pop()

    def top(self) -> Move:
        """Return the latest move without removing it. Raises IndexError if the stack is empty."""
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
