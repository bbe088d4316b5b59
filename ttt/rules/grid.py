"""So many in a row on a plain grid: classic, gomoku, any RxC-K, and misère."""

from ttt.rules.marks import DRAW, other
from ttt.rules.moves import Move
from ttt.rules.position import Position, Rules

# Across, down, and the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def lines_through(cells: list[list[str]], move: Move, run: int) -> list[tuple[Move, ...]]:
    """The unbroken lines of `run` or more equal marks through `move`, each at its full length."""
    lines = []
    for down, across in DIRECTIONS:
        before = _reach(cells, move, -down, -across)
        after = _reach(cells, move, down, across)
        if before + 1 + after >= run:
            steps = range(-before, after + 1)
            lines.append(tuple(Move(move.row + n * down, move.col + n * across) for n in steps))
    return lines


def _reach(cells: list[list[str]], start: Move, down: int, across: int) -> int:
    """How many cells beyond `start` repeat its mark in one direction."""
    mark = cells[start.row][start.col]
    row, col, count = start.row + down, start.col + across, 0
    while 0 <= row < len(cells) and 0 <= col < len(cells[0]) and cells[row][col] == mark:
        row, col, count = row + down, col + across, count + 1
    return count


class GridPosition(Position):
    """The first line wins; a full board without one is a draw."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._empty_cells = rules.rows * rules.cols

    def place(self, move: Move, mark: str) -> None:
        super().place(move, mark)
        self._empty_cells -= 1
        self.lines = lines_through(self.cells, move, self.rules.run)
        if self.lines:
            self.winner = self.winner_after_line(mark)
        elif not self._empty_cells:
            self.winner = DRAW

    def lift(self, move: Move) -> None:
        super().lift(move)
        self._empty_cells += 1

    def winner_after_line(self, mark: str) -> str:
        """Who wins when `mark` completes a line."""
        return mark


class MiserePosition(GridPosition):
    """The first line loses."""

    def winner_after_line(self, mark: str) -> str:
        return other(mark)
