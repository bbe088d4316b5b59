"""Solve infinite by retrograde analysis, which works backwards from the finished games.

A position can repeat, so a search forwards would never end. A position is stored as the last six
squares played, oldest first, as the digits of one number. The squares are numbered as on a
telephone:

    1 2 3     After b2 a1 c3 the position is 519.
    4 5 6     After b2 a1 c3 b1 c1 c2 it is 519236, and X's a3 makes that 192367:
    7 8 9     the 5 has vanished.

The player who moved last owns the last digit and every second one before it.
"""

from typing import TYPE_CHECKING

from ttt.engine.small.masks import LINES, cells_in
from ttt.engine.small.solver import MIRROR, QUARTER_TURN

if TYPE_CHECKING:
    from collections.abc import Iterator

_SQUARES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_SIXTH_DIGIT = 100_000
_TRIPLES = tuple([[cell + 1 for cell in cells_in(line)] for line in LINES])
_POSITIONS_PER_STEP = 8
# A canonical position starts with a corner, an edge or the centre, so its first digit is 1, 2 or 5.
_TABLE_SIZE = 6 * _SIXTH_DIGIT


def after(position: int, square: int) -> int:
    return position % _SIXTH_DIGIT * 10 + square


def free_squares(position: int) -> list[int]:
    taken = 0
    while position:
        taken, position = taken | 1 << position % 10, position // 10
    return [square for square in _SQUARES if not taken >> square & 1]


def is_over(position: int) -> bool:
    """Say whether the player who moved last has three in a row."""
    return sorted([position % 10, position // 100 % 10, position // 10_000 % 10]) in _TRIPLES


class InfiniteSolver:
    """This solver finds every position from which a side can force a win.

    It stores only one of each set of symmetric positions, which leaves about 9,000.
    """

    def __init__(self) -> None:
        # At each position, this has the plies to the end plus 1, or 0 if nobody can force a win. It
        # is not a dict, because MicroPython's large dicts are slow.
        self._known = bytearray()
        self._views: list[list[int]] = []
        self._least_views: dict[int, list[list[int]]] = {}
        self._work = self._solve()

    def solve(self) -> "Iterator[None]":
        """Solve the game in steps, continuing from where an abandoned call stopped."""
        for _ in self._work:
            yield None

    def plies(self, position: int) -> int | None:
        """Return how many plies best play lasts, or None if it goes on for ever.

        Run `solve` first. The player to move wins if the result is odd. The caller must apply the
        limit on a game's length.
        """
        known = self._known[self._canonical(position)]
        return known - 1 if known else None

    def _solve(self) -> "Iterator[None]":
        for view in _symmetries():
            self._views.append([a * 100 + b * 10 + c for a in view for b in view for c in view])
            yield None
        known = self._known = bytearray(_TABLE_SIZE)
        layer = []
        for endings in _endings():
            for position in map(self._canonical, endings):
                layer += [] if known[position] else [position]
                known[position] = 1
            yield None
        escapes = bytearray(_TABLE_SIZE)  # This counts the moves not yet known to lose.
        plies = 0
        while layer:
            plies, later, layer = plies + 1, layer, []
            for count, position in enumerate(later):
                for earlier in self._before(position):
                    # One move to a lost position wins. A loss needs all to lead to won ones.
                    if not plies % 2:
                        escapes[earlier] = (escapes[earlier] or self._choices(earlier)) - 1
                    if plies % 2 or not escapes[earlier]:
                        known[earlier] = plies + 1
                        layer.append(earlier)
                if not count % _POSITIONS_PER_STEP:
                    yield None

    def _before(self, position: int) -> set[int]:
        """Return the unsolved positions from which one move leads to `position`."""
        rest = position // 10
        earlier = [rest] if position else []
        if position >= _SIXTH_DIGIT:
            earlier += [vanished * _SIXTH_DIGIT + rest for vanished in free_squares(position)]
        return {one for one in map(self._canonical, earlier) if not self._known[one]}

    def _choices(self, position: int) -> int:
        """Count the moves that differ by more than a symmetry. Four marks leave no symmetry."""
        squares = free_squares(position)
        if position >= 1000:
            return len(squares)
        return len({self._canonical(after(position, square)) for square in squares})

    def _canonical(self, position: int) -> int:
        """Return the least of the position's eight symmetric images.

        The three older marks nearly always decide which image that is.
        """
        older, newer = position // 1000, position % 1000
        views = self._least_views.get(older)
        if views is None:
            least = min([view[older] for view in self._views])
            views = self._least_views[older] = [one for one in self._views if one[older] == least]
        if len(views) == 1:
            return views[0][older] * 1000 + views[0][newer]
        return min([view[older] * 1000 + view[newer] for view in views])


def _symmetries() -> list[list[int]]:
    """Return what each digit becomes under each of the eight symmetries. 0 means no square."""
    views, cells = [], list(range(9))
    for _ in range(4):
        cells = [QUARTER_TURN[cell] for cell in cells]
        views += [cells, [MIRROR[cell] for cell in cells]]
    return [[0] + [cell + 1 for cell in view] for view in views]


def _endings() -> "Iterator[list[int]]":
    """Yield, in batches, the finished positions that the solver starts from.

    Their last mover holds the top row, the middle row or one diagonal. Every other line is
    symmetric to one of these.
    """
    for line in ((1, 2, 3), (4, 5, 6), (1, 5, 9)):
        for a, b, c in [(a, b, sum(line) - a - b) for a in line for b in line if a != b]:
            for middle in free_squares(a * 100 + b * 10 + c):
                start = a * 1000 + middle * 100 + b * 10
                fives = [(start + last) * 10 + c for last in free_squares(start + c)]
                yield [gap * _SIXTH_DIGIT + five for five in fives for gap in free_squares(five)]
                yield fives
