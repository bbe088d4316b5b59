"""Alpha-beta for ultimate, which looks less far down moves that seem poor."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import PROVED, WON
from ttt.engine.ultimate.shapes import SURE

if TYPE_CHECKING:
    from ttt.engine.search.base import Scoring
    from ttt.engine.ultimate.board import Board, Rated
    from ttt.engine.ultimate.shapes import Shapes

# A move is passed over if it is behind by more than this for each move still to be searched.
_RECOVERY = SURE**3 * 35 // 1000
_MOST_REMEMBERED = 50_000
_MOVES_PER_STEP = 2


class Tree:
    """Remembers only which move to try first, so a clash of hashes cannot forge a proof."""

    def __init__(self, shapes: "Shapes", board: "Board", side: int) -> None:
        self.board = board
        self.guesses = 0
        self._shapes = shapes
        self._side = side
        self._favourites: dict[int, int] = {}
        self._moves_made = 0

    def after(
        self, move: "Rated", depth: int, alpha: int, beta: int, ply: int, path: int
    ) -> "Scoring":
        """The score of `move`, which is move number `ply` of the search and does not win.

        `path` is a hash of the moves before it.
        """
        _, where, target, key, others, ours = move
        board, side = self.board, (self._side + ply) & 1
        before = board.small[where]
        board.put(where, self._shapes.known.get(key) or self._shapes.of(key))
        self._moves_made += 1
        if not self._moves_made % _MOVES_PER_STEP:
            yield None
        if depth > 1:
            floor = -beta - _RECOVERY * (depth - 1)
            replies = board.rate(side, target, ours, others, floor, WON, ply)
            path = (path * 89 + where * 9 + target) % 9_999_991
            best = (
                (yield from self._best(replies, depth, -beta, -alpha, ply, path)) if replies else 0
            )
        else:
            replies = board.rate(side, target, ours, others, -beta, -alpha, ply)
            best = max(replies)[0] if replies else 0
            if replies and best > -PROVED:
                self.guesses += 1
        board.put(where, before)
        return -best

    def _best(
        self, moves: "list[Rated]", depth: int, alpha: int, beta: int, ply: int, path: int
    ) -> "Scoring":
        self._order(moves, path)
        best, margin = -WON, _RECOVERY * (depth - 1)
        for rank, move in enumerate(moves):
            score = move[0]
            if score <= -PROVED:
                return max(best, score)
            if rank and score + margin <= alpha:
                self.guesses += 1
                return max(best, score + margin)
            if rank and depth > 2:
                shallow = depth - 1 - min(rank, (depth - 1) // 2, 2)
                score = yield from self.after(move, shallow, alpha, alpha + 1, ply + 1, path)
            if not rank or depth <= 2 or score > alpha:
                score = yield from self.after(move, depth - 1, alpha, beta, ply + 1, path)
            if score > best:
                best = score
            if score > alpha:
                alpha = score
                self._favourites[path] = move[1] * 9 + move[2]
                if score >= beta:
                    break
        return best

    def _order(self, moves: "list[Rated]", path: int) -> None:
        """Best first by score, but for the move that was best at the last visit."""
        moves.sort(reverse=True)
        favourite = self._favourites.get(path)
        if favourite is not None:
            for rank, move in enumerate(moves):
                if move[1] * 9 + move[2] == favourite and move[0] > -PROVED:
                    moves.insert(0, moves.pop(rank))
                    break
        elif len(self._favourites) >= _MOST_REMEMBERED:
            self._favourites.clear()
