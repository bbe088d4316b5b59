"""Tic-tac-toe and its relatives, in Python that CPython, Pyodide and MicroPython all run."""

from ttt.rules.errors import (
    GameOverError,
    IllegalMoveError,
    OccupiedError,
    OutOfRangeError,
    WrongBoardError,
)
from ttt.rules.marks import DRAW
from ttt.rules.moves import Move, MoveStack
from ttt.rules.state import GameState

__all__ = [
    "DRAW",
    "GameOverError",
    "GameState",
    "IllegalMoveError",
    "Move",
    "MoveStack",
    "OccupiedError",
    "OutOfRangeError",
    "WrongBoardError",
]
