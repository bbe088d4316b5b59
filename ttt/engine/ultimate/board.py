"""The nine small boards, and the score of each move at first sight.

A side's prospects are the sum, over the eight lines of boards, of the product of its odds in
the three. A move changes one board, so it is scored by two multiplications without being made.
"""

from typing import TYPE_CHECKING

from ttt.engine.search.base import WON
from ttt.engine.small.masks import CELLS, FULL, LINES, cells_in

if TYPE_CHECKING:
    from ttt.engine.ultimate.shapes import Shape, Shapes

    # The score, the board, the cell, the board's next key, and both sides' prospects after it.
    Rated = tuple[int, int, int, int, int, int]

# For each board, the other two boards of every line through it.
_PARTNERS = [
    [tuple(cells_in(line ^ 1 << board)) for line in LINES if line >> board & 1] for board in CELLS
]


class Board:
    """Sides are 0 for X and 1 for O. A `target` is the board that the last move picked."""

    def __init__(self, shapes: "Shapes", keys: list[int]) -> None:
        self._shapes = shapes
        empty = shapes.of(0)
        self.small = [empty] * 9
        self._odds = ([empty.odds[0]] * 9, [empty.odds[1]] * 9)
        # For each side, the status of every board, shifted by the board's number.
        self._status = [0, 0]
        for board in CELLS:
            self.put(board, shapes.of(keys[board]))

    def put(self, board: int, shape: "Shape") -> None:
        """Make or take back a move, by replacing a small board."""
        old, new = self.small[board].status, shape.status
        self.small[board] = shape
        self._odds[0][board], self._odds[1][board] = shape.odds
        if old != new:
            self._status[0] ^= (old[0] ^ new[0]) << board
            self._status[1] ^= (old[1] ^ new[1]) << board

    def prospects(self, side: int) -> int:
        a, b, c, d, e, f, g, h, i = self._odds[side]
        return e * (a * i + b * h + c * g + d * f) + a * (b * c + d * g) + i * (c * f + g * h)

    def deciders(self, side: int) -> int:
        """The boards, as a mask, in which `side` has a move that wins the game."""
        status = self._status[side]
        return self._shapes.finishing[status & FULL] & status >> 9

    def rate(
        self, side: int, target: int, ours: int, others: int, floor: int, enough: int, ply: int
    ) -> "list[Rated]":
        """The legal moves of `side`, whose prospects are `ours`, up to one that scores `enough`.

        Scores up to `floor` are upper bounds. A move that lets the other side win at once is
        scored as that loss; `ply` moves came before it.
        """
        small, other, rated = self.small, 1 - side, []
        mine, theirs, danger = self._odds[side], self._odds[other], self.deciders(other)
        for board in (target,) if small[target].steps[side] else CELLS:
            my_stake = their_stake = 0
            for first, second in _PARTNERS[board]:
                my_stake += mine[first] * mine[second]
                their_stake += theirs[first] * theirs[second]
            my_odds, their_odds = mine[board], theirs[board]
            my_rest, their_rest = ours - my_stake * my_odds, others - their_stake * their_odds
            for cell, good, bad, key in small[board].steps[side]:
                hope, fear = my_rest + my_stake * good, their_rest + their_stake * bad
                score = hope - fear
                if danger and self._lets_in(other, danger, board, cell, key):
                    score = ply + 2 - WON
                elif score > floor:
                    sent = small[cell] if cell != board else self._shapes.of(key)
                    if sent.steps[other]:
                        mine[board], theirs[board] = good, bad
                        gain, harm = sent.initiative[other]
                        for first, second in _PARTNERS[cell]:
                            score -= gain * theirs[first] * theirs[second]
                            score -= harm * mine[first] * mine[second]
                        mine[board], theirs[board] = my_odds, their_odds
                    else:
                        # A free choice of board doubles a side's prospects.
                        score -= fear
                rated.append((score, board, cell, key, hope, fear))
                if score >= enough:
                    return rated
        return rated

    def _lets_in(self, other: int, danger: int, board: int, cell: int, key: int) -> int:
        """Which of the `danger` boards `other` can reach and win after a move."""
        if danger >> board & 1 and not self._shapes.of(key).status[other]:
            danger ^= 1 << board
        sent = self._shapes.of(key) if cell == board else self.small[cell]
        return danger & 1 << cell if sent.steps[other] else danger
