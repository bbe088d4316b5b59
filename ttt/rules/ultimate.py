"""Ultimate has nine small boards, and each move picks the board for the next move."""

from ttt.rules.errors import WrongBoardError
from ttt.rules.grid import has_room, runs_through
from ttt.rules.marks import DRAW, EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.position import BLOCKED, IN_LINE, Position, Region, Rules
from ttt.sentences import say

SIDE = 3
_BOARDS = tuple([Move(row, col) for row in range(SIDE) for col in range(SIDE)])
# No place is called just "right", because "the right board" would be misread.
PLACES = (
    # Translators: these nine are a {place}, of a small board or of a square.
    (say("top left"), say("top middle"), say("top right")),
    (say("middle left"), say("centre"), say("middle right")),
    (say("bottom left"), say("bottom middle"), say("bottom right")),
)


def board_of(move: Move) -> Move:
    """Return the small board that holds `move`, with its row and column from 0 to 2."""
    return Move(move.row // SIDE, move.col // SIDE)


def board_picked_by(move: Move) -> Move:
    """Return the small board that `move` sends the opponent to: its place in its own board."""
    return Move(move.row % SIDE, move.col % SIDE)


def board_name(board: Move) -> str:
    """Return the name of a small board, such as `top left`."""
    return PLACES[board.row][board.col]


class UltimatePosition(Position):
    """Three small boards in a row win. A won or full small board is closed."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._results = [[EMPTY] * SIDE for _ in range(SIDE)]
        self._picked: list[Move] = []
        self._squares: dict[Move, tuple[Move, ...]] = {}  # This caches each board's squares.

    def check(self, move: Move) -> None:
        board, forced = board_of(move), self._forced_board()
        if forced is not None and board != forced:
            raise WrongBoardError(
                say(
                    "This move must be in the {place} board: the last move sent you there.",
                    place=board_name(forced),
                )
            )
        if not self._is_open(board):
            raise WrongBoardError(say("The {place} board is closed.", place=board_name(board)))

    def place(self, move: Move, mark: str) -> None:
        super().place(move, mark)
        board, cell = board_of(move), board_picked_by(move)
        self._picked.append(cell)
        small = self._cells_of(board)
        if runs_through(small, cell, SIDE):
            self._results[board.row][board.col] = mark
            self.runs = runs_through(self._results, board, SIDE)
        elif _is_full(small):
            self._results[board.row][board.col] = DRAW
        if self.runs:
            self.winner = mark
        elif _is_full(self._results):
            self.winner = DRAW

    def lift(self, move: Move) -> None:
        super().lift(move)
        board = board_of(move)
        self._results[board.row][board.col] = EMPTY
        self._picked.pop()

    def legal_moves(self) -> list[Move]:
        forced = self._forced_board()
        if forced is None:
            return [move for move in super().legal_moves() if self._is_open(board_of(move))]
        return [
            Move(forced.row * SIDE + row, forced.col * SIDE + col)
            for row, marks in enumerate(self._cells_of(forced))
            for col, mark in enumerate(marks)
            if mark == EMPTY
        ]

    def has_open_line(self) -> bool:
        return any(has_room(self._prospects(mark), mark, SIDE) for mark in (X, O))

    def memory(self) -> object:
        return self._forced_board()

    def small_boards(self) -> list[list[str]]:
        return [list(row) for row in self._results]

    def regions(self) -> list[Region]:
        playable = self._playable_boards()
        return [
            Region(
                board_name(board),
                self._squares_of(board),
                self._results[board.row][board.col].strip(),
                board in playable,
            )
            for board in _BOARDS
        ]

    def strokes(self) -> list[tuple[Move, Move]]:
        """Return strokes that cross the boards' centres and end at the outer boards' far cells."""
        return [
            (_far_cell(first, middle), _far_cell(last, middle))
            for first, middle, last in self.lines
        ]

    def cues(self) -> dict[Move, str]:
        """Mark the unplayable cells or, after a win, the winner's marks in the line of boards."""
        if self.winner is None:
            cells, playable = self.cells, self._playable_boards()
            shut = [board for board in _BOARDS if board not in playable]
            squares = [one for board in shut for one in self._squares_of(board)]
            return {one: BLOCKED for one in squares if cells[one[0]][one[1]] == EMPTY}
        squares = [one for line in self.lines for board in line for one in self._squares_of(board)]
        return {one: IN_LINE for one in squares if self.cells[one.row][one.col] == self.winner}

    def _prospects(self, mark: str) -> list[list[str]]:
        """Return the small boards, with DRAW for each open one that `mark` can no longer win."""
        results = self.small_boards()
        for board in _BOARDS:
            if self._is_open(board) and not has_room(self._cells_of(board), mark, SIDE):
                results[board.row][board.col] = DRAW
        return results

    def _playable_boards(self) -> list[Move]:
        if self.winner is not None:
            return []
        forced = self._forced_board()
        return [forced] if forced else [board for board in _BOARDS if self._is_open(board)]

    def _squares_of(self, board: Move) -> tuple[Move, ...]:
        if board not in self._squares:
            top, left = board.row * SIDE, board.col * SIDE
            self._squares[board] = tuple([Move(top + row, left + col) for row, col in _BOARDS])
        return self._squares[board]

    def _forced_board(self) -> Move | None:
        return self._picked[-1] if self._picked and self._is_open(self._picked[-1]) else None

    def _is_open(self, board: Move) -> bool:
        return self._results[board.row][board.col] == EMPTY

    def _cells_of(self, board: Move) -> list[list[str]]:
        top, left = board.row * SIDE, board.col * SIDE
        return [row[left : left + SIDE] for row in self.cells[top : top + SIDE]]


def _far_cell(board: Move, neighbour: Move) -> Move:
    return Move(*[own * SIDE + 1 + own - other for own, other in zip(board, neighbour)])


def _is_full(cells: list[list[str]]) -> bool:
    return all(EMPTY not in row for row in cells)
