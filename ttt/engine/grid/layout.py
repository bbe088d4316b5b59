"""The lines of a board, and how its cells lie on them."""

from typing import TYPE_CHECKING

from ttt.rules.grid import DIRECTIONS

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.rules.position import Rules

_REACH = 3


class Layout:
    """Only lines long enough to win on are listed."""

    def __init__(self, rules: "Rules") -> None:
        self.size = rules.rows * rules.cols
        self.lines: list[list[int]] = []
        # For each cell and each line through it: the line, the cell's place on it, and 3 ** place.
        self.crossings: list[list[tuple[int, int, int]]] = []
        # For each cell, a tie-breaker that favours the middle, shifted by nine bits, then the cell.
        self.tags: list[int] = []
        self._rules = rules
        self._around: dict[int, set[int]] = {}
        # Kept half done if a request is dropped, so that the next one carries on with it.
        self._building = self._build()

    def prepare(self) -> "Iterator[None]":
        """Fill the layout in."""
        # Not `yield from`, which would close the builder along with a dropped request.
        for _ in self._building:
            yield None

    def around(self, cell: int) -> set[int]:
        """The cells a few steps from `cell` along its lines."""
        if cell not in self._around:
            near: set[int] = set()
            for line, place, _ in self.crossings[cell]:
                near.update(self.lines[line][max(0, place - _REACH) : place + _REACH + 1])
            self._around[cell] = near
        return self._around[cell]

    def _build(self) -> "Iterator[None]":
        rows, cols = self._rules.rows, self._rules.cols
        for row in range(rows):
            for col in range(cols):
                centrality = rows + cols - abs(2 * row - rows + 1) - abs(2 * col - cols + 1)
                self.tags.append(centrality << 9 | row * cols + col)
                self.crossings.append([])
            yield None
        for row in range(rows):
            for col in range(cols) if row == 0 else (0, cols - 1):
                for down, across in DIRECTIONS:
                    if not (row >= down and 0 <= col - across < cols):
                        self._add_line(row, col, down, across)
                yield None

    def _add_line(self, row: int, col: int, down: int, across: int) -> None:
        rules, cells = self._rules, []
        while row < rules.rows and 0 <= col < rules.cols:
            cells.append(row * rules.cols + col)
            row, col = row + down, col + across
        if len(cells) >= rules.run:
            for place, cell in enumerate(cells):
                self.crossings[cell].append((len(self.lines), place, 3**place))
            self.lines.append(cells)
