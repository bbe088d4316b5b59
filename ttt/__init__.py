"""Play tic-tac-toe and its relatives, in Python that CPython, Pyodide and MicroPython all run."""

import sys

# The imports below would end in a traceback. MicroPython calls itself 3.4, and is fine.
if sys.version_info < (3, 10) and "MicroPython" not in sys.version:
    sys.exit("ttt needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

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

__version__ = "2.0.0"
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
