"""The part of a game that differs between rule sets."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move

if TYPE_CHECKING:
    # Marks in a row: the first one's row and column, a step down and across, and how many.
    # A search meets many, and seldom asks for their squares.
    Run = tuple[int, int, int, int, int]

# `family` names the Position class; `run` is how many marks in a row make a line.
Rules = NamedTuple(
    "Rules", [("name", str), ("family", str), ("rows", int), ("cols", int), ("run", int)]
)

# A part of the board that is won as a whole. `result` is a mark, DRAW, or "" while it is open.
Region = NamedTuple(
    "Region",
    [("name", str), ("cells", "tuple[Move, ...]"), ("result", str), ("is_playable", bool)],
)

# Cues: what a position says of a cell, beyond its mark.
IN_LINE = "win"
BLOCKED = "blocked"  # Empty, but not to be played now.
FADING = "fading"  # Its mark goes with the next move.
OLDEST = "oldest"  # Its mark goes with the move after that.
VANISHED = "vanished"  # Its mark went with the last move.


def is_free_choice(regions: list[Region]) -> bool:
    """Whether the player to move may choose among several regions."""
    return len([region for region in regions if region.is_playable]) > 1


def line_of(run: "Run") -> tuple[Move, ...]:
    row, col, down, across, length = run
    return tuple([Move(row + step * down, col + step * across) for step in range(length)])


class Position:
    """The marks on a board and what they amount to. A rule set is a subclass.

    `GameState` owns the turn and the common checks: it calls `place` only for an empty cell
    of an unfinished game that `check` has passed, and `lift` only for the latest move.
    `regions`, `strokes` and `cues` tell page and terminal what to draw, so they know no rules.
    """

    restricts_moves = False  # Whether `cues` must look for what `legal_moves` leaves out.
    marks_kept = 0  # By each side. 0 for all of them.
    marks_fall = False  # Whether a player chooses a column, and `landing` gives the square.

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cells = [[EMPTY] * rules.cols for _ in range(rules.rows)]
        self.winner: str | None = None
        self.runs: list[Run] = []  # Those that ended the game.
        self._all_moves: tuple[Move, ...] = ()  # Made when first wanted.

    @property
    def lines(self) -> list[tuple[Move, ...]]:
        return [line_of(run) for run in self.runs]

    def check(self, move: Move) -> None:
        """Raise an IllegalMoveError if these rules forbid the empty cell `move`."""

    def place(self, move: Move, mark: str) -> None:
        """Put `mark` down. A subclass also sets `winner` and `runs` if that ends the game."""
        self.cells[move.row][move.col] = mark

    def lift(self, move: Move) -> None:
        """Reverse the latest `place`."""
        self.cells[move.row][move.col] = EMPTY
        self.winner = None
        self.runs = []

    def legal_moves(self) -> list[Move]:
        """The cells that an unfinished game accepts, in row order."""
        if not self._all_moves:
            rows, cols = range(self.rules.rows), range(self.rules.cols)
            self._all_moves = tuple([Move(row, col) for row in rows for col in cols])
        cells = self.cells
        return [move for move in self._all_moves if cells[move[0]][move[1]] == EMPTY]

    def landing(self, move: Move) -> Move:
        """The square that a player means by choosing `move`. It need not be legal."""
        return move

    def has_open_line(self) -> bool:
        """Whether some line is not yet blocked for both players. True if the rules cannot say."""
        return True

    def memory(self) -> object:
        """Whatever, beside the marks and the turn, bears on an unfinished game. It is hashable."""
        return None

    def copy(self) -> "Position":
        """An independent one. A subclass keeps what changes in lists, or in lists of lists."""
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():
            if type(value) is list:
                value = [item[:] if type(item) is list else item for item in value]
            setattr(twin, name, value)
        return twin

    def small_boards(self) -> list[list[str]]:
        """Where the board is made of boards: rows of X, O, DRAW, or EMPTY for an open one."""
        return []

    def regions(self) -> list[Region]:
        """In row order."""
        return []

    def strokes(self) -> list[tuple[Move, Move]]:
        """The cells at the two ends of each line that ended the game."""
        return [(line[0], line[-1]) for line in self.lines]

    def cues(self) -> dict[Move, str]:
        if self.winner is not None or not self.restricts_moves:
            return {move: IN_LINE for line in self.lines for move in line}
        allowed = set(self.legal_moves())
        return {move: BLOCKED for move in Position.legal_moves(self) if move not in allowed}
