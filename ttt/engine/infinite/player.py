"""Play and assess infinite tic-tac-toe.

The levels differ in how many moves ahead they see. No result depends on the clock.
"""

from typing import TYPE_CHECKING

from ttt.engine.exact import ExactPlayer
from ttt.engine.infinite.solver import InfiniteSolver, after, free_squares, is_over
from ttt.engine.verdict import LOSS, SCORES, TIE, WIN, Assessment, Verdict
from ttt.rules.infinite import MOVE_LIMIT
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.request import Request
    from ttt.rules.position import Rules

# Each pair has how many plies a level sees, its own move included, and on what percentage of its
# turns.
_SIGHT = {
    "easy": [(0, 45), (1, 40), (2, 15)],
    "medium": [(2, 100)],
    "hard": [(6, 75), (4, 25)],
    "expert": [(MOVE_LIMIT, 100)],
}
_SIGHT_WITHOUT_SOLVER = 2  # Looking this many plies ahead needs no solver.
# A game won with `n` moves to come scores _WON - n, a lost one the negative, and any other 0.
_WON = MOVE_LIMIT + 1


class InfinitePlayer(ExactPlayer):
    """This player keeps its solver, so only its first deep answer takes more than one step."""

    def __init__(self) -> None:
        self._solver = InfiniteSolver()

    def think(self, request: "Request") -> "Iterator[Move | None]":
        sight = min(request.dice.weighted(_SIGHT[request.level]), MOVE_LIMIT - len(request.moves))
        if sight > _SIGHT_WITHOUT_SOLVER:
            yield from self._solver.solve()
        best = self._best(_position(request.moves), sight, sets_traps=request.level == "expert")
        yield _move(request.dice.pick(best))

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        yield from self._solver.solve()
        position, left = _position(request.moves), MOVE_LIMIT - len(request.moves)
        verdicts = {
            _move(square): _verdict(self._score(position, square, left), left)
            for square in free_squares(position)
        }
        best = _move(self._best(position, left, sets_traps=True)[0])
        yield Assessment(best, verdicts, SCORES[verdicts[best].outcome])

    def _best(self, position: int, sight: int, sets_traps: bool) -> list[int]:
        """Return the squares that score best when looking `sight` plies ahead.

        With `sets_traps`, prefer the drawing moves that leave the opponent the most ways to lose.
        """
        ranked = []
        for square in free_squares(position):
            score, then = self._score(position, square, sight), after(position, square)
            replies = free_squares(then) if sets_traps and not score else []
            slips = [reply for reply in replies if self._score(then, reply, sight - 1) < 0]
            ranked.append(((score, len(slips)), square))
        top = max(ranked)[0]
        return [square for rank, square in ranked if rank == top]

    def _score(self, position: int, square: int, sight: int) -> int:
        then = after(position, square)
        if sight > _SIGHT_WITHOUT_SOLVER:
            rest = self._solver.plies(then)
        elif is_over(then):
            rest = 0
        else:
            rest = 1 if [one for one in free_squares(then) if is_over(after(then, one))] else None
        if rest is None or rest >= sight:
            return 0
        return rest + 1 - _WON if rest % 2 else _WON - rest - 1


def make_player(_: "Rules") -> InfinitePlayer:
    return InfinitePlayer()


def _position(moves: list[Move]) -> int:
    position = 0
    for row, col in moves:
        position = after(position, 3 * row + col + 1)
    return position


def _move(square: int) -> Move:
    return Move(*divmod(square - 1, 3))


def _verdict(score: int, moves_left: int) -> Verdict:
    if not score:
        return Verdict(TIE, moves_left)
    return Verdict(WIN if score > 0 else LOSS, _WON - abs(score))
