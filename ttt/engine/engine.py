"""Checks a request, and hands it to the player that knows its game."""

import sys
from typing import TYPE_CHECKING

from ttt.engine.verdict import Assessment
from ttt.levels import LEVELS, is_solved
from ttt.rules.errors import GameOverError
from ttt.rules.notation import quoted

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ttt.engine.request import Player, Request
    from ttt.rules.moves import Move
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState

# Each player's modules, in the order they need each other. The page compiles one per step, so
# that no step is long. The last one has `make_player(rules)`.
_SEARCH = "dice request search search.base search.analysis search.player "
_MODULES = {
    "small": "dice request small small.masks small.solver small.levels small.player",
    "grid": _SEARCH + "grid grid.lines grid.layout grid.board grid.fours grid.tree grid.player",
    "ultimate": _SEARCH
    + "small small.masks ultimate ultimate.shapes ultimate.board ultimate.tree ultimate.player",
    "plain": _SEARCH + "plain",
}


class Engine:
    """Answers in short steps, and keeps the tables of the latest rule set between requests.

    `clock` gives seconds. Both methods check their arguments and copy the position at once, so
    the game may move on while their generators run. A generator may be dropped at any step.
    """

    def __init__(self, clock: "Callable[[], float]") -> None:
        self._clock = clock
        self._players: dict[str, Player] = {}

    def think(self, game: "GameState", level: str, seed: int, seconds: float) -> "Iterator[Move]":
        """Yields the best move so far; the last is the answer."""
        if level not in LEVELS:
            names = ", ".join(LEVELS)
            raise ValueError(f"There is no level called {quoted(str(level))}. Choose {names}.")
        if not isinstance(seed, int):
            raise ValueError(f"The seed must be a whole number, not {quoted(str(seed))}.")
        _check(game, seconds)
        steps = self._prepare(game.rules, list(game.moves), level, seed, seconds, self._clock())
        return _think(steps, game.legal_moves()[0])

    def assess(self, game: "GameState", seconds: float) -> "Iterator[Assessment]":
        """Yields what is known so far about the mover's choices; the last is the answer."""
        _check(game, seconds)
        steps = self._prepare(game.rules, list(game.moves), "expert", 0, seconds, self._clock())
        return _assess(steps, Assessment(game.legal_moves()[0], {}, 0.5))

    def _prepare(
        self,
        rules: "Rules",
        moves: "list[Move]",
        level: str,
        seed: int,
        seconds: float,
        start: float,
    ) -> "Iterator[tuple[Player, Request] | None]":
        """Yields None after each import, and then the player with its request."""
        names = ["ttt.engine." + name for name in _MODULES[_player_kind(rules)].split()]
        for name in names:
            if name not in sys.modules:
                __import__(name)
                yield None
        from ttt.engine.request import Request

        if rules.name not in self._players:
            self._players = {rules.name: sys.modules[names[-1]].make_player(rules)}
        yield self._players[rules.name], Request(moves, level, seed, seconds, self._clock, start)


def _think(steps: "Iterator[tuple[Player, Request] | None]", best: "Move") -> "Iterator[Move]":
    for ready in steps:
        for move in ready[0].think(ready[1]) if ready else (None,):
            best = move or best
            yield best


def _assess(
    steps: "Iterator[tuple[Player, Request] | None]", known: Assessment
) -> "Iterator[Assessment]":
    for ready in steps:
        for news in ready[0].assess(ready[1]) if ready else (None,):
            known = news or known
            yield known


def _player_kind(rules: "Rules") -> str:
    if is_solved(rules):
        return "small"
    return rules.family if rules.family in ("grid", "ultimate") else "plain"


def _check(game: "GameState", seconds: float) -> None:
    if not isinstance(seconds, (int, float)) or not 0 <= seconds < float("inf"):
        raise ValueError(
            f"The thinking time must be a number of seconds from 0 up, not {quoted(str(seconds))}."
        )
    if game.winner() is not None:
        raise GameOverError("The game is over.")
