"""Define the games on a plain grid: classic, gomoku, misère and any size such as 4x5-4."""

from typing import TYPE_CHECKING

from ttt.rules.marks import DRAW, EMPTY, O, X, other
from ttt.rules.moves import Move
from ttt.rules.position import Position, Rules, line_of

if TYPE_CHECKING:
    from ttt.rules.position import Run

# A line runs across, down, or along one of the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def runs_through(cells: list[list[str]], move: Move, run: int) -> "list[Run]":
    """Return each whole run of at least `run` equal marks that passes through `move`."""
    # This calls no helper, for speed: every move of a student's search comes through here.
    start_row, start_col = move
    mark, rows, cols, runs = cells[start_row][start_col], len(cells), len(cells[0]), []
    for down, across in DIRECTIONS:
        row, col, length = start_row + down, start_col + across, 1
        while row < rows and 0 <= col < cols and cells[row][col] == mark:
            row, col, length = row + down, col + across, length + 1
        row, col = start_row - down, start_col - across
        while row >= 0 and 0 <= col < cols and cells[row][col] == mark:
            row, col, length = row - down, col - across, length + 1
        if length >= run:
            runs.append((row + down, col + across, down, across, length))
    return runs


def lines_through(cells: list[list[str]], move: Move, run: int) -> list[tuple[Move, ...]]:
    """Return the same runs as `runs_through`, each as a tuple of squares."""
    return [line_of(one) for one in runs_through(cells, move, run)]


def has_room(cells: list[list[str]], mark: str, run: int) -> bool:
    """Say whether `mark` could still get `run` in a row somewhere on the board."""
    rows, cols = len(cells), len(cells[0])
    for start in range(rows * cols):
        for down, across in DIRECTIONS:
            (row, col), length = divmod(start, cols), 0
            while row < rows and 0 <= col < cols and cells[row][col] in (EMPTY, mark):
                row, col, length = row + down, col + across, length + 1
                if length == run:
                    return True
    return False


class GridPosition(Position):
    """The first line wins. A full board without a line is a draw."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._empty_cells = rules.rows * rules.cols

    def place(self, move: Move, mark: str) -> None:
        self.cells[move[0]][move[1]] = mark  # Calling `super` would take a tenth longer.
        self._empty_cells -= 1
        self.runs = runs_through(self.cells, move, self.rules.run)
        if self.runs:
            self.winner = self.winner_after_line(mark)
        elif not self._empty_cells:
            self.winner = DRAW

    def lift(self, move: Move) -> None:
        self.cells[move[0]][move[1]] = EMPTY
        self.winner, self.runs = None, []
        self._empty_cells += 1

    def has_open_line(self) -> bool:
        return any(has_room(self.cells, mark, self.rules.run) for mark in (X, O))

    def winner_after_line(self, mark: str) -> str:
        """Return who wins when `mark` completes a line."""
        return mark


class MiserePosition(GridPosition):
    """The first line loses."""

    def winner_after_line(self, mark: str) -> str:
        return other(mark)
