"""Sets a position of ultimate up for searching, and says how each level plays it."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import DEEPEST, WON, Effort
from ttt.engine.search.player import SearchPlayer
from ttt.engine.ultimate.board import Board
from ttt.engine.ultimate.shapes import SURE, Shapes
from ttt.engine.ultimate.tree import Tree

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Scoring
    from ttt.engine.ultimate.board import Rated
    from ttt.rules.position import Rules

_UNIT = SURE**3 * 10 // 54
_EFFORTS = {
    "medium": Effort(1, 200, _UNIT // 3),
    "hard": Effort(4, 1000, _UNIT // 20),
    "expert": Effort(DEEPEST, 0, _UNIT // 500),
}
_CHILD_SEES_BOARD = 70


class UltimateSearch:
    """A Search of ultimate."""

    unit = _UNIT
    others_score: "int | None" = None

    def __init__(self, shapes: Shapes, played: list[int]) -> None:
        self.guesses = 0
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self._shapes = shapes
        self._played = played
        self._side = len(played) % 2
        self._moves: dict[int, Rated] = {}

    def prepare(self) -> "Iterator[None]":
        yield from self._shapes.prepare()
        keys = [0] * 9
        for turn, cell in enumerate(self._played):
            where, spot = divmod(_swap_numbering(cell), 9)
            keys[where] |= 1 << (spot if turn % 2 else spot + 9)
        # One shape a step: each of the nine, and what a move that picks its own board makes of it.
        for where, key in enumerate(keys):
            yield None
            for step in self._shapes.of(key).steps[self._side]:
                if step[0] == where:
                    yield None
                    self._shapes.of(step[3])
        board = Board(self._shapes, keys)
        self._small = list(board.small)
        self._tree = Tree(self._shapes, board, self._side)
        yield None
        for move in self._legal_moves(board):
            cell = _swap_numbering(move[1] * 9 + move[2])
            wins = board.deciders(self._side) >> move[1] & 1 and self._takes_board(move)
            self._moves[cell] = move
            self.options.append((cell, WON - 1 if wins else move[0]))
            yield None

    def impulse(self, dice: "Dice") -> int:
        """Usually takes a small board when it can, and never asks where a move sends you."""
        cells = [cell for cell, _ in self.options]
        takers = [cell for cell in cells if self._takes_board(self._moves[cell])]
        return dice.pick(takers if takers and dice.chance(_CHILD_SEES_BOARD) else cells)

    def shortcut(self) -> "Generator[None, None, None]":
        yield None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        tree = self._tree
        for where, shape in enumerate(self._small):
            tree.board.put(where, shape)
        score = yield from tree.after(self._moves[cell], depth, alpha, beta, 1, 1)
        self.guesses = tree.guesses
        return score

    def _legal_moves(self, board: Board) -> "list[Rated]":
        side = self._side
        ours, others = board.prospects(side), board.prospects(1 - side)
        targets = [_swap_numbering(self._played[-1]) % 9] if self._played else range(9)
        return [
            move
            for target in targets
            for move in board.rate(side, target, ours, others, -WON, WON, 0)
        ]

    def _takes_board(self, move: "Rated") -> bool:
        return self._shapes.is_won_by(move[3], self._side)


def make_player(rules: "Rules") -> SearchPlayer:
    shapes = Shapes()
    return SearchPlayer(rules.cols, lambda played: UltimateSearch(shapes, played), _EFFORTS)


def _swap_numbering(cell: int) -> int:
    """From `9 * row + col` to `9 * board + cell within it`, or back."""
    return cell // 27 * 27 + cell // 3 % 3 * 9 + cell // 9 % 3 * 3 + cell % 3
