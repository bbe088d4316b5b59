"""Play and assess any game that implements the Search protocol."""

import math
from typing import TYPE_CHECKING, Any

from ttt.engine.search.base import DEEPEST, PROVED, UNIT, WON
from ttt.engine.search.root import Root
from ttt.engine.verdict import LOSS, MOST_LINES, TIE, WIN, Assessment, Line, Survey, Verdict
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from ttt.engine.request import Request
    from ttt.engine.search.base import Effort, Search

# An assessment looks for a forced win until the first share of its time has gone. It searches for
# the best move until the second share has gone, and spends the rest on the other moves.
_WIN_SEARCH_SHARE = 0.5
_BEST_MOVE_SHARE = 0.8
# A ranking has the same three stages, and leaves the rest of the time to its lines.
_RANKING_SHARES = (0.2, 0.7, 0.8)
_FEWEST_STEPS_OF_A_LINE = 12
# This limit is in log odds. It keeps a guess between 2% and 98%, so that no guess looks like a
# proof.
_SUREST_GUESS = 3.9


class SearchPlayer:
    """A search player turns a game's Search into moves, assessments and lines of play.

    - `start` makes a Search from a tree and the cells played.
    - `efforts` has the Effort of medium, hard and expert.
    - `new_tree` makes an empty tree. A lower level gets a new tree for each move, so that it gains
      nothing from expert's searches.
    - `experts_tree` is kept, so each of expert's searches starts from what the earlier ones found.
    - `odds_unit` is the score at which the mover has odds of e to 1.
    - `opponents_depth` is how far expert assumes that an opponent sees, once expert is proved lost.
    - `checks_last_candidate` is for a game that proves slow losses early. There, the one move that
      is left unproved may be the move that loses soonest.
    """

    def __init__(
        self,
        cols: int,
        start: "Callable[[Any, list[int]], Search]",
        efforts: "dict[str, Effort]",
        new_tree: "Callable[[], object]",
        experts_tree: object = None,
        odds_unit: float = UNIT,
        opponents_depth: int = 3,
        checks_last_candidate: bool = False,
    ) -> None:
        self._cols = cols
        self._odds_unit = odds_unit
        self._opponents_depth = opponents_depth
        self._checks_last_candidate = checks_last_candidate
        self._start = start
        self._efforts = efforts
        self._new_tree = new_tree
        self._experts_tree = experts_tree or new_tree()

    def think(self, request: "Request") -> "Iterator[Move | None]":
        is_expert = request.level == "expert"
        tree = self._experts_tree if is_expert else self._new_tree()
        search = yield from self._prepared(request, tree)
        if request.level == "easy":
            yield self._move(search.easy_move(request.dice))
            return
        root = yield from self._decide(request, search, self._efforts[request.level].depth)
        if is_expert and root.all_moves_lose():
            search = yield from self._prepared(request, self._new_tree())
            yield from self._decide(request, search, self._opponents_depth)

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        search = yield from self._prepared(request, self._experts_tree)
        root = _unbiased_root(search)
        verdicts: dict[Move, Verdict] = {}
        steps, shown = self._efforts["expert"].steps, None
        for _ in _stages(request, root, steps):
            state = (root.best(), root.score, len(root.proved))
            if state != shown:
                shown = state
                if len(verdicts) < len(root.proved):
                    verdicts = dict(verdicts)
                    yield from request.finish(self._add_verdicts(request, root, verdicts))
                estimate = self._estimate(search, root, root.proved.get(state[0], root.score))
                yield Assessment(self._move(state[0]), verdicts, estimate)
            else:
                yield None

    def rank(self, request: "Request") -> "Generator[None, None, Survey]":
        search = yield from self._prepared(request, self._experts_tree)
        root, steps = _unbiased_root(search), self._efforts["expert"].steps
        win_search, ranking, proving = _RANKING_SHARES
        yield from request.pace(root.find_win(), 0, win_search)
        yield from request.finish(_until_ranked(root))
        yield from request.pace(root.rank(MOST_LINES), steps, ranking)
        yield from request.pace(root.prove_each(), steps, proving)
        verdicts: dict[Move, Verdict] = {}
        yield from request.finish(self._add_verdicts(request, root, verdicts))
        leaders = root.leaders(MOST_LINES)
        lines = [
            Line([self._move(cell)], _result(score) if cell in root.proved else self._guess(score))
            for cell, score in leaders
        ]
        estimate = self._estimate(search, root, leaders[0][1])
        return Survey(Assessment(lines[0].moves[0], verdicts, estimate), lines)

    def expect(
        self, request: "Request", outcome: str | None
    ) -> "Generator[None, None, Move | None]":
        search = yield from self._prepared(request, self._experts_tree)
        root = _unbiased_root(search)
        work = root.score_best_move() if outcome else root.decide(DEEPEST)
        yield from request.pace(work, _FEWEST_STEPS_OF_A_LINE)
        return None if outcome == WIN and root.score < PROVED else self._move(root.best())

    def _prepared(self, request: "Request", tree: object) -> "Generator[None, None, Search]":
        search = self._start(tree, [row * self._cols + col for row, col in request.moves])
        yield from request.finish(search.prepare())
        yield None
        return search

    def _decide(
        self, request: "Request", search: "Search", depth: int
    ) -> "Generator[Move, None, Root]":
        effort = self._efforts[request.level]
        bias = {cell: request.dice.below(effort.noise + 1) for cell, _ in search.options}
        root = Root(search, bias)
        yield self._move(root.best())
        work = root.decide(depth, self._checks_last_candidate)
        for _ in request.pace(work, max(effort.steps, request.fewest_steps)):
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

    def _estimate(self, search: "Search", root: Root, score: int) -> float:
        """Return the mover's expected score in a position whose best move has `score`."""
        if score >= PROVED or len(root.proved) == len(search.options) + len(search.others):
            return _result(score)
        return self._guess(score)

    def _guess(self, score: int) -> float:
        return 1 / (1 + math.exp(-max(-_SUREST_GUESS, min(_SUREST_GUESS, score / self._odds_unit))))

    def _move(self, cell: int) -> Move:
        return Move(cell // self._cols, cell % self._cols)


def _stages(request: "Request", root: Root, steps: int) -> "Iterator[None]":
    yield None
    yield from request.pace(root.find_win(), 0, _WIN_SEARCH_SHARE)
    yield from request.pace(
        root.score_best_move(), max(steps, request.fewest_steps), _BEST_MOVE_SHARE
    )
    yield from request.finish(root.ensure_score())
    yield None
    yield from request.pace(root.prove_each(), steps)
    yield None


def _unbiased_root(search: "Search") -> Root:
    root = Root(search, {cell: 0 for cell, _ in search.options})
    if search.others_score is not None:
        for cell in search.others:
            root.proved[cell] = search.others_score
    return root


def _until_ranked(root: Root) -> "Iterator[None]":
    """Rank the moves until every line has a score, however short the time is."""
    for _ in root.rank(MOST_LINES):
        if len(root.scores) >= MOST_LINES or root.depth > 1:
            return
        yield None


def _result(score: int) -> float:
    return 1.0 if score > 0 else 0.0 if score else 0.5
