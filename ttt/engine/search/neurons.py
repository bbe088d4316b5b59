"""A hidden layer of neurons, kept up to date move by move (an NNUE) in one long integer.

A neuron is a sum of weights, one for each feature that the position has, so a move only adds
some and takes some away. The position's score is

    max(0, first neuron) - max(0, second) + max(0, third) - ...

A loop over neurons would be far too slow. So a *vector* of them is one integer, with some bits for
each, and Python's own arithmetic does the loop. With three decimal digits for each, the vectors
(12, 3) and (30, 4) would be 3_012 and 4_030, and their sum 7_042.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def vector_of(weights: "Iterable[int]", bits: int) -> int:
    return sum([weight << bits * place for place, weight in enumerate(weights)])


def zero(count: int, bits: int) -> int:
    """What a sum of vectors starts from: each neuron's top bit, set until it goes below 0."""
    return vector_of([1 << bits - 1] * count, bits)


def scorer(count: int, bits: int) -> "Callable[[int], int]":
    """A function from a sum of vectors to its score. It ignores any higher bits."""
    signs, top = zero(count, bits), bits - 1
    # As 11 does for decimal digits, this modulus adds the neurons up with alternating signs.
    modulus, half = (1 << bits) + 1, 1 << top

    def score(vector: int) -> int:
        positive = vector & signs
        return ((vector & positive - (positive >> top)) % modulus + half) % modulus - half

    return score
