"""Search the moves of one position ever deeper (iterative deepening), and keep the proofs."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import DEEPEST, PROVED, WON

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.search.base import Scoring, Search

# A move of this rank or later is first tested one ply shallower.
_LATE = 3
# `ensure_score` compares only this many moves.
_QUICK_CANDIDATES = 5


class Root:
    """A root holds the moves of the position being searched, and what is known of each.

    `best()` is valid at every step, so a search may be abandoned at any time. `bias` is added to
    the score of each option, unless that score is a win or a loss.
    """

    def __init__(self, search: "Search", bias: dict[int, int]) -> None:
        self.proved: dict[int, int] = {}
        self.score = 0
        self._is_scored = False
        self.scores: dict[int, int] = {}  # `rank` finds these scores.
        self.depth = 1  # `rank` is working on this depth.
        self._search = search
        self._bias = bias
        ranked = sorted([(-score - bias[cell], cell) for cell, score in search.options])
        # The candidates are the options that are not proved lost, best first.
        self._candidates = [cell for _, cell in ranked]
        for cell, score in search.options:
            if abs(score) >= PROVED:
                self._prove(cell, score)

    def best(self) -> int:
        """Return the most promising move or, if all are lost, the move that holds out longest."""
        if self._candidates:
            return self._candidates[0]
        looks = dict(self._search.options)
        lost = [(score, looks.get(cell, -WON), cell) for cell, score in self.proved.items()]
        return max(lost)[2]

    def all_moves_lose(self) -> bool:
        return not self._candidates

    def decide(self, depth: int, checks_last_candidate: bool = False) -> "Iterator[None]":
        """Search for the best move, until fewer than two candidates are left.

        With `checks_last_candidate`, also search the last candidate, unless it was the only one
        from the start.
        """
        return self._deepen(depth, 1 if checks_last_candidate and len(self._candidates) > 1 else 2)

    def score_best_move(self) -> "Iterator[None]":
        """Search for the best move's score, even if the move is forced."""
        return self._deepen(DEEPEST, 1)

    def ensure_score(self) -> "Iterator[None]":
        """Run the smallest search that gives the position a score, unless it has a score."""
        while self._candidates and not self._is_scored:
            yield from self._compare(1, _QUICK_CANDIDATES)

    def rank(self, count: int) -> "Iterator[None]":
        """Score the best `count` moves, all at the same depth."""
        tree = self._search.tree
        while self.depth < DEEPEST:
            yield from self.find_win(self.depth)
            self._add_candidates(count)
            guesses, candidates = tree.guesses, list(self._candidates)
            scores: dict[int, int] = {}
            for cell in candidates:
                floor = sorted(scores.values())[-count] if len(scores) >= count else -WON
                score = yield from self._value(cell, self.depth, floor, floor > -WON)
                if score > -PROVED:
                    # An option was chosen for a reason that its score may not show, so a move that
                    # is not an option may not outscore the leader.
                    ceiling = WON if cell in self._bias else scores.get(candidates[0], WON)
                    scores[cell] = min(score, ceiling)
                # Until the old leaders have all been seen again, their depths differ.
                if scores and (len(scores) >= count or cell == candidates[-1]):
                    self._reorder(scores)
                yield None
            self.depth += 1
            wins = [cell for cell in self._candidates[:count] if self.proved.get(cell, 0) >= PROVED]
            if len(wins) == count or (guesses == tree.guesses and candidates == self._candidates):
                return

    def leaders(self, count: int) -> list[tuple[int, int]]:
        """Return the best `count` cells with their scores, after `rank` has run.

        If there are too few candidates, the moves that lose most slowly fill the list.
        """
        found, ceiling = [], WON
        self._add_candidates(count)
        for cell in self._candidates[:count]:
            ceiling = self.proved.get(cell, min(ceiling, self.scores.get(cell, 1 - PROVED)))
            found.append((cell, ceiling))
        cells = [cell for cell, _ in self._search.options] + self._search.others
        lost = [(-self.proved.get(cell, 0), place, cell) for place, cell in enumerate(cells)]
        return (found + [(one[2], -one[0]) for one in sorted(lost) if one[0] >= PROVED])[:count]

    def find_win(self, depth: int = DEEPEST) -> "Iterator[None]":
        """Look for a win with the game's `prove_win` alone, and then for ever quicker wins."""
        while self._candidates:
            win = yield from self._search.prove_win(depth, self.score)
            if not win:
                return
            self._prove(*win)
            yield None

    def prove_each(self) -> "Iterator[None]":
        """Try to prove the result of every legal move, even a move that is not the best."""
        cells = self._candidates + self._search.others
        for depth in range(1, DEEPEST):
            for cell in cells:
                if cell not in self.proved:
                    score = yield from self._value(cell, depth, -WON)
                    self.scores[cell] = self.scores.get(cell, score)
                    yield None
            if len(self.proved) == len(self._bias) + len(self._search.others):
                return

    def _deepen(self, deepest: int, fewest_candidates: int) -> "Iterator[None]":
        depth, tree = 1, self._search.tree
        while depth <= deepest and len(self._candidates) >= fewest_candidates:
            yield from self.find_win(depth)
            if self.score >= PROVED:
                return
            guesses, leader = tree.guesses, self._candidates[0]
            yield from self._compare(depth)
            if leader not in self._candidates:
                depth = 1  # The others were only ever shown to be worse, so rank them afresh.
            elif guesses == tree.guesses:
                return
            else:
                depth += 1

    def _compare(self, depth: int, most: int | None = None) -> "Iterator[None]":
        """Make one pass over the candidates, in which each has to beat the best before it."""
        lead = -WON
        for rank, cell in enumerate(self._candidates[:most]):
            floor = lead if abs(lead) >= PROVED else lead - self._bias[cell]
            score = yield from self._value(cell, depth, floor, rank >= _LATE)
            if score > floor and score > -PROVED:
                lead = score if score >= PROVED else score + self._bias[cell]
                self._promote(cell, score)
            elif not rank:
                return  # The leader is refuted.
            yield None

    def _value(self, cell: int, depth: int, floor: int, is_late: bool = False) -> "Scoring":
        """Return the score of `cell` if that is above `floor`, and otherwise an upper bound."""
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
        elif score <= -PROVED and cell in self._candidates:
            self._candidates.remove(cell)

    def _add_candidates(self, count: int) -> None:
        for cell in self._search.others:
            is_lost = self.proved.get(cell, 0) <= -PROVED
            if len(self._candidates) < count and not is_lost and cell not in self._candidates:
                self._candidates.append(cell)

    def _reorder(self, scores: dict[int, int]) -> None:
        order = [
            (-self.proved.get(cell, scores.get(cell, -WON)), place, cell)
            for place, cell in enumerate(self._candidates)
        ]
        self._candidates, self.score = [one[2] for one in sorted(order)], -min(order)[0]
        self.scores.update(scores)

    def _promote(self, cell: int, score: int) -> None:
        self._candidates = [cell] + [hope for hope in self._candidates if hope != cell]
        self.score, self._is_scored = score, True
