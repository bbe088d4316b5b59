"""What a game must offer to be searched, and the scale of its scores."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Protocol

    from ttt.engine.dice import Dice

    # Yields between steps, and returns a score.
    Scoring = Generator[None, None, int]

    class Search(Protocol):
        """One position. A cell is `row * cols + col`, and a score is the mover's."""

        # Counts every score that was estimated. A search that adds none is exact.
        guesses: int
        # The score at which the mover is thought to have odds of e to 1.
        unit: int
        # The moves worth searching, with scores at first sight. These show a win in hand and a
        # loss on the next move, so that neither depends on time.
        options: list[tuple[int, int]]
        # The other legal moves, and their score where it is proved.
        others: list[int]
        others_score: int | None

        def prepare(self) -> Iterator[None]:
            """Set the position up, and fill in the above."""

        def impulse(self, dice: Dice) -> int:
            """A child's move."""

        def shortcut(self) -> Generator[None, None, tuple[int, int] | None]:
            """A proved win and its score, by any means quicker than searching every move."""

        def value(self, cell: int, depth: int, alpha: int, beta: int) -> Scoring:
            """The score of a move, or a bound on it if that is outside alpha to beta.

            It must work after an earlier call was dropped halfway.
            """


# A game won with `n` moves to come scores WON - n. Only proofs score beyond PROVED either way.
# All of these fit the 30 bits that MicroPython stores without allocating.
WON = 1 << 29
PROVED = WON - 1000
DEEPEST = 64

# How a level searches: how deep, for how many steps (see `Request.pace`), and by how much it may
# misjudge a move.
Effort = NamedTuple("Effort", [("depth", int), ("steps", int), ("blur", int)])
