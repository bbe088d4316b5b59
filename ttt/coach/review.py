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
    from collections.abc import Callable, Coroutine

    from ttt.coach.study import Adviser, Study
    from ttt.rules.moves import Move

# `index` is how many moves came before the mistake. It and `better` are None if none was found.
Review = NamedTuple("Review", [("text", str), ("index", "int | None"), ("better", "Move | None")])

# Shared among more positions than this, the time would be too short to learn anything.
_MOST_SHARES = 24
# The move to be named is looked at again for this share of the time, which on the page is as long
# as a hint takes, so that the two agree. If that clears it, the next suspect is, and so on.
_CHECKING_SHARE = 1 / 3
_MOST_CHECKS = 4


def review(
    game: GameState,
    sides: str,
    engine: "Adviser",
    seconds: float,
    clock: "Callable[[], float]" = time.time,
    by_resigning: str = "",
) -> "Coroutine[None, None, Review]":
    """Judge the moves of `sides`: "X", "O" or "XO".

    It looks from the last move backwards, for about `seconds` in all, and then checks the move
    that it would name; on 3×3 time is ignored. `game` is read at once and left as it was.
    Raises ValueError if it is unfinished, unless `by_resigning` gives its result.
    """
    if sides not in (X, O, X + O):
        raise ValueError(f"The sides to review are X, O or XO, not {quoted(str(sides))}.")
    if not (game.winner() or by_resigning):
        raise ValueError("The game is not over yet, so there is nothing to review.")
    deadline = float("inf") if is_solved(game.rules) else clock() + seconds
    reviewer = _Reviewer(game, sides, game.winner() or by_resigning, engine)
    return reviewer.run(seconds, lambda: deadline - clock())


class _Reviewer:
    def __init__(self, game: GameState, sides: str, winner: str, engine: "Adviser") -> None:
        self._rules = game.rules
        self._moves = list(game.moves)
        self._winner = winner
        self._sides = sides
        self._engine = engine
        # By the number of moves that came before.
        self._studies: dict[int, Study] = {}

    async def run(self, seconds: float, time_left: "Callable[[], float]") -> Review:
        game = await self._position(len(self._moves))
        if game.winner() is None:
            self._studies[len(self._moves)] = await study(
                game, self._engine, seconds / _MOST_SHARES
            )
        index = 0
        for index in range(len(self._moves) - 1, -1, -1):
            game.undo_last()
            left = max(0.0, min(seconds, time_left()))
            share = min(left, max(left / (index + 1), seconds / _MOST_SHARES))
            self._studies[index] = await study(game, self._engine, share)
            played = self._played(index)
            # What came before a proved mistake no longer mattered to the result.
            is_decisive = played.player in self._sides and played.is_proved and played.cost() > 0
            if is_decisive or time_left() <= 0:
                break
        checked: set[int] = set()
        while True:
            found = self._conclusion(index)
            if found.index is None or found.index in checked or len(checked) == _MOST_CHECKS:
                return found
            checked.add(found.index)
            game = await self._position(found.index)
            self._studies[found.index] = await study(game, self._engine, seconds * _CHECKING_SHARE)

    async def _position(self, count: int) -> GameState:
        game = GameState(self._rules.name)
        for move in self._moves[:count]:
            game.add_move(move)
            await self._engine.pause()
        return game

    def _played(self, index: int) -> PlayedMove:
        before, after = self._studies[index], self._studies.get(index + 1)
        return PlayedMove(index, self._moves[index], before, after, self._ending(index))

    def _ending(self, index: int) -> str:
        """The game's result, for the player of the move at `index`."""
        if self._winner == DRAW:
            return TIE
        return WIN if self._winner == player_of(index) else LOSS

    def _conclusion(self, first: int) -> Review:
        """A winner's slip matters least, and is never put down to a guess."""
        indexes = range(len(self._moves) - 1, first - 1, -1)
        judged = [self._played(index) for index in indexes if player_of(index) in self._sides]
        suspects = [played for played in judged if played.cost() > 0]
        proved = [played for played in suspects if played.is_proved]
        costly = [played for played in suspects if played.player != self._winner]
        choices = [played for played in proved if played in costly] or costly or proved
        if choices:
            worst = max(choices, key=lambda played: played.cost())
            luck = "" if worst in costly else say("{mark} won all the same.", mark=worst.player)
            return Review(joined(worst.story(), luck), worst.index, worst.better)
        return Review(self._all_clear(judged, len(indexes)), None, None)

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
