"""Search grids by alpha-beta, with every forced move but only the most appealing quiet moves."""

from typing import TYPE_CHECKING

from ttt.engine.grid.evaluation import estimate
from ttt.engine.grid.fours import defences, fives, win_by_fours
from ttt.engine.grid.layout import CELL_MASK
from ttt.engine.grid.lines import DOUBLE_FOUR, SPLIT_TWO
from ttt.engine.grid.proofs import ProofSearch
from ttt.engine.search.alphabeta import PLY, AlphaBeta
from ttt.engine.search.base import PROVED, WON

if TYPE_CHECKING:
    from ttt.engine.grid.position import SearchPosition
    from ttt.engine.search.alphabeta import Choices
    from ttt.engine.search.base import Scoring


# This is the score when every move tried loses, but not every move was tried.
_ALL_TRIED_LOSE = -PROVED // 2
# These are the depths that moves use up, by rank. An answer to a threat costs little, so attacks
# are followed a long way.
_QUIET_COSTS = [4, 5, 7, 8, 9, 10, 11, 11] + [12] * 361
_FORCED_COSTS = [1, 1, 2, 3, 4, 5] + [6] * 361
# Past its depth the search still answers open threes, for this much longer.
_EXTRA_DEPTH = 12
# MicroPython's stack ends near 140 calls. A move takes two, and a proof search may follow.
_LONGEST_LINE = 30


class GridTree(AlphaBeta):
    """This tree searches a grid.

    It looks for wins by threes only if `proves` is true. `start` is the turn at the search's root.
    """

    def __init__(self, proves: bool = False) -> None:
        super().__init__()
        self.start = 0
        # There is a proof search for each side as the attacker.
        self.proofs = [ProofSearch(), ProofSearch()] if proves else []

    def after(
        self, position: "SearchPosition", move: int, depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """Score a move that does not win at once."""
        position = position.after(move)
        yield None
        turn, mine, theirs = position.turn, position.mine, position.theirs
        if mine[1] and fives(mine):
            return turn + 1 - WON
        blocks, goes_on = fives(theirs), turn - self.start < _LONGEST_LINE
        if len(blocks) > 1:
            return WON - turn - 2
        if blocks and goes_on:
            return -(yield from self.after(position, blocks[0], depth, -beta, -alpha))
        win = (yield from win_by_fours(position)) if mine[1] else None
        if win:
            return -win[1]
        if not goes_on or (depth <= 0 and (depth <= -_EXTRA_DEPTH or not _faces_three(position))):
            self.guesses += 1
            return -estimate(mine[2], theirs[2])
        steps = _proof_steps(depth, beta > alpha + 1) if self.proofs else 0
        proved = (yield from self.proofs[turn & 1].win(position, steps)) if steps else None
        if proved:
            return -proved[1]
        score = self.recall(position.key, depth, -beta, -alpha)
        if score is None:
            forced = yield from defences(position)
            choices = _answers(position, *forced) if forced else _quiet_moves(position, depth)
            score = yield from self.search(position, position.key, choices, depth, -beta, -alpha)
        return -score


def width_at(depth: int) -> int:
    """Return how many quiet moves are tried with `depth` left."""
    return 6 + 2 * depth // PLY


def _proof_steps(depth: int, is_principal: bool) -> int:
    """Return the steps that the proof search gets, which double with each ply of depth.

    Most go to the principal variation, the line that both sides are expected to play.
    """
    moves = min(depth // PLY, 16)
    if is_principal:
        return 8 << moves if moves > 0 else 0
    return 1 << moves - 1 if moves > 2 else 0


def _answers(position: "SearchPosition", cells: set[int], rest: int) -> "Choices":
    return [rank & CELL_MASK for rank in position.ranks(cells)], _FORCED_COSTS, rest, False


def _quiet_moves(position: "SearchPosition", depth: int) -> "Choices":
    width, mine, theirs = max(1, width_at(depth)), position.mine[0], position.theirs[0]
    cells = [cell for cell, code in enumerate(mine) if code + theirs[cell] >= SPLIT_TWO]
    if len(cells) <= width:
        # A mark never harms its owner, so a cell in no window is never the only good move.
        cells = [cell for cell, code in enumerate(mine) if code or theirs[cell]]
    moves = [rank & CELL_MASK for rank in position.ranks(cells)[:width]]
    if len(cells) > width:
        return moves, _QUIET_COSTS, _ALL_TRIED_LOSE + position.turn, True
    return moves, _QUIET_COSTS, -WON if cells else 0, False


def _faces_three(position: "SearchPosition") -> bool:
    codes, fours, _ = position.theirs
    for cell in fours:  # noqa: SIM110 - a generator would cost more than the loop
        if codes[cell] >= DOUBLE_FOUR:
            return True
    return False
