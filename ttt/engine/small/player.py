"""Play and assess classic and misère. No result depends on the clock."""

from typing import TYPE_CHECKING

from ttt.engine.exact import ExactPlayer
from ttt.engine.small.levels import SOLVING_LEVELS, weighted_choices
from ttt.engine.small.solver import WON, Solver
from ttt.engine.verdict import LOSS, SCORES, TIE, WIN, Assessment, Verdict
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.request import Request
    from ttt.rules.position import Rules


class SmallPlayer(ExactPlayer):
    """This player keeps its solver, so a position takes several steps only the first time."""

    def __init__(self, misere: bool) -> None:
        self._solver = Solver(misere)

    def think(self, request: "Request") -> "Iterator[Move | None]":
        mine, theirs = marks_of(request.moves)
        if request.level in SOLVING_LEVELS:
            yield from self._solver.solve(mine, theirs)
        choices = weighted_choices(self._solver, request.level, mine, theirs)
        yield _move(request.dice.weighted(choices))

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        mine, theirs = marks_of(request.moves)
        yield from self._solver.solve(mine, theirs)
        choices = self._solver.choices(mine, theirs)
        verdicts = {_move(cell): _verdict(score, len(choices)) for cell, score, _ in choices}
        best = _move(weighted_choices(self._solver, "expert", mine, theirs)[0][0])
        yield Assessment(best, verdicts, SCORES[verdicts[best].outcome])


def make_player(rules: "Rules") -> SmallPlayer:
    return SmallPlayer(rules.family == "misere")


def marks_of(moves: list[Move]) -> tuple[int, int]:
    """Return the masks of the player to move and of the opponent."""
    mine = theirs = 0
    for row, col in moves:
        mine, theirs = theirs, mine | 1 << (3 * row + col)
    return mine, theirs


def _move(cell: int) -> Move:
    return Move(cell // 3, cell % 3)


def _verdict(score: int, free_cells: int) -> Verdict:
    if not score:
        return Verdict(TIE, free_cells)
    return Verdict(WIN if score > 0 else LOSS, WON - abs(score))
