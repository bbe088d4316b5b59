"""Define `Position`, the base class for the part of a game that differs between rule sets."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move

if TYPE_CHECKING:
    # A run of marks is (first row, first column, step down, step across, length).
    # It does not list its squares, because a search meets many runs and seldom needs them.
    Run = tuple[int, int, int, int, int]

# `family` names the Position class; `run` is how many marks in a row make a line.
Rules = NamedTuple(
    "Rules", [("name", str), ("family", str), ("rows", int), ("cols", int), ("run", int)]
)

# A region is a part of the board that is won as a whole, such as a small board in ultimate.
# Its `result` is a mark, DRAW, or "" while it is open.
Region = NamedTuple(
    "Region",
    [("name", str), ("cells", "tuple[Move, ...]"), ("result", str), ("is_playable", bool)],
)

# A cue says what is special about a cell, besides its mark.
IN_LINE = "win"
BLOCKED = "blocked"  # The cell is empty, but may not be played now.
FADING = "fading"  # The cell's mark vanishes with the next move.
OLDEST = "oldest"  # The cell's mark vanishes with the move after that.
VANISHED = "vanished"  # The cell's mark vanished with the last move.


def is_free_choice(regions: list[Region]) -> bool:
    """Say whether the player to move may choose among several regions."""
    return len([region for region in regions if region.is_playable]) > 1


def line_of(run: "Run") -> tuple[Move, ...]:
    """Return the squares of `run`."""
    row, col, down, across, length = run
    return tuple([Move(row + step * down, col + step * across) for step in range(length)])


class Position:
    """A position holds the marks on a board and the result. Each rule set is a subclass.

    `GameState` keeps the turn and makes the common checks. It calls `place` only for an empty cell
    of an unfinished game that has passed `check`, and `lift` only for the latest move. `regions`,
    `strokes` and `cues` tell the page and the terminal what to draw, so that they need not know the
    rules.
    """

    restricts_moves = False  # If true, `cues` marks the empty cells that are illegal as BLOCKED.
    marks_kept = 0  # Each side keeps this many marks. 0 means that all marks stay.
    marks_fall = False  # If true, a player chooses a column, and `landing` gives the square.

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cells = [[EMPTY] * rules.cols for _ in range(rules.rows)]
        self.winner: str | None = None
        self.runs: list[Run] = []  # These runs ended the game.
        self._all_moves: tuple[Move, ...] = ()  # `legal_moves` fills this on its first call.

    @property
    def lines(self) -> list[tuple[Move, ...]]:
        return [line_of(run) for run in self.runs]

    def check(self, move: Move) -> None:
        """Raise an IllegalMoveError if these rules forbid the empty cell `move`."""

    def place(self, move: Move, mark: str) -> None:
        """Put `mark` in a cell. A subclass also sets `winner` and `runs` if the game ends."""
        self.cells[move.row][move.col] = mark

    def lift(self, move: Move) -> None:
        """Reverse the latest `place`."""
        self.cells[move.row][move.col] = EMPTY
        self.winner = None
        self.runs = []

    def legal_moves(self) -> list[Move]:
        """Return the cells that may be played in an unfinished game, in row order."""
        if not self._all_moves:
            rows, cols = range(self.rules.rows), range(self.rules.cols)
            self._all_moves = tuple([Move(row, col) for row in rows for col in cols])
        cells = self.cells
        return [move for move in self._all_moves if cells[move[0]][move[1]] == EMPTY]

    def landing(self, move: Move) -> Move:
        """Return the square that a player means by choosing `move`. It need not be legal."""
        return move

    def has_open_line(self) -> bool:
        """Say whether either player could still make a line. Return True if that is unknown."""
        return True

    def memory(self) -> object:
        """Return any state, besides the marks and the turn, that affects play. It must hash."""
        return None

    def copy(self) -> "Position":
        """Return an independent copy.

        Only lists and lists of lists are copied, so a subclass must keep its game state in those.
        """
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():
            if type(value) is list:
                value = [item[:] if type(item) is list else item for item in value]
            setattr(twin, name, value)
        return twin

    def small_boards(self) -> list[list[str]]:
        """Return the small boards' results as rows of X, O, DRAW or EMPTY, if the game has any."""
        return []

    def regions(self) -> list[Region]:
        """Return the parts of the board that are won as a whole, in row order."""
        return []

    def strokes(self) -> list[tuple[Move, Move]]:
        """Return the cells at the two ends of each line that ended the game."""
        return [(line[0], line[-1]) for line in self.lines]

    def cues(self) -> dict[Move, str]:
        """Return the cue of each cell that has one."""
        if self.winner is not None or not self.restricts_moves:
            return {move: IN_LINE for line in self.lines for move in line}
        allowed = set(self.legal_moves())
        return {move: BLOCKED for move in Position.legal_moves(self) if move not in allowed}
