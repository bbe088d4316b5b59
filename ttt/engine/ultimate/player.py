"""Set a position of ultimate up for searching, and define how each level plays it."""

import sys
from typing import TYPE_CHECKING

from ttt.engine.search.alphabeta import PLY
from ttt.engine.search.base import DEEPEST, WON, Effort
from ttt.engine.search.player import SearchPlayer
from ttt.engine.ultimate.boards import SmallBoards
from ttt.engine.ultimate.position import ANYWHERE, MOVES, position_after, rate, takes_board
from ttt.engine.ultimate.tree import UltimateTree

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Scoring
    from ttt.rules.position import Rules

_EFFORTS = {
    "medium": Effort(1, 200, 720),
    "hard": Effort(3, 1000, 200),
    "expert": Effort(DEEPEST, 0, 2),
}
_ODDS_UNIT = 900  # benchmarks/calibration.py fits this.
_EASY_SEES_BOARD = 70
_EXPERTS_NODES_A_STEP = 1 if sys.implementation.name == "micropython" else 12


class UltimateSearch:
    """This is the Search of ultimate."""

    others_score: "int | None" = None

    def __init__(self, store: SmallBoards, tree: UltimateTree, played: list[int]) -> None:
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self._store = store
        self.tree = tree
        self._played = [swap_numbering(cell) for cell in played]
        self._takers: list[int] = []

    def prepare(self) -> "Iterator[None]":
        position = self._position = yield from position_after(self._store, self._played)
        turn, moves = len(self._played), []
        # A free choice has many boards, so yield after each.
        for number, board in enumerate(position[0]):
            if board.free and position[1] in (number, ANYWHERE):
                steps = board.steps[turn & 1] or self._store.steps(board, turn & 1)
                moves += [step[1] for step in steps]
                yield None
        scores = {one % MOVES: one // MOVES for one in rate(self._store, position, -WON, WON)}
        for move in moves:
            cell, (takes, wins) = swap_numbering(move), takes_board(self._store, position, move)
            self.options.append(
                (cell, WON - turn - 1 if wins else scores.get(move, turn + 2 - WON))
            )
            self._takers += [cell] * takes
            yield None

    def easy_move(self, dice: "Dice") -> int:
        """Take a small board on most chances, and ignore where a move sends the opponent."""
        if self._takers and dice.chance(_EASY_SEES_BOARD):
            return dice.pick(self._takers)
        return dice.pick([cell for cell, _ in self.options])

    def prove_win(self, depth: int, floor: int) -> "Generator[None, None, None]":
        yield None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        return self.tree.after(self._position, swap_numbering(cell), depth * PLY, alpha, beta)


def make_player(rules: "Rules") -> SearchPlayer:
    store = SmallBoards()
    return SearchPlayer(
        rules.cols,
        lambda tree, played: UltimateSearch(store, tree, played),
        _EFFORTS,
        lambda: UltimateTree(store),
        UltimateTree(store, _EXPERTS_NODES_A_STEP),
        _ODDS_UNIT,
    )


def swap_numbering(cell: int) -> int:
    """Convert `9 * row + col` to `9 * board + cell within it`, or back."""
    return cell // 27 * 27 + cell // 3 % 3 * 9 + cell // 9 % 3 * 3 + cell % 3
