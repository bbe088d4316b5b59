"""This `winner` says who has won, and is right in every position."""


def winner(board: list[list[str]]) -> str | None:
    columns = [[row[col] for row in board] for col in range(3)]
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    for line in board + columns + diagonals:
        if line[0] != " " and line[0] == line[1] == line[2]:
            return line[0]
    return None if any(" " in row for row in board) else "?"
