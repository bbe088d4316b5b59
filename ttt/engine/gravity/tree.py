"""Search four in a row by alpha-beta. The worse a move looks, the less depth it gets."""

from typing import TYPE_CHECKING

from ttt.engine.gravity.features import BITS
from ttt.engine.gravity.node import after, node_of
from ttt.engine.search.alphabeta import PLY, AlphaBeta
from ttt.engine.search.base import PROVED, TABLE_SIZE, WON

if TYPE_CHECKING:
    from ttt.engine.gravity.network import Network
    from ttt.engine.gravity.node import Node, Position
    from ttt.engine.search.alphabeta import Choices
    from ttt.engine.search.base import Scoring

# The best-looking move uses up a little less than a ply. Any other uses up a ply, and one more part
# of a ply for each _GAP by which it looks worse.
_FIRST_COST, _GAP, _MOST_COST = PLY - 1, 150, 7 * PLY
# Futility pruning skips a move that is behind by this much for each ply still to search.
_FUTILITY_MARGIN = 600
# A node holds a long vector, so fewer are kept.
_MOST_NODES = TABLE_SIZE // 2
_PRIME = 1_048_573


class GravityTree(AlphaBeta):
    """This tree searches four in a row.

    Yielding costs about as much as a node, so a quick interpreter takes several `nodes_a_step`.
    """

    def __init__(self, network: "Network", nodes_a_step: int = 1) -> None:
        super().__init__()
        self._network = network
        self._nodes_a_step = self._nodes_left = nodes_a_step
        self._nodes: dict[int, Node] = {}

    def after(
        self, position: "Position", move: int, depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """Score a move that neither wins at once nor lets the other side do so."""
        key = 2 * position[1] + (position[0] | 1 << move)  # No two positions share this.
        key = key << 20 | key % _PRIME  # MicroPython hashes only the low bits.
        node = self._nodes.get(key)
        if not node:
            if len(self._nodes) >= _MOST_NODES:
                self._nodes.clear()
            node = self._nodes[key] = node_of(self._network, after(self._network, position, move))
        self._nodes_left -= 1
        if not self._nodes_left:
            self._nodes_left = self._nodes_a_step
            yield None
        position, ceiling, ratings = node
        if not ratings or ceiling <= -beta:
            return -ceiling
        if len(ratings) == 1:  # A forced move uses up no depth.
            score = yield from self.after(position, ratings[0] % BITS, depth, -beta, -alpha)
        elif depth <= PLY:
            self.guesses += 1
            score = ratings[0] // BITS
        else:
            known = self.recall(key, depth, -beta, -alpha)
            if known is None:
                choices = _choices(position, ratings, depth, -beta)
                known = yield from self.search(position, key, choices, depth, -beta, -alpha)
            score = known
        return -min(score, ceiling)


def _choices(position: "Position", ratings: tuple[int, ...], depth: int, alpha: int) -> "Choices":
    best, margin = ratings[0] // BITS, _FUTILITY_MARGIN * depth // PLY
    moves, costs = [ratings[0] % BITS], [_FIRST_COST]
    for rating in ratings[1:]:
        score = rating // BITS
        if score + margin < alpha < PROVED:
            return moves, costs, score + margin, True
        moves.append(rating % BITS)
        costs.append(min(_MOST_COST, PLY + (best - score) // _GAP))
    return moves, costs, position[4] + 2 - WON, False
