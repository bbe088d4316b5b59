"""Keep a hidden layer of neurons in one long integer, and update it move by move (an NNUE).

A neuron is a sum of weights, one for each feature that the position has, so a move only adds
some and takes some away. The position's score is

    max(0, first neuron) - max(0, second) + max(0, third) - ...

A loop over neurons would be far too slow. A *vector* of neurons is therefore one integer, with some
bits for each neuron, and Python's own arithmetic does the loop. With three decimal digits for each,
the vectors (12, 3) and (30, 4) would be 3_012 and 4_030, and their sum would be 7_042.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def vector_of(weights: "Iterable[int]", bits: int) -> int:
    """Pack `weights` into one integer, with `bits` bits for each and the first weight lowest."""
    return sum([weight << bits * place for place, weight in enumerate(weights)])


def zero(count: int, bits: int) -> int:
    """Return the vector from which a sum of vectors starts.

    It has each neuron's top bit set, and that bit stays set unless the neuron goes below 0.
    """
    return vector_of([1 << bits - 1] * count, bits)


def scorer(count: int, bits: int) -> "Callable[[int], int]":
    """Return a function that scores a sum of vectors, ignoring bits above `count` neurons."""
    signs, top = zero(count, bits), bits - 1
    # As 11 does for decimal digits, this modulus adds the neurons up with alternating signs.
    modulus, half = (1 << bits) + 1, 1 << top

    def score(vector: int) -> int:
        positive = vector & signs
        return ((vector & positive - (positive >> top)) % modulus + half) % modulus - half

    return score
