"""Play any rule family that has no search of its own.

This is alpha-beta on GameState itself, and it knows only who has won.
"""

from typing import TYPE_CHECKING

from ttt.engine.search.alphabeta import PLY, AlphaBeta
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

# Every undecided move scores 0, so the noise only breaks ties.
_EFFORTS = {
    "medium": Effort(0, 0, 100),
    "hard": Effort(3, 2000, 100),
    "expert": Effort(DEEPEST, 0, 100),
}
_EASY_SEES_WIN = 60


class PlainTree(AlphaBeta):
    """This tree is the least that a game must add to AlphaBeta."""

    def after(self, position: GameState, move: int, depth: int, alpha: int, beta: int) -> "Scoring":
        game = position.after(Move(*divmod(move, position.rules.cols)))
        yield None
        turn = len(game.moves)
        if game.winner() == DRAW:
            return 0
        if game.winner():
            return WON - turn if game.last_player_won() else turn - WON
        if depth <= 0:
            self.guesses += 1
            return 0
        key = (game.key(), turn)
        score = self.recall(key, depth, -beta, -alpha)
        if score is None:
            cells = _legal_cells(game)
            choices = (cells, [PLY] * len(cells), -WON, False)
            score = yield from self.search(game, key, choices, depth, -beta, -alpha)
        return -score


class PlainSearch:
    """This class implements the Search protocol for any game."""

    others_score: "int | None" = None

    def __init__(self, rules: "Rules", tree: PlainTree, played: list[int]) -> None:
        self.tree = tree
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self._game = GameState(rules.name)
        self._played = played

    def prepare(self) -> "Iterator[None]":
        for cell in self._played:
            self._game.add_move(Move(*divmod(cell, self._game.rules.cols)))
            yield None
        for cell in _legal_cells(self._game):
            score = yield from self.value(cell, 1, -WON, WON)
            self.options.append((cell, score))

    def easy_move(self, dice: "Dice") -> int:
        wins = [cell for cell, score in self.options if score == WON - len(self._played) - 1]
        if wins and dice.chance(_EASY_SEES_WIN):
            return dice.pick(wins)
        return dice.pick([cell for cell, _ in self.options])

    def prove_win(self, depth: int, floor: int) -> "Generator[None, None, None]":
        yield None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        return self.tree.after(self._game, cell, depth * PLY, alpha, beta)


def make_player(rules: "Rules") -> SearchPlayer:
    return SearchPlayer(
        rules.cols, lambda tree, played: PlainSearch(rules, tree, played), _EFFORTS, PlainTree
    )


def _legal_cells(game: GameState) -> list[int]:
    return [row * game.rules.cols + col for row, col in game.legal_moves()]
