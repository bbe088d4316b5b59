"""After a game: the move that threw away the win or the draw."""

import time
from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.mistakes import PlayedMove
from ttt.coach.study import study
from ttt.engine.verdict import LOSS, TIE, WIN
from ttt.levels import is_solved
from ttt.rules.marks import DRAW, O, X, player_of
from ttt.rules.notation import quoted
from ttt.rules.state import GameState
from ttt.sentences import joined, say, say_count

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ttt.coach.study import Study
    from ttt.engine.engine import Engine
    from ttt.rules.moves import Move

# `index` is how many moves came before the mistake. It and `better` are None if none was found.
Review = NamedTuple("Review", [("text", str), ("index", "int | None"), ("better", "Move | None")])

# Shared among more positions than this, the time would be too short to learn anything.
_MOST_SHARES = 24
_MOVES_PER_STEP = 8


def review(
    game: GameState,
    sides: str,
    engine: "Engine",
    seconds: float,
    clock: "Callable[[], float]" = time.time,
    by_resigning: str = "",
) -> "Iterator[Review | None]":
    """Judge the moves of `sides`: "X", "O" or "XO". Yields None while it works, then the Review.

    It looks from the last move backwards, for about `seconds` in all; on 3×3 time is ignored.
    `game` is read at once and left as it was. Raises ValueError if it is unfinished, unless
    `by_resigning` gives its result.
    """
    if sides not in (X, O, X + O):
        raise ValueError(f"The sides to review are X, O or XO, not {quoted(str(sides))}.")
    if not (game.winner() or by_resigning):
        raise ValueError("The game is not over yet, so there is nothing to review.")
    deadline = float("inf") if is_solved(game.rules) else clock() + seconds
    reviewer = _Reviewer(game, sides, game.winner() or by_resigning)
    return reviewer.run(engine, seconds, lambda: deadline - clock())


class _Reviewer:
    def __init__(self, game: GameState, sides: str, winner: str) -> None:
        self._rules = game.rules
        self._moves = list(game.moves)
        self._winner = winner
        self._sides = sides

    def run(
        self, engine: "Engine", seconds: float, time_left: "Callable[[], float]"
    ) -> "Iterator[Review | None]":
        game = GameState(self._rules.name)
        for index, move in enumerate(self._moves):
            game.add_move(move)
            if not index % _MOVES_PER_STEP:
                yield None
        judged = []
        after: Study | None = None
        if game.winner() is None:
            after = yield from study(game, engine, seconds / _MOST_SHARES)
        index = 0
        for index in range(len(self._moves) - 1, -1, -1):
            game.undo_last()
            left = max(0.0, min(seconds, time_left()))
            share = min(left, max(left / (index + 1), seconds / _MOST_SHARES))
            before = yield from study(game, engine, share)
            if player_of(index) in self._sides:
                played = PlayedMove(index, self._moves[index], before, after, self._ending(index))
                judged.append(played)
                # What came before a proved mistake no longer mattered to the result.
                if played.is_proved and played.cost() > 0:
                    break
            after = before
            if time_left() <= 0:
                break
        yield self._conclusion(judged, len(self._moves) - index)

    def _ending(self, index: int) -> str:
        """The game's result, for the player of the move at `index`."""
        if self._winner == DRAW:
            return TIE
        return WIN if self._winner == player_of(index) else LOSS

    def _conclusion(self, judged: list[PlayedMove], looked_at: int) -> Review:
        """A winner's slip matters least, and is never put down to a guess."""
        suspects = [played for played in judged if played.cost() > 0]
        proved = [played for played in suspects if played.is_proved]
        costly = [played for played in suspects if played.player != self._winner]
        choices = [played for played in proved if played in costly] or costly or proved
        if choices:
            worst = max(choices, key=lambda played: played.cost())
            luck = "" if worst in costly else say("{mark} won all the same.", mark=worst.player)
            return Review(joined(worst.story(), luck), worst.index, worst.better)
        return Review(self._all_clear(judged, looked_at), None, None)

    def _all_clear(self, judged: list[PlayedMove], looked_at: int) -> str:
        whole_game, mark = looked_at == len(self._moves), self._sides
        is_proved = whole_game and all(played.is_proved for played in judged)
        if is_proved:
            both = say("No mistakes: neither player threw away a win or a draw.")
            one = say("No mistakes: {mark} never threw away a win or a draw.", mark=mark)
        elif whole_game:
            both = say("No clear mistake was found in this game.")
            one = say("No clear mistake by {mark} was found in this game.", mark=mark)
        else:
            both = say_count(
                "No clear mistake was found in the last move.",
                "No clear mistake was found in the last {count} moves.",
                looked_at,
            )
            one = say_count(
                "No clear mistake by {mark} was found in the last move.",
                "No clear mistake by {mark} was found in the last {count} moves.",
                looked_at,
                mark=mark,
            )
        doubt = "" if is_proved else say("This is an estimate, not a proof.")
        return joined(both if mark == X + O else one, doubt)
