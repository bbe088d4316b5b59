"""Name the marks and the results of a game. Nearly every part of the program imports these."""

X = "X"
O = "O"  # noqa: E741 - the mark's own name
EMPTY = " "
DRAW = "?"


def other(mark: str) -> str:
    """Return the opponent's mark."""
    return O if mark == X else X


def player_of(index: int) -> str:
    """Return the mark that makes the move at `index`, counted from 0."""
    return O if index % 2 else X
