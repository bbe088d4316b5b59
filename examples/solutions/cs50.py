"""This file solves the assignment `cs50`. It remembers each board's value, so it is quick."""

Board = list[list[str | None]]
Action = tuple[int, int]

values: dict[str, int] = {}


def initial_state() -> Board:
    return [[None, None, None] for _ in range(3)]


def player(board: Board) -> str:
    return "X" if len(actions(board)) % 2 == 1 else "O"


def actions(board: Board) -> set[Action]:
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}


def result(board: Board, action: Action) -> Board:
    if action not in actions(board):
        raise ValueError(f"{action} is not a free square")
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board: Board) -> str | None:
    diagonals = [(board[0][0], board[1][1], board[2][2]), (board[0][2], board[1][1], board[2][0])]
    for first, second, third in [*board, *zip(*board), *diagonals]:
        if first is not None and first == second == third:
            return str(first)
    return None


def terminal(board: Board) -> bool:
    return winner(board) is not None or not actions(board)


def utility(board: Board) -> int:
    return {"X": 1, "O": -1, None: 0}[winner(board)]


def value(board: Board) -> int:
    if terminal(board):
        return utility(board)
    key = str(board)
    if key not in values:
        best = max if player(board) == "X" else min
        values[key] = best(value(result(board, action)) for action in actions(board))
    return values[key]


def minimax(board: Board) -> Action | None:
    if terminal(board):
        return None
    best = max if player(board) == "X" else min
    return best(actions(board), key=lambda action: value(result(board, action)))
