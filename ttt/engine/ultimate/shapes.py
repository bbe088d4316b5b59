"""List the features of one small board, as one side sees it. Each is a number below FEATURES."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import TABLE_SIZE
from ttt.engine.small.masks import FULL, LINES, cells_in, finishing_cells, has_line

if TYPE_CHECKING:
    from collections.abc import Iterator

# These are four sets of nine cells: the side's marks, the other side's, and the cells on which each
# could take the board.
CELL_FEATURES = 36
# Each of these features comes once for each such line of the side's. The number after it does the
# same for the other side's lines.
_BEGUN_LINE, _EMPTY_LINE = 36, 38
# One of sixteen features gives both sides' stages. A side cannot win the board, or can win it
# later, or could take it on one cell, or could take it on several.
_STAGES = 40
# A closed board has one of these, and nothing else.
WON_BOARD, LOST_BOARD, DRAWN_BOARD = 56, 57, 58
FEATURES = 59
_EVERY_LINE = (1 << len(LINES)) - 1


class Shapes:
    """This class holds tables of 3×3 patterns, and a bounded cache of their features.

    Sets of cells and sets of lines are both masks.
    """

    def __init__(self) -> None:
        # These are indexed by one side's marks.
        self.finishing: list[int] = []
        self.cells: list[list[int]] = []
        self._complete: list[bool] = []
        self._touched: list[int] = []
        self._begun: list[int] = []
        self._features: dict[int, tuple[int, ...]] = {}

    def prepare(self) -> "Iterator[None]":
        """Build the tables, continuing from where an abandoned request stopped."""
        for marks in range(FULL + 1):
            if marks == len(self.finishing):
                held = [(1 << at, line & marks) for at, line in enumerate(LINES) if line & marks]
                self._touched.append(sum([line for line, _ in held]))
                self._begun.append(sum([line for line, own in held if not own & own - 1]))
                self.cells.append(cells_in(marks))
                self._complete.append(has_line(marks))
                self.finishing.append(finishing_cells(marks))
                if not marks % 8:
                    yield None

    def features(self, mine: int, theirs: int) -> tuple[int, ...]:
        found = self._features.get(mine << 9 | theirs)
        if not found:
            if len(self._features) >= TABLE_SIZE:
                self._features.clear()
            found = self._features[mine << 9 | theirs] = tuple(self._work_out(mine, theirs))
        return found

    def _work_out(self, mine: int, theirs: int) -> list[int]:
        if self._complete[mine] or self._complete[theirs]:
            return [WON_BOARD if self._complete[mine] else LOST_BOARD]
        if mine | theirs == FULL:
            return [DRAWN_BOARD]
        cells, found, stages = self.cells, [], 0
        for side, own, others in ((0, mine, theirs), (1, theirs, mine)):
            blocked, takers = self._touched[others], cells[self.finishing[own] & ~others]
            found += [9 * side + cell for cell in cells[own]]
            found += [18 + 9 * side + cell for cell in takers]
            found += [_BEGUN_LINE + side] * len(cells[self._begun[own] & ~blocked])
            found += [_EMPTY_LINE + side] * len(cells[_EVERY_LINE ^ (self._touched[own] | blocked)])
            stages = 4 * stages + (blocked != _EVERY_LINE) + min(len(takers), 2)
        return found + [_STAGES + stages]
