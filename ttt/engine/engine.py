"""Check a request, and pass it to the player that knows its rule set."""

from typing import TYPE_CHECKING, Any

from ttt.engine import plain
from ttt.engine.grid import player as grid
from ttt.engine.infinite import player as infinite
from ttt.engine.late import LATE_PLAYERS, imported
from ttt.engine.lines import survey
from ttt.engine.request import Request
from ttt.engine.small import player as small
from ttt.engine.ultimate import player as ultimate
from ttt.engine.verdict import Assessment, Survey
from ttt.levels import LEVELS, is_solved, level_meant
from ttt.rules.errors import GameOverError
from ttt.rules.notation import quoted

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ttt.engine.request import EnginePlayer
    from ttt.rules.moves import Move
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState

_ENDLESS = float("inf")
# A key is the name of a rule set or, failing that, its family. late.py lists the large players.
_PLAYERS: "dict[str, Callable[[Rules], EnginePlayer]]" = {
    "classic": small.make_player,
    "misere": small.make_player,
    "infinite": infinite.make_player,
    "ultimate": ultimate.make_player,
    "grid": grid.make_player,
}


class Engine:
    """An engine answers in short steps, so that its caller can do other work in between.

    It keeps the tables of the latest rule set between requests. `clock` returns seconds.

    All methods check their arguments and copy the position at once, so the game may move on while
    their generators run. A caller may abandon a generator at any step.
    """

    def __init__(self, clock: "Callable[[], float]") -> None:
        self._clock = clock
        self._players: dict[str, EnginePlayer] = {}

    def think(self, game: "GameState", level: str, seed: int, seconds: float) -> "Iterator[Move]":
        """Yield the best move so far at each step. The last move is the answer."""
        level, seed, seconds = _level(level), _seed(seed), _seconds(seconds, game.rules)
        request = Request(_moves(game), level, seed, seconds, self._clock)
        return self._think(game.rules, request, game.legal_moves()[0])

    def assess(self, game: "GameState", seconds: float) -> "Iterator[Assessment]":
        """Yield what is known so far about the mover's choices. The last value is the answer."""
        seconds = _seconds(seconds, game.rules)
        request = Request(_moves(game), "expert", 0, seconds, self._clock)
        return self._assess(game.rules, request, Assessment(game.legal_moves()[0], {}, 0.5))

    def survey(self, game: "GameState", seconds: float) -> "Iterator[Survey | None]":
        """Yield None at each step, and finally a Survey of the best lines of play."""
        seconds = _seconds(seconds, game.rules)
        request = Request(_moves(game), "expert", 0, seconds, self._clock)
        return survey(self._player_for(game.rules), game.copy(), request)

    def _think(self, rules: "Rules", request: Request, best: "Move") -> "Iterator[Move]":
        for move in self._player_for(rules).think(request):
            best = move or best
            yield best

    def _assess(
        self, rules: "Rules", request: Request, known: Assessment
    ) -> "Iterator[Assessment]":
        for news in self._player_for(rules).assess(request):
            known = news or known
            yield known

    def _player_for(self, rules: "Rules") -> "EnginePlayer":
        if rules.name not in self._players:
            self._players = {rules.name: _make_player(rules)}
        return self._players[rules.name]


def _make_player(rules: "Rules") -> "EnginePlayer":
    if rules.name in LATE_PLAYERS:
        player: EnginePlayer = imported(LATE_PLAYERS[rules.name])(rules)
        return player
    return (_PLAYERS.get(rules.name) or _PLAYERS.get(rules.family) or plain.make_player)(rules)


def _level(given: object) -> str:
    level = level_meant(str(given))
    if level not in LEVELS:
        names = ", ".join(LEVELS)
        raise ValueError(f"There is no level called {quoted(str(given))}. Choose {names}.")
    return level


def _seed(given: Any) -> int:
    if isinstance(given, int) or hasattr(given, "__index__"):  # NumPy's integers are not ints.
        return int(given)
    raise ValueError(f"The seed must be a whole number, not {_described(given)}.")


def _seconds(given: Any, rules: "Rules") -> float:
    try:
        if is_solved(rules) and (given is None or 0 <= given < _ENDLESS):
            return 0  # The player of a solved game has no time limit.
        if 0 <= given and float(given) < _ENDLESS:  # noqa: SIM300 - `float` would take a str
            return float(given)
    except OverflowError:
        raise ValueError(
            "The thinking time is an int too large to be a number of seconds."
        ) from None
    except TypeError:
        pass
    raise ValueError(
        f"The thinking time must be a number of seconds from 0 up, not {_described(given)}."
    )


def _described(given: object) -> str:
    return f"the {type(given).__name__} {quoted(str(given))}"


def _moves(game: "GameState") -> "list[Move]":
    if game.winner() is not None:
        raise GameOverError("The game is over.")
    return list(game.moves)
