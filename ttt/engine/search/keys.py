"""Keys for the transposition table. A position's is the sum of those of its marks."""

from typing import TYPE_CHECKING

from ttt.engine.dice import Dice

if TYPE_CHECKING:
    from collections.abc import Iterator

_HASH_BITS = 30
# This leaves room for the sum of a full board's hashes.
_FIRST_OWN_BIT = 40


def add_keys(keys: tuple[list[int], ...], cells: int) -> "Iterator[None]":
    """Fill in the key of a mark by side and cell, continuing any abandoned call.

    A position's key in the transposition table is the sum of the keys of its marks. Each of those
    has a bit of its own, so no two positions share a key and no collision can cause a false proof.
    The lower bits hold a random (Zobrist) number, because MicroPython hashes only the low bits.
    """
    for cell in range(len(keys[0]), cells):
        zobrist = Dice(cell).below(1 << 2 * _HASH_BITS)
        for side, number in enumerate(divmod(zobrist, 1 << _HASH_BITS)):
            keys[side].append(1 << _FIRST_OWN_BIT + 2 * cell + side | number)
        if not cell % 4:
            yield None
