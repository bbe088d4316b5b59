"""This file solves the assignment `has-won`."""

LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


def win_check(board: list[str], mark: str) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)
