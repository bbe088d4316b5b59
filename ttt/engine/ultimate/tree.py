"""Alpha-beta for ultimate, which looks less far down moves that seem poor."""

from typing import TYPE_CHECKING

from ttt.engine.search.alphabeta import PLY, AlphaBeta
from ttt.engine.search.base import PROVED, WON
from ttt.engine.ultimate.position import after, rate

if TYPE_CHECKING:
    from ttt.engine.search.alphabeta import Choices
    from ttt.engine.search.base import Scoring
    from ttt.engine.ultimate.boards import SmallBoards
    from ttt.engine.ultimate.position import Position

# Futility pruning: a move is passed over if it is behind by this for each move still to search.
_RECOVERY = 190
# By a move's rank.
_COSTS = [4, 8] + [12] * 81


class UltimateTree(AlphaBeta):
    def __init__(self, store: "SmallBoards") -> None:
        super().__init__()
        self._store = store

    def after(
        self, position: "Position", move: int, depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """For a move that neither wins at once nor lets the other side do so."""
        position = after(self._store, position, move)
        if depth > PLY or move & 1:  # A step at every leaf would cost more than it is worth.
            yield None
        if not position[3]:
            return 0
        if depth <= PLY:
            best = max(rate(self._store, position, -beta, -alpha))[0]
            self.guesses += best > -PROVED
            return -best
        key = position[7] + position[1]  # The marks, and the board sent to.
        score = self.recall(key, depth, -beta, -alpha)
        if score is None:
            choices = self._choices(position, -beta, _RECOVERY * (depth - PLY) // PLY)
            score = yield from self.search(position, key, choices, depth, -beta, -alpha)
        return -score

    def _choices(self, position: "Position", alpha: int, margin: int) -> "Choices":
        rated = rate(self._store, position, alpha - margin, WON)
        rated.sort(reverse=True)
        moves: list[int] = []
        for score, move in rated:
            if score <= -PROVED:
                return moves, _COSTS, score, False
            if moves and score + margin <= alpha:
                return moves, _COSTS, score + margin, True
            moves.append(move)
        return moves, _COSTS, -WON, False
