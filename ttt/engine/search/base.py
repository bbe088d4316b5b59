"""Define what a game must offer to be searched, and the scale of its scores."""

import sys
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Protocol

    from ttt.engine.dice import Dice

    # This generator yields between steps, and returns a score.
    Scoring = Generator[None, None, int]
    # This generator yields between steps. It returns the first move and the score of a proved win,
    # or None if it finds no win.
    Proving = Generator[None, None, tuple[int, int] | None]

    class Guessing(Protocol):
        # This counts every score that was estimated. A search that does not raise it is exact.
        guesses: int

    class Search(Protocol):
        """A Search holds one position of a game, set up for searching.

        A cell is `row * cols + col`, and a score is from the mover's point of view.
        """

        # These are the moves worth searching, each with a score that needs no search. The scores
        # show an immediate win and a loss on the next move, so that seeing those never depends on
        # time.
        options: list[tuple[int, int]]
        # These are the other legal moves, and the score that they all have if it is proved.
        others: list[int]
        others_score: int | None

        @property
        def tree(self) -> Guessing: ...

        def prepare(self) -> Iterator[None]:
            """Set the position up, and fill in `options`, `others` and `others_score`."""

        def easy_move(self, dice: Dice) -> int:
            """Return the easy level's move, which is chosen without a search."""

        def prove_win(self, depth: int, floor: int) -> Proving:
            """Look for a win that scores above `floor`, more cheaply than a search to `depth`."""

        def value(self, cell: int, depth: int, alpha: int, beta: int) -> Scoring:
            """Return the score of a move, or a bound on it if that is outside alpha to beta."""


# An estimate is in log odds: a score of UNIT gives the mover odds of e to 1.
UNIT = 1000
# A game won with its move number `n` scores WON - n. Only proofs score beyond PROVED either way.
# All of these fit the 30 bits that MicroPython stores without allocating.
WON = 1 << 29
PROVED = WON - 1000
DEEPEST = 64

# No table has more entries than this. MicroPython walks them all at each garbage collection, and
# the page freezes meanwhile.
TABLE_SIZE = 1500 if sys.implementation.name == "micropython" else 60_000

# An effort says how deep a level searches, for how many steps (see `Request.pace`), and the most
# that is added at random to a move's score.
Effort = NamedTuple("Effort", [("depth", int), ("steps", int), ("noise", int)])
