"""Score a grid position and order its moves, from the codes of its cells.

The weights are for pairs of threats on one cell, since two lines that cross make a fork. A code's
*worth* is what it adds to the neurons. A cell's *appeal* says how likely it is to be the best move.
"""

from typing import TYPE_CHECKING

from ttt.engine.grid.lines import DOUBLE_FOUR, FIVE, FOUR
from ttt.engine.grid.weights import BIASES, PAIRS, TEMPO
from ttt.engine.search.neurons import scorer, vector_of, zero

if TYPE_CHECKING:
    from collections.abc import Iterator

# These threats have weights. The weakest comes first.
WEIGHED = (0,) + tuple([5**digit for digit in range(8)])
# An appeal of this much multiplies the odds that a cell is the best move by e.
APPEAL_UNIT = 200
# The tables hold appeals above the bits of a cell's tag (see layout.py).
APPEAL_SHIFT = 15
# The search finds a five or a double four by itself. This sorts them first for the lower levels.
_WINNING_APPEAL = 3000

# A worth is two vectors in one: what a side adds to the neurons when it is to move, and when it is
# waiting.
_BITS = 20
_WAITING = _BITS * len(BIASES)
_START = zero(len(BIASES), _BITS) + vector_of(BIASES, _BITS)
_score = scorer(len(BIASES), _BITS)


class Tables:
    """The tables map a code to its worth, and to the cell's appeal for attack and for defence."""

    def __init__(self) -> None:
        self.worth: dict[int, int] = {}
        self.attack: dict[int, int] = {}
        self.defence: dict[int, int] = {}

    def fill(self) -> "Iterator[None]":
        weights = []
        for row in PAIRS:
            numbers = [int(word) for word in row.split()]
            weights.append((vector_of(numbers[2:], _BITS), numbers[0], numbers[1]))
            yield None
        threats = WEIGHED + (DOUBLE_FOUR, FIVE)
        for a in range(len(threats)):
            for b in range(a + 1):
                for c in range(b + 1):
                    for d in range(c + 1):
                        self._add([threats[a], threats[b], threats[c], threats[d]], weights)
                    yield None

    def _add(self, threats: list[int], weights: list[tuple[int, int, int]]) -> None:
        code = sum(threats)
        worth, attack, defence = map(sum, zip(*[weights[pair] for pair in pairs_of(threats)]))
        bonus = _WINNING_APPEAL * ((code >= DOUBLE_FOUR) + (code >= FIVE))
        self.worth[code] = worth
        self.attack[code] = attack + bonus << APPEAL_SHIFT
        self.defence[code] = defence + bonus // 2 << APPEAL_SHIFT


def pairs_of(threats: list[int]) -> list[int]:
    """Return the rows of PAIRS for a cell's four threats, which must come strongest first."""
    a, b, c, d = [WEIGHED.index(min(threat, FOUR)) for threat in threats]
    pairs = ((a, b), (a, c), (a, d), (b, c), (b, d), (c, d))
    return [high * (high + 1) // 2 + low for high, low in pairs]


def estimate(mover: int, waiting: int) -> int:
    """Return the mover's score, from each side's worth summed over the board."""
    return TEMPO + _score(_START + mover + (waiting >> _WAITING))
