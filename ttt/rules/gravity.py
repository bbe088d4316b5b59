"""In four in a row, a mark falls to the lowest free square of its column."""

from ttt.rules.errors import IllegalMoveError
from ttt.rules.grid import GridPosition
from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.sentences import say


class GravityPosition(GridPosition):
    """A mark rests on the bottom row or on another mark."""

    marks_fall = True

    def check(self, move: Move) -> None:
        landing = self.landing(move)
        if move != landing:
            raise IllegalMoveError(
                say("A mark in that column falls to {square}.", square=square_name(landing))
            )

    def legal_moves(self) -> list[Move]:
        top = self.cells[0]
        return sorted([self.landing(Move(0, col)) for col in range(len(top)) if top[col] == EMPTY])

    def landing(self, move: Move) -> Move:
        cells, row, col = self.cells, self.rules.rows - 1, move[1]
        while row and cells[row][col] != EMPTY:
            row -= 1
        return Move(row, col)
