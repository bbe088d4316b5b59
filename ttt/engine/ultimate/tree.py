"""Search ultimate by alpha-beta. The worse a move looks, the less depth it gets."""

from typing import TYPE_CHECKING

from ttt.engine.search.alphabeta import PLY, AlphaBeta
from ttt.engine.search.base import TABLE_SIZE, WON
from ttt.engine.ultimate.position import MOVES, after, rate

if TYPE_CHECKING:
    from ttt.engine.search.alphabeta import Choices
    from ttt.engine.search.base import Scoring
    from ttt.engine.ultimate.boards import SmallBoards
    from ttt.engine.ultimate.position import Position

# Futility pruning skips a move that is behind by this much for each ply still to search.
_FUTILITY_MARGIN = 120
# These are the depths that moves use up, by rank.
_COSTS = [4, 8, 12] + [20] * MOVES


class UltimateTree(AlphaBeta):
    """This tree searches ultimate.

    Yielding costs about as much as a node, so a quick interpreter takes several `nodes_a_step`.
    """

    def __init__(self, store: "SmallBoards", nodes_a_step: int = 1) -> None:
        super().__init__()
        self._store = store
        self._nodes_a_step = self._nodes_left = nodes_a_step
        # This caches each position's ratings, best first, since half of all nodes are searched
        # again.
        self._ratings: dict[int, tuple[int, ...]] = {}

    def after(
        self, position: "Position", move: int, depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """Score a move that neither wins at once nor lets the other side do so."""
        position = after(self._store, position, move)
        self._nodes_left -= 1
        if not self._nodes_left:
            self._nodes_left = self._nodes_a_step
            yield None
        if not position[3]:
            return 0
        if depth <= PLY:
            ratings = rate(self._store, position, -beta, -alpha)
            if not ratings:
                return WON - position[2] - 2
            self.guesses += 1
            return -(max(ratings) // MOVES)
        key = position[7] + position[1]  # The key has the marks, and the board to play in.
        score = self.recall(key, depth, -beta, -alpha)
        if score is None:
            choices = self._choices(position, key, -beta, _FUTILITY_MARGIN * (depth - PLY) // PLY)
            score = yield from self.search(position, key, choices, depth, -beta, -alpha)
        return -score

    def _choices(self, position: "Position", key: int, alpha: int, margin: int) -> "Choices":
        ratings = self._ratings.get(key)
        if ratings is None:
            if len(self._ratings) >= TABLE_SIZE:
                self._ratings.clear()
            ratings = tuple(sorted(rate(self._store, position, -WON, WON), reverse=True))
            self._ratings[key] = ratings
        moves: list[int] = []
        for rating in ratings:
            if rating // MOVES + margin < alpha:
                return moves, _COSTS, rating // MOVES + margin, True
            moves.append(rating % MOVES)
        return moves, _COSTS, position[2] + 2 - WON, False
