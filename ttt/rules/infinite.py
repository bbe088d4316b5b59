"""In infinite, each side keeps only its three newest marks, so the board never fills."""

from ttt.rules.grid import runs_through
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.position import FADING, OLDEST, VANISHED, Position, Rules

MOVE_LIMIT = 100
ON_BOARD = 6  # The two sides together keep this many marks.


class InfinitePosition(Position):
    """A mark is placed, that side's oldest mark vanishes, and only then are lines checked."""

    marks_kept = ON_BOARD // 2

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._played: list[Move] = []

    def place(self, move: Move, mark: str) -> None:
        super().place(move, mark)
        self._played.append(move)
        self._fill_vanished(EMPTY)
        self.runs = runs_through(self.cells, move, self.rules.run)
        if self.runs:
            self.winner = mark
        elif len(self._played) == MOVE_LIMIT:
            self.winner = DRAW

    def lift(self, move: Move) -> None:
        self._fill_vanished(self.cells[move.row][move.col])
        self._played.pop()
        super().lift(move)

    def memory(self) -> object:
        return tuple(self._played[-ON_BOARD:]), len(self._played)

    def cues(self) -> dict[Move, str]:
        cues, played = super().cues(), self._played
        ages = [(ON_BOARD + 1, VANISHED)]
        ages += [] if self.winner else [(ON_BOARD, FADING), (ON_BOARD - 1, OLDEST)]
        cues.update([(played[-age], cue) for age, cue in ages if age <= len(played)])
        return cues

    def _fill_vanished(self, mark: str) -> None:
        """Put `mark` in the square whose mark vanished with the latest move, if one did."""
        if len(self._played) > ON_BOARD:
            row, col = self._played[-ON_BOARD - 1]
            self.cells[row][col] = mark
