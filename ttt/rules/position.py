"""The part of a game that differs between rule sets."""

from typing import NamedTuple

from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move

# `family` names the Position class; `run` is how many marks in a row make a line.
Rules = NamedTuple(
    "Rules", [("name", str), ("family", str), ("rows", int), ("cols", int), ("run", int)]
)


class Position:
    """The marks on a board and what they amount to. A rule set is a subclass.

    `GameState` owns the turn and the common checks: it calls `place` only for an empty cell
    of an unfinished game that `check` has passed, and `lift` only for the latest move.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cells = [[EMPTY] * rules.cols for _ in range(rules.rows)]
        self.winner: str | None = None
        self.lines: list[tuple[Move, ...]] = []

    def check(self, move: Move) -> None:
        """Raise an IllegalMoveError if these rules forbid the empty cell `move`."""

    def place(self, move: Move, mark: str) -> None:
        """Put `mark` down. A subclass also sets `winner` and `lines` if that ends the game."""
        self.cells[move.row][move.col] = mark

    def lift(self, move: Move) -> None:
        """Reverse the latest `place`."""
        self.cells[move.row][move.col] = EMPTY
        self.winner = None
        self.lines = []

    def legal_moves(self) -> list[Move]:
        """The cells that an unfinished game accepts, in row order."""
        return [
            Move(row, col)
            for row, marks in enumerate(self.cells)
            for col, mark in enumerate(marks)
            if mark == EMPTY
        ]

    def small_boards(self) -> list[list[str]]:
        """Where the board is made of boards: rows of X, O, DRAW, or EMPTY for an open one."""
        return []
