"""An opponent for any rule family: alpha-beta on GameState itself, knowing only who has won."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import DEEPEST, WON, Effort
from ttt.engine.search.player import SearchPlayer
from ttt.rules.marks import DRAW
from ttt.rules.moves import Move
from ttt.rules.state import GameState

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Scoring
    from ttt.rules.position import Rules

# Every undecided move scores 0, so the blur only breaks ties.
_EFFORTS = {
    "medium": Effort(0, 0, 100),
    "hard": Effort(3, 2000, 100),
    "expert": Effort(DEEPEST, 0, 100),
}
_CHILD_SEES_WIN = 60


class PlainSearch:
    """A Search that plays the moves out on a game of its own."""

    unit = 1
    others_score: "int | None" = None

    def __init__(self, rules: "Rules", played: list[int]) -> None:
        self.guesses = 0
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self._game = GameState(rules.name)
        self._played = played
        self._cols = rules.cols

    def prepare(self) -> "Iterator[None]":
        for cell in self._played:
            self._game.add_move(Move(*divmod(cell, self._cols)))
            yield None
        for move in self._game.legal_moves():
            score = yield from self._after(move, 1, -WON, WON, 1)
            self.options.append((move.row * self._cols + move.col, score))

    def impulse(self, dice: "Dice") -> int:
        wins = [cell for cell, score in self.options if score == WON - 1]
        if wins and dice.chance(_CHILD_SEES_WIN):
            return dice.pick(wins)
        return dice.pick([cell for cell, _ in self.options])

    def shortcut(self) -> "Generator[None, None, None]":
        yield None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        for _ in range(len(self._game.moves) - len(self._played)):
            self._game.undo_last()
        return self._after(Move(*divmod(cell, self._cols)), depth, alpha, beta, 1)

    def _after(self, move: Move, depth: int, alpha: int, beta: int, ply: int) -> "Scoring":
        """The score of `move`, with `depth` more moves to follow it."""
        game = self._game
        game.add_move(move)
        yield None
        if game.winner() == DRAW:
            score = 0
        elif game.winner():
            score = WON - ply if game.last_player_won() else ply - WON
        elif not depth:
            self.guesses += 1
            score = 0
        else:
            score = WON
            for reply in game.legal_moves():
                ceiling = min(beta, score)
                answer = yield from self._after(reply, depth - 1, -ceiling, -alpha, ply + 1)
                score = min(score, -answer)
                if score <= alpha:
                    break
        game.undo_last()
        return score


def make_player(rules: "Rules") -> SearchPlayer:
    return SearchPlayer(rules.cols, lambda played: PlainSearch(rules, played), _EFFORTS)
