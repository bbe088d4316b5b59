"""Define the base class for the forms of a pasted game, and choose the rules that fit a text."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.catalog import rules_named
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    from ttt.rules.moves import Move
    from ttt.rules.position import Rules

    # A Replay returns the GameState after some moves. Importing state.py here would be a cycle.
    _Game = TypeVar("_Game")
    Replay = Callable[[str, Iterable[Move]], _Game]

USUAL_GAMES = ("classic", "ultimate", "gomoku", "gravity")
NO_GAME = say("There is no game in that text. Paste a link, moves such as b2 a1, or a board.")

# A reading is the result of trying one rule set. If it failed, `game` is None and `cause` says why.
Reading = NamedTuple("Reading", [("rules", "Rules"), ("game", "Any"), ("cause", str), ("fit", int)])


class Source:
    """A source is a text whose form is known. This base class holds a plain list of moves."""

    result = ""  # This is the winner or DRAW, if the text gives a result.
    placed = 0  # This many of the first moves are made up, to reach a position that the text shows.

    def __init__(self, moves: "Iterable[Move]" = (), named: str = "") -> None:
        self._moves = list(moves)
        self.named = named and rules_named(named).name

    def games(self) -> tuple[str, ...]:
        """Return the names of the games to try, the likeliest first."""
        return (self.named,) if self.named else USUAL_GAMES

    def allows(self, rules: "Rules") -> bool:
        return self.named in ("", rules.name)

    def moves_in(self, rules: "Rules") -> "Iterable[Move]":
        """Return the moves under `rules`. ValueError may come at once, or during iteration."""
        return self._moves

    def fit(self, rules: "Rules") -> int:
        """Rate how well the text suits `rules`, before any move is played. Higher is better."""
        return 0

    def read(self, name: str, replay: "Replay[Any]") -> Reading:
        """Try the text as a game of `name`. If that fails, each legal move adds to its `fit`."""
        rules = rules_named(name)
        legal = []

        def moves() -> "Iterator[Move]":
            for move in self.moves_in(rules):
                yield move
                legal.append(move)

        try:
            if not self.allows(rules):
                raise ValueError(say("The text names another game: {game}.", game=self.named))
            game = replay(rules.name, moves())
            if self.result and game.winner() not in (None, self.result):
                raise ValueError(
                    say("The result at the end is not the one that these moves reach.")
                )
        except ValueError as error:
            return Reading(rules, None, str(error), self.fit(rules) + len(legal))
        return Reading(rules, game, "", 0)

    def best_reading(self, names: "Iterable[str]", replay: "Replay[Any]") -> Reading:
        """Return the first legal reading, or else the first of those that fit best."""
        failures = []
        for name in names:
            reading = self.read(name, replay)
            if reading.game:
                return reading
            failures.append(reading)
        furthest = max([one.fit for one in failures])
        return next(one for one in failures if one.fit == furthest)

    def game(self, name: str | None, replay: "Replay[_Game]") -> "_Game":
        """Return the text as a game of `name`, or of the likeliest rules. Raises ValueError."""
        reading = self.best_reading(self.games() if name is None else [name], replay)
        if not reading.game:
            guess = no_game_of(reading.rules.name) if name is None else ""
            raise ValueError(joined(guess, reading.cause))
        game: _Game = reading.game
        return game


def no_game_of(title: str) -> str:
    return say("That is no game of {game}.", game=title)
