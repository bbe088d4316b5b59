"""What a cell can hold, and how a game can end."""

X = "X"
O = "O"  # noqa: E741 - the mark's own name
EMPTY = " "
DRAW = "?"


def other(mark: str) -> str:
    """The opposing mark."""
    return O if mark == X else X


def player_of(index: int) -> str:
    """Who makes the move at `index`, counted from 0."""
    return O if index % 2 else X
