"""What a game must offer to be searched, and the scale of its scores."""

import sys
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Protocol

    from ttt.engine.dice import Dice

    # Yields between steps, and returns a score.
    Scoring = Generator[None, None, int]
    # Yields between steps, and returns the first move of a proved win and its score, or None.
    Proving = Generator[None, None, tuple[int, int] | None]

    class Guessing(Protocol):
        # Counts every score that was estimated. A search that adds none is exact.
        guesses: int

    class Search(Protocol):
        """One position. A cell is `row * cols + col`, and a score is the mover's."""

        # The moves worth searching, with scores at first sight. These show a win in hand and a
        # loss on the next move, so that neither depends on time.
        options: list[tuple[int, int]]
        # The other legal moves, and their score where it is proved.
        others: list[int]
        others_score: int | None

        @property
        def tree(self) -> Guessing: ...

        def prepare(self) -> Iterator[None]:
            """Set the position up, and fill in the above."""

        def impulse(self, dice: Dice) -> int:
            """A child's move."""

        def shortcut(self, depth: int, floor: int) -> Proving:
            """A win that scores above `floor`, by any means cheaper than a search to `depth`."""

        def value(self, cell: int, depth: int, alpha: int, beta: int) -> Scoring:
            """The score of a move, or a bound on it if that is outside alpha to beta."""


# An estimate is in log odds: a score of UNIT gives the mover odds of e to 1.
UNIT = 1000
# A game won with its move number `n` scores WON - n. Only proofs score beyond PROVED either way.
# All of these fit the 30 bits that MicroPython stores without allocating.
WON = 1 << 29
PROVED = WON - 1000
DEEPEST = 64

# The most entries in any one table. MicroPython walks them all at each collection of garbage,
# and the page stands still meanwhile.
TABLE_SIZE = 1500 if sys.implementation.name == "micropython" else 60_000

# How a level searches: how deep, for how many steps (see `Request.pace`), and by how much it may
# misjudge a move.
Effort = NamedTuple("Effort", [("depth", int), ("steps", int), ("blur", int)])
