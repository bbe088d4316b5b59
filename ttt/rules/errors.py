"""These errors say why a move was refused. `GameState.add_move` checks in this order.

They are public, and both `GameState` and the rule sets that it imports raise them.
"""


class IllegalMoveError(ValueError):
    """A move was refused, and the game is unchanged."""


class GameOverError(IllegalMoveError):
    """The game has ended."""


class OutOfRangeError(IllegalMoveError):
    """The board has no such cell."""


class OccupiedError(IllegalMoveError):
    """The cell already holds a mark."""


class WrongBoardError(IllegalMoveError):
    """In ultimate, the cell's small board is closed or is not the one the player was sent to."""
