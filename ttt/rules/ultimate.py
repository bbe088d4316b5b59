"""Ultimate: nine small boards, where each move picks the board of the next."""

from ttt.rules.errors import WrongBoardError
from ttt.rules.grid import lines_through
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.position import Position, Rules
from ttt.sentences import say

SIDE = 3
BOARD_NAMES = (
    (say("top left"), say("top"), say("top right")),
    (say("left"), say("centre"), say("right")),
    (say("bottom left"), say("bottom"), say("bottom right")),
)


def board_of(move: Move) -> Move:
    """The small board that holds `move`, with row and column from 0 to 2."""
    return Move(move.row // SIDE, move.col // SIDE)


def board_picked_by(move: Move) -> Move:
    """The small board that `move` points at: its own place within its small board."""
    return Move(move.row % SIDE, move.col % SIDE)


def board_name(board: Move) -> str:
    """Such as `top left`."""
    return BOARD_NAMES[board.row][board.col]


class UltimatePosition(Position):
    """Three small boards in a row win. A won or full small board is closed."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._results = [[EMPTY] * SIDE for _ in range(SIDE)]
        self._picked: list[Move] = []

    def check(self, move: Move) -> None:
        board, forced = board_of(move), self._forced_board()
        if forced is not None and board != forced:
            raise WrongBoardError(
                say("This move must be in the {place} board.", place=board_name(forced))
            )
        if not self._is_open(board):
            raise WrongBoardError(say("The {place} board is closed.", place=board_name(board)))

    def place(self, move: Move, mark: str) -> None:
        super().place(move, mark)
        board, cell = board_of(move), board_picked_by(move)
        self._picked.append(cell)
        small = self._cells_of(board)
        if lines_through(small, cell, SIDE):
            self._results[board.row][board.col] = mark
            self.lines = lines_through(self._results, board, SIDE)
        elif _is_full(small):
            self._results[board.row][board.col] = DRAW
        if self.lines:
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

    def small_boards(self) -> list[list[str]]:
        return [list(row) for row in self._results]

    def _forced_board(self) -> Move | None:
        return self._picked[-1] if self._picked and self._is_open(self._picked[-1]) else None

    def _is_open(self, board: Move) -> bool:
        return self._results[board.row][board.col] == EMPTY

    def _cells_of(self, board: Move) -> list[list[str]]:
        top, left = board.row * SIDE, board.col * SIDE
        return [row[left : left + SIDE] for row in self.cells[top : top + SIDE]]


def _is_full(cells: list[list[str]]) -> bool:
    return all(EMPTY not in row for row in cells)
