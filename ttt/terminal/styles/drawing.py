"""Draw the default style's board. It is all ASCII, and reads the same without colour.

The numbers above and to the left are those that a player types, and count from 0. A square's name
counts rows from 1. To avoid two bare numbers for a row, the right margin gives whole names.
"""

from collections.abc import Callable

from ttt.rules.marks import DRAW, EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS, square_name
from ttt.rules.position import FADING
from ttt.rules.state import GameState
from ttt.rules.ultimate import SIDE, board_of, board_picked_by

_COLOURS = {X: "1;31", O: "1;36"}
_FAINT = "2"
_REVERSED = ";7"
_MARGIN = "    "
# A larger board with gridlines would not fit on a screen of 24 lines.
_MAX_RULED_SIDE = 8
_MAX_NAMED_COLUMNS = 5
# A closed small board is covered with one of these, which has three rows of three cells.
_COVERS = {
    X: (" \\     / ", "    X    ", " /     \\ "),
    O: (" /-----\\ ", " |  O  | ", " \\-----/ "),
    DRAW: (" ======= ", "  drawn  ", " ======= "),
}


class Drawing:
    """A drawing shows one position.

    `(X)` is the last move, `[X]` is in a line, and `x` is about to vanish.
    """

    def __init__(self, game: GameState, painted: Callable[[str, str], str]) -> None:
        self._rules = game.rules
        self._board = game.board
        self._small_boards = game.small_boards()
        self._cues = game.cues()
        self._playable = set(game.legal_moves())
        self._last = game.moves.top() if game.moves else None
        self._in_line = {square for line in game.winning_lines() for square in line}
        self._painted = painted
        self._marks_fall = game.marks_fall
        self._is_ruled = max(self._rules.rows, self._rules.cols) <= _MAX_RULED_SIDE
        # This many rows and columns lie between two gridlines.
        self._height, self._width = self._rules.rows, self._rules.cols
        if self._is_ruled or self._small_boards:
            self._height = self._width = SIDE if self._small_boards else 1

    def lines(self) -> list[str]:
        columns = range(self._rules.cols)
        gridline = _MARGIN + self._across(["---" for _ in columns], "+")
        first = 1 if self._marks_fall else 0  # Where marks fall, a player counts columns from 1.
        lines = [self._labels([f"{col + first:>2} " for col in columns])]
        for row in range(self._rules.rows):
            if row % self._height == 0:
                lines.append(gridline)
            cells = self._across([self._cell(Move(row, col)) for col in columns], "|")
            number = "" if self._marks_fall else row
            lines.append(f"{number:>3} {cells}  {self._painted(self._names(row), _FAINT)}")
        lines.append(gridline)
        if self._rules.cols > _MAX_NAMED_COLUMNS:
            letters = self._labels([f" {LETTERS[col]} " for col in columns])
            lines.append(self._painted(letters, _FAINT))
        return lines

    def _across(self, cells: list[str], divider: str) -> str:
        starts = range(0, len(cells), self._width)
        groups = ["".join(cells[start : start + self._width]) for start in starts]
        return divider + divider.join(groups) + divider

    def _labels(self, labels: list[str]) -> str:
        return (_MARGIN + self._across(labels, " ")).rstrip()

    def _names(self, row: int) -> str:
        names = [square_name(Move(row, col)) for col in range(self._rules.cols)]
        return " ".join(names) if len(names) <= _MAX_NAMED_COLUMNS else f"{names[0]}-{names[-1]}"

    def _cell(self, square: Move) -> str:
        """Draw one square, three characters wide."""
        if self._small_boards:
            board = board_of(square)
            result = self._small_boards[board.row][board.col]
            if result != EMPTY:
                return self._cover(square, result)
        mark = self._board[square.row][square.col]
        if mark == EMPTY:
            return " . " if square in self._playable and not self._is_ruled else "   "
        if self._cues.get(square) == FADING:
            return self._painted(f" {mark.lower()} ", _FAINT)
        if square in self._in_line and not self._small_boards:
            return self._painted(f"[{mark}]", _COLOURS[mark] + _REVERSED)
        return self._painted(f"({mark})" if square == self._last else f" {mark} ", _COLOURS[mark])

    def _cover(self, square: Move, result: str) -> str:
        """Return the piece of a closed small board's cover that lies on `square`."""
        row, col = board_picked_by(square)
        piece = _COVERS[result][row][3 * col : 3 * col + 3]
        colour = _COLOURS.get(result, _FAINT)
        if board_of(square) in self._in_line:
            return self._painted(f"[{result}]" if row == col == 1 else piece, colour + _REVERSED)
        if square == self._last and (result != DRAW or row != 1):
            piece = f"({self._board[square.row][square.col]})"
        return self._painted(piece, colour)
