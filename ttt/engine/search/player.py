"""Plays and assesses any game that offers a Search."""

import math
from typing import TYPE_CHECKING, Any

from ttt.engine.search.base import PROVED, UNIT, WON
from ttt.engine.search.root import Root
from ttt.engine.verdict import LOSS, TIE, WIN, Assessment, Verdict
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from ttt.engine.request import Request
    from ttt.engine.search.base import Effort, Search

# An assessment hunts for a forced win until the first share of its time has gone, weighs the
# best move until the second, and spends the rest on the other moves.
_HUNTING_SHARE = 0.5
_BEST_MOVE_SHARE = 0.8
# How far an opponent is taken to see, once expert knows that it is lost against best play.
_OPPONENTS_DEPTH = 3
# In log odds. It keeps a guess between 2% and 98%, so that none looks like a proof.
_SUREST_GUESS = 3.9


class SearchPlayer:
    """`start` makes a Search from a tree and the cells played. `efforts` has medium and up.

    Expert keeps its tree, so each search starts from what the earlier ones found. The lower levels
    must not borrow from that: each of their moves has a `new_tree` to itself.
    """

    def __init__(
        self,
        cols: int,
        start: "Callable[[Any, list[int]], Search]",
        efforts: "dict[str, Effort]",
        new_tree: "Callable[[], object]",
        experts_tree: object = None,
    ) -> None:
        self._cols = cols
        self._start = start
        self._efforts = efforts
        self._new_tree = new_tree
        self._experts_tree = experts_tree or new_tree()

    def think(self, request: "Request") -> "Iterator[Move | None]":
        is_expert = request.level == "expert"
        tree = self._experts_tree if is_expert else self._new_tree()
        search = yield from self._prepared(request, tree)
        if request.level == "easy":
            yield self._move(search.impulse(request.dice))
            return
        root = yield from self._decide(request, search, self._efforts[request.level].depth)
        if is_expert and root.is_hopeless():
            search = yield from self._prepared(request, self._new_tree())
            yield from self._decide(request, search, _OPPONENTS_DEPTH)

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        search = yield from self._prepared(request, self._experts_tree)
        root = Root(search, {cell: 0 for cell, _ in search.options})
        verdicts: dict[Move, Verdict] = {}
        if search.others_score is not None:
            for cell in search.others:
                root.proved[cell] = search.others_score
        steps, shown = self._efforts["expert"].steps, None
        for _ in _stages(request, root, steps):
            state = (root.best(), root.score, len(root.proved))
            if state != shown:
                shown = state
                if len(verdicts) < len(root.proved):
                    verdicts = dict(verdicts)
                    yield from request.finish(self._add_verdicts(request, root, verdicts))
                yield Assessment(self._move(state[0]), verdicts, _estimate(search, root))
            else:
                yield None

    def _prepared(self, request: "Request", tree: object) -> "Generator[None, None, Search]":
        search = self._start(tree, [row * self._cols + col for row, col in request.moves])
        yield from request.finish(search.prepare())
        yield None
        return search

    def _decide(
        self, request: "Request", search: "Search", depth: int
    ) -> "Generator[Move, None, Root]":
        effort = self._efforts[request.level]
        bias = {cell: request.dice.below(effort.blur + 1) for cell, _ in search.options}
        root = Root(search, bias)
        yield self._move(root.best())
        for _ in request.pace(root.decide(depth), max(effort.steps, request.fewest_steps)):
            yield self._move(root.best())
        yield self._move(root.best())
        return root

    def _add_verdicts(
        self, request: "Request", root: Root, verdicts: dict[Move, Verdict]
    ) -> "Iterator[None]":
        for cell, score in root.proved.items():
            outcome = WIN if score > 0 else LOSS if score else TIE
            plies = WON - abs(score) - len(request.moves) if score else None
            verdicts[self._move(cell)] = Verdict(outcome, plies)
            if not cell % 16:
                yield None

    def _move(self, cell: int) -> Move:
        return Move(cell // self._cols, cell % self._cols)


def _stages(request: "Request", root: Root, steps: int) -> "Iterator[None]":
    yield None
    yield from request.pace(root.hunt(), 0, _HUNTING_SHARE)
    yield from request.pace(root.weigh(), max(steps, request.fewest_steps), _BEST_MOVE_SHARE)
    yield None
    yield from request.pace(root.prove_each(), steps)
    yield None


def _estimate(search: "Search", root: Root) -> float:
    score = root.proved.get(root.best(), root.score)
    if score >= PROVED or len(root.proved) == len(search.options) + len(search.others):
        return 1.0 if score > 0 else 0.0 if score else 0.5
    return 1 / (1 + math.exp(-max(-_SUREST_GUESS, min(_SUREST_GUESS, score / UNIT))))
