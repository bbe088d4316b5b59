"""Searches the moves of one position ever deeper, and keeps what it proves."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import DEEPEST, PROVED, WON

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.search.base import Scoring, Search


class Analysis:
    """`best()` is sound at every step, so a search may be dropped at any time.

    `bias` is added to the score of each option, unless that score is a win or a loss.
    """

    def __init__(self, search: "Search", bias: dict[int, int]) -> None:
        self.proved: dict[int, int] = {}
        self.score = 0
        self._search = search
        self._bias = bias
        ranked = sorted([(-score - bias[cell], cell) for cell, score in search.options])
        # The options not proved lost, best first.
        self._hopes = [cell for _, cell in ranked]
        for cell, score in search.options:
            if abs(score) >= PROVED:
                self._prove(cell, score)

    def best(self) -> int:
        """The most promising move or, if all are lost, the one that holds out longest."""
        if self._hopes:
            return self._hopes[0]
        return max([(score, cell in self._bias, cell) for cell, score in self.proved.items()])[2]

    def decide(self, depth: int) -> "Iterator[None]":
        """Search only while there is a choice to make."""
        return self._deepen(depth, 2)

    def weigh(self) -> "Iterator[None]":
        """Search even a forced move, for the sake of its score."""
        return self._deepen(DEEPEST, 1)

    def prove_each(self) -> "Iterator[None]":
        """Search every legal move for its own sake, and not just until another is better."""
        cells = self._hopes + self._search.others
        for depth in range(1, DEEPEST):
            for cell in cells:
                if cell not in self.proved:
                    yield from self._value(cell, depth, -WON)
                    yield None
            if len(self.proved) == len(self._bias) + len(self._search.others):
                return

    def _deepen(self, deepest: int, fewest_hopes: int) -> "Iterator[None]":
        for depth in range(1, deepest + 1):
            if len(self._hopes) < fewest_hopes or self.score >= PROVED:
                return
            shortcut = (yield from self._search.shortcut()) if depth == 1 else None
            if shortcut:
                self._prove(*shortcut)
                return
            guesses = self._search.guesses
            yield from self._compare(depth)
            if guesses == self._search.guesses:
                return

    def _compare(self, depth: int) -> "Iterator[None]":
        """One pass over the hopes, in which each has to beat the best before it."""
        leader = -WON
        for cell in list(self._hopes):
            floor = leader if abs(leader) >= PROVED else leader - self._bias[cell]
            score = yield from self._value(cell, depth, floor)
            if score > floor and score > -PROVED:
                leader = score if score >= PROVED else score + self._bias[cell]
                self._promote(cell, score)
            yield None

    def _value(self, cell: int, depth: int, floor: int) -> "Scoring":
        """The score of `cell` if that is above `floor`, and otherwise an upper bound."""
        if cell in self.proved:
            return self.proved[cell]
        search, score = self._search, WON
        if floor > -WON:
            score = yield from search.value(cell, depth, floor, floor + 1)
        if score > floor:
            guesses = search.guesses
            score = yield from search.value(cell, depth, floor, WON)
            if score > floor and (score >= PROVED or guesses == search.guesses):
                self._prove(cell, score)
        if score <= -PROVED:
            self._prove(cell, score)
        return score

    def _prove(self, cell: int, score: int) -> None:
        self.proved[cell] = score
        if score >= PROVED and score > self.score:
            self._promote(cell, score)
        elif score <= -PROVED and cell in self._hopes:
            self._hopes.remove(cell)

    def _promote(self, cell: int, score: int) -> None:
        self._hopes = [cell] + [hope for hope in self._hopes if hope != cell]
        self.score = score
