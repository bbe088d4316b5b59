"""Iterative deepening: searches the moves of one position ever deeper, and keeps what it proves."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import DEEPEST, PROVED, WON

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.search.base import Scoring, Search

# Moves from this rank on must first show promise at one move less.
_LATE = 3


class Root:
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

    def is_hopeless(self) -> bool:
        return not self._hopes

    def decide(self, depth: int) -> "Iterator[None]":
        """Search only while there is a choice to make."""
        return self._deepen(depth, 2)

    def weigh(self) -> "Iterator[None]":
        """Search even a forced move, for the sake of its score."""
        return self._deepen(DEEPEST, 1)

    def hunt(self, depth: int = DEEPEST) -> "Iterator[None]":
        """Look for a win by the game's shortcut alone, and then for ever quicker ones."""
        while self._hopes:
            win = yield from self._search.shortcut(depth, self.score)
            if not win:
                return
            self._prove(*win)
            yield None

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
        depth, tree = 1, self._search.tree
        while depth <= deepest and len(self._hopes) >= fewest_hopes:
            yield from self.hunt(depth)
            if self.score >= PROVED:
                return
            guesses, leader = tree.guesses, self._hopes[0]
            yield from self._compare(depth)
            if leader not in self._hopes:
                depth = 1  # The others were only ever shown to be worse, so rank them afresh.
            elif guesses == tree.guesses:
                return
            else:
                depth += 1

    def _compare(self, depth: int) -> "Iterator[None]":
        """One pass over the hopes, in which each has to beat the best before it."""
        lead = -WON
        for rank, cell in enumerate(list(self._hopes)):
            floor = lead if abs(lead) >= PROVED else lead - self._bias[cell]
            score = yield from self._value(cell, depth, floor, rank >= _LATE)
            if score > floor and score > -PROVED:
                lead = score if score >= PROVED else score + self._bias[cell]
                self._promote(cell, score)
            elif not rank:
                return  # The leader is refuted.
            yield None

    def _value(self, cell: int, depth: int, floor: int, is_late: bool = False) -> "Scoring":
        """The score of `cell` if that is above `floor`, and otherwise an upper bound."""
        if cell in self.proved:
            return self.proved[cell]
        search, score = self._search, WON
        if floor > -WON:
            score = yield from search.value(cell, depth - (is_late and depth > 2), floor, floor + 1)
        if score > floor:
            guesses = search.tree.guesses
            score = yield from search.value(cell, depth, floor, WON)
            if score > floor and (score >= PROVED or guesses == search.tree.guesses):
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
