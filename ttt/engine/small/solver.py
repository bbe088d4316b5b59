"""Solve classic or misère from a given position, a few positions in each step."""

from typing import TYPE_CHECKING

from ttt.engine.small.masks import FULL, cells_in, has_line

if TYPE_CHECKING:
    from collections.abc import Iterator

    # A solution has three numbers for the player to move: the score; their odds of winning with
    # perfect play against a random opponent; and a perfect opponent's odds of winning if they play
    # at random themselves.
    Solution = tuple[int, int, int]

# A game won with `n` moves to come scores WON - n, a lost one the negative, and a draw 0.
WON = 10
# Odds are counted in parts of 9!, so that every average is a whole number.
CERTAIN = 362880

QUARTER_TURN = (2, 5, 8, 1, 4, 7, 0, 3, 6)
MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)
_POSITIONS_PER_STEP = 6


class Solver:
    """A solver remembers up to 5,478 positions, and solves symmetric positions only once."""

    def __init__(self, misere: bool) -> None:
        self.misere = misere
        self._known: dict[int, Solution] = {}
        self._turned = _images(QUARTER_TURN)
        self._mirrored = _images(MIRROR)
        self._solved = 0

    def solve(self, mine: int, theirs: int) -> "Iterator[None]":
        """Work out the position in which `mine` is to move, and all that can follow it."""
        if self._recall(mine, theirs):
            return
        replies = []
        for cell in cells_in(FULL ^ mine ^ theirs):
            after = mine | 1 << cell
            reply = self._known.get(theirs << 9 | after) or self._recall(theirs, after)
            if not reply:
                yield from self.solve(theirs, after)
                reply = self._known[theirs << 9 | after]
            replies.append(reply)
        best, _, odds = min([(score, -lure, lure) for score, _, lure in replies])
        blundering = sum([reply[1] for reply in replies]) // len(replies)
        self._known[mine << 9 | theirs] = (_one_move_earlier(best), odds, blundering)
        self._solved += 1
        if not self._solved % _POSITIONS_PER_STEP:
            yield None

    def choices(self, mine: int, theirs: int) -> list[tuple[int, int, int]]:
        """Return each free cell with its score and its odds against a random opponent.

        Run `solve` first.
        """
        choices = []
        for cell in cells_in(FULL ^ mine ^ theirs):
            reply = self._recall(theirs, mine | 1 << cell)
            assert reply
            choices.append((cell, _one_move_earlier(reply[0]), reply[2]))
        return choices

    def _recall(self, mine: int, theirs: int) -> "Solution | None":
        """Return the solution if the game is over or a symmetric position is already solved."""
        known, turned, mirrored = self._known, self._turned, self._mirrored
        key = mine << 9 | theirs
        for _ in range(4):
            found = known.get(mine << 9 | theirs) or known.get(
                mirrored[mine] << 9 | mirrored[theirs]
            )
            if found:
                break
            mine, theirs = turned[mine], turned[theirs]
        else:
            found = self._ending(mine, theirs)
        if found:
            known[key] = found
        return found

    def _ending(self, mine: int, theirs: int) -> "Solution | None":
        if has_line(theirs):
            return (WON, CERTAIN, 0) if self.misere else (-WON, 0, CERTAIN)
        return (0, 0, 0) if mine | theirs == FULL else None


def _one_move_earlier(score: int) -> int:
    """Convert the opponent's score after a move to the mover's score before it."""
    return -score + (score > 0) - (score < 0)


def _images(targets: tuple[int, ...]) -> list[int]:
    """Return a table of what every mask becomes when each cell moves to its target."""
    images = [0]
    for target in targets:
        bit = 1 << target
        images += [image | bit for image in images]
    return images
