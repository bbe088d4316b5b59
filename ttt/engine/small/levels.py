"""Work out how each level plays 3×3, as a list of (cell, weight) choices.

Every level blends rules of thumb that people use, so that its mistakes look like those of a person
who overlooked something.
"""

from typing import TYPE_CHECKING

from ttt.engine.small.masks import FULL, LINES, cells_in, finishing_cells
from ttt.engine.small.solver import CERTAIN

if TYPE_CHECKING:
    from ttt.engine.small.solver import Solver

    Choices = list[tuple[int, int]]

SOLVING_LEVELS = ("hard", "expert")

# These are percentages of the turns on which the skill matters.
_EASY_SEES_OWN_LINE = 55
_EASY_SEES_THREAT = 20
_HARD_LOOKS_AHEAD = 75
# Expert gives up this much of its odds against a careless opponent, for the sake of variety.
_VARIETY = CERTAIN // 40

# Each mask has the cells that share an edge with that cell.
_BESIDE = (0o012, 0o025, 0o042, 0o121, 0o252, 0o424, 0o210, 0o520, 0o240)


def weighted_choices(solver: "Solver", level: str, mine: int, theirs: int) -> "Choices":
    """Return the moves that `level` may play. The SOLVING_LEVELS need the position solved first."""
    if level == "easy":
        return _easy(mine, theirs, solver.misere)
    sensible = _sensible_cells(mine, theirs, solver.misere)
    habit = [(cell, _appeal(cell, mine, theirs, solver.misere)) for cell in cells_in(sensible)]
    if level == "medium":
        return habit
    perfect = _perfect([each for each in solver.choices(mine, theirs) if sensible >> each[0] & 1])
    return perfect if level == "expert" else _blend(_HARD_LOOKS_AHEAD, perfect, habit)


def _easy(mine: int, theirs: int, misere: bool) -> "Choices":
    """Choose as easy does: prefer adjacent marks, and often overlook a win or a threat."""
    free = FULL ^ mine ^ theirs
    choices = [(cell, 3 if _BESIDE[cell] & mine else 1) for cell in cells_in(free)]
    finishing = finishing_cells(mine) & free
    if misere:
        return _blend(_EASY_SEES_OWN_LINE, _evenly(free ^ finishing), choices)
    choices = _blend(_EASY_SEES_THREAT, _evenly(finishing_cells(theirs) & free), choices)
    return _blend(_EASY_SEES_OWN_LINE, _evenly(finishing), choices)


def _sensible_cells(mine: int, theirs: int, misere: bool) -> int:
    """Return a mask of the winning cells, or else the blocking cells, or else all free cells.

    In misère, prefer the cells that make no line, and above all the opponent's last safe cell.
    """
    free = FULL ^ mine ^ theirs
    finishing, their_finishing = finishing_cells(mine) & free, finishing_cells(theirs) & free
    if not misere:
        return finishing or their_finishing or free
    safe, their_safe = free ^ finishing, free ^ their_finishing
    their_last_refuge = 0 if their_safe & (their_safe - 1) else their_safe
    return safe & their_last_refuge or safe or free


def _appeal(cell: int, mine: int, theirs: int, misere: bool) -> int:
    """Weight a cell by its open lines, with a bonus if one is begun. In misère, do the reverse."""
    lines = [line for line in LINES if line >> cell & 1 and not line & theirs]
    promise = len(lines) + (1 if [line for line in lines if line & mine] else 0)
    return (6 - promise) ** 2 if misere else 1 + promise**2


def _perfect(choices: list[tuple[int, int, int]]) -> "Choices":
    """Return those of the best moves that leave the opponent most room to go wrong."""
    best, best_odds = max([(score, odds) for _, score, odds in choices])
    return [
        (cell, 1) for cell, score, odds in choices if score == best and odds >= best_odds - _VARIETY
    ]


def _evenly(cells: int) -> "Choices":
    return [(cell, 1) for cell in cells_in(cells)]


def _blend(percent: int, first: "Choices", otherwise: "Choices") -> "Choices":
    """Mix two lists so that `first` gets `percent` of the weight, unless it is empty."""
    if not first:
        return otherwise
    first_scale = percent * sum([weight for _, weight in otherwise])
    other_scale = (100 - percent) * sum([weight for _, weight in first])
    return [(cell, weight * first_scale) for cell, weight in first] + [
        (cell, weight * other_scale) for cell, weight in otherwise
    ]
