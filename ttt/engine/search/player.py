"""Plays and assesses any game that offers a Search."""

import math
from typing import TYPE_CHECKING

from ttt.engine.search.analysis import Analysis
from ttt.engine.search.base import PROVED, WON
from ttt.engine.verdict import LOSS, TIE, WIN, Assessment, Verdict
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from ttt.engine.request import Request
    from ttt.engine.search.base import Effort, Search

# An assessment spends this share of its time on the best move, and the rest on the others.
_BEST_MOVE_SHARE = 0.65
# In log odds. It keeps a guess between 2% and 98%, so that none looks like a proof.
_SUREST_GUESS = 3.9


class SearchPlayer:
    """`start` makes a Search from the cells played. `efforts` has the levels from medium up."""

    def __init__(
        self, cols: int, start: "Callable[[list[int]], Search]", efforts: "dict[str, Effort]"
    ) -> None:
        self._cols = cols
        self._start = start
        self._efforts = efforts

    def think(self, request: "Request") -> "Iterator[Move | None]":
        search = yield from self._prepared(request)
        if request.level == "easy":
            yield self._move(search.impulse(request.dice))
            return
        effort = self._efforts[request.level]
        bias = {cell: request.dice.below(effort.blur + 1) for cell, _ in search.options}
        analysis = Analysis(search, bias)
        yield self._move(analysis.best())
        for _ in request.pace(analysis.decide(effort.depth), effort.steps):
            yield self._move(analysis.best())
        yield self._move(analysis.best())

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        search = yield from self._prepared(request)
        analysis = Analysis(search, {cell: 0 for cell, _ in search.options})
        verdicts: dict[Move, Verdict] = {}
        if search.others_score is not None:
            for cell in search.others:
                analysis.proved[cell] = search.others_score
        steps, shown = self._efforts["expert"].steps, None
        for _ in _stages(request, analysis, steps):
            state = (analysis.best(), analysis.score, len(analysis.proved))
            if state != shown:
                shown = state
                if len(verdicts) < len(analysis.proved):
                    verdicts = dict(verdicts)
                    yield from request.finish(self._add_verdicts(analysis, verdicts))
                yield Assessment(self._move(state[0]), verdicts, _estimate(search, analysis))
            else:
                yield None

    def _prepared(self, request: "Request") -> "Generator[None, None, Search]":
        search = self._start([row * self._cols + col for row, col in request.moves])
        yield from request.finish(search.prepare())
        yield None
        return search

    def _add_verdicts(self, analysis: Analysis, verdicts: dict[Move, Verdict]) -> "Iterator[None]":
        for cell, score in analysis.proved.items():
            outcome = WIN if score > 0 else LOSS if score else TIE
            verdicts[self._move(cell)] = Verdict(outcome, WON - abs(score) if score else None)
            if not cell % 16:
                yield None

    def _move(self, cell: int) -> Move:
        return Move(cell // self._cols, cell % self._cols)


def _stages(request: "Request", analysis: Analysis, steps: int) -> "Iterator[None]":
    yield None
    yield from request.pace(analysis.weigh(), steps, _BEST_MOVE_SHARE)
    yield None
    yield from request.pace(analysis.prove_each(), steps)
    yield None


def _estimate(search: "Search", analysis: Analysis) -> float:
    score = analysis.proved.get(analysis.best(), analysis.score)
    if score >= PROVED or len(analysis.proved) == len(search.options) + len(search.others):
        return 1.0 if score > 0 else 0.0 if score else 0.5
    return 1 / (1 + math.exp(-max(-_SUREST_GUESS, min(_SUREST_GUESS, score / search.unit))))
