"""Keys for the transposition table. A position's is the sum of those of its marks."""

from typing import TYPE_CHECKING

from ttt.engine.dice import Dice

if TYPE_CHECKING:
    from collections.abc import Iterator

_HASH_BITS = 30
# Room for the sum of a full board's hashes.
_FIRST_OWN_BIT = 40


def add_keys(keys: tuple[list[int], ...], cells: int) -> "Iterator[None]":
    """Fills in one by side and by cell, from where a dropped request left off.

    Each has a bit of its own, so no two positions share a key and none can forge a proof. Below
    that is a Zobrist number, because MicroPython hashes only the low bits.
    """
    for cell in range(len(keys[0]), cells):
        zobrist = Dice(cell).below(1 << 2 * _HASH_BITS)
        for side, number in enumerate(divmod(zobrist, 1 << _HASH_BITS)):
            keys[side].append(1 << _FIRST_OWN_BIT + 2 * cell + side | number)
        if not cell % 4:
            yield None
