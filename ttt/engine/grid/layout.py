"""Build what all positions on one size of board share, such as the lines through each cell."""

from typing import TYPE_CHECKING

from ttt.engine.grid.evaluation import Tables
from ttt.engine.grid.lines import Lines
from ttt.engine.search.alphabeta import add_keys
from ttt.rules.grid import DIRECTIONS

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.grid.lines import Effect
    from ttt.rules.position import Rules

    # A crossing describes one line through a cell. It has the line's number, what a mark adds to
    # the line, and the step between its cells. For `Lines`, it also has that mark's known effects
    # and its spot.
    Crossing = tuple[int, int, int, dict[int, Effect], tuple[int, int, int]]

# A cell's *tag* has the cell in these bits. Above them is its nearness to the middle, which breaks
# ties.
CELL_MASK = 511


class Layout:
    """A layout lists the lines that are long enough to win on. Side 0 is X, and side 1 is O."""

    def __init__(self, rules: "Rules") -> None:
        self.size = rules.rows * rules.cols
        self.lines = Lines(rules.run)
        self.tables = Tables()
        self.cells_of: list[range] = []
        self.tags: list[int] = []
        # These two are indexed by side and then by cell.
        self.crossings: tuple[list[list[Crossing]], ...] = ([], [])
        self.keys: tuple[list[int], ...] = ([], [])
        self._rules = rules
        # If a request is abandoned, the next request carries on with this generator.
        self._building = self._build()

    def prepare(self) -> "Iterator[None]":
        """Fill the layout in."""
        # `yield from` would close the builder along with an abandoned request.
        for _ in self._building:
            yield None

    def around(self, cell: int, reach: int) -> set[int]:
        """Return the cells up to `reach` steps from `cell` along its lines."""
        near: set[int] = set()
        for number, _, _, _, (_, place, _) in self.crossings[0][cell]:
            near.update(self.cells_of[number][max(0, place - reach) : place + reach + 1])
        return near

    def _build(self) -> "Iterator[None]":
        rows, cols = self._rules.rows, self._rules.cols
        for cell in range(self.size):
            row, col = divmod(cell, cols)
            centrality = rows + cols - abs(2 * row - rows + 1) - abs(2 * col - cols + 1)
            self.tags.append(centrality * (CELL_MASK + 1) + cell)
            for crossings in self.crossings:
                crossings.append([])
            if not cell % 32:
                yield None
        yield from add_keys(self.keys, self.size)
        for row in range(rows):
            for col in range(cols) if row == 0 else (0, cols - 1):
                for down, across in DIRECTIONS:
                    if not (row >= down and 0 <= col - across < cols):
                        self._add_line(row, col, down, across)
                        yield None
        yield from self.tables.fill()

    def _add_line(self, row: int, col: int, down: int, across: int) -> None:
        rules, length = self._rules, 0
        while row + length * down < rules.rows and 0 <= col + length * across < rules.cols:
            length += 1
        if length < rules.run:
            return
        first, stride = row * rules.cols + col, down * rules.cols + across
        number, cells = len(self.cells_of), range(first, first + length * stride, stride)
        self.cells_of.append(cells)
        for place, cell in enumerate(cells):
            for side in (0, 1):
                spot = (side, place, length)
                crossing = (number, side + 1 << 2 * place, stride, self.lines.effects(spot), spot)
                self.crossings[side][cell].append(crossing)
