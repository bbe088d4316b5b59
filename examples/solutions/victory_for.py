"""This file solves the assignment `victory-for`."""


def victory_for(board: list[list[int | str]], sign: str) -> bool:
    for n in range(3):
        if all(board[n][k] == sign for k in range(3)) or all(row[n] == sign for row in board):
            return True
    falling = all(board[n][n] == sign for n in range(3))
    return falling or all(board[n][2 - n] == sign for n in range(3))
