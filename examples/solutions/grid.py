"""This file solves the assignment `grid`."""

Board = list[list[str]]


def clear(board: Board) -> None:
    for row in board:
        row[:] = [" ", " ", " "]


def display(board: Board) -> None:
    print("\n-----\n".join("|".join(row) for row in board))


def take_turn(board: Board, player: str) -> str:
    while True:
        print(f"It is now {player}'s turn.")
        print("Please enter your move in the form row column.")
        print("So 0 0 would be the top left, and 0 2 would be the top right.")
        words = input().split()
        if len(words) != 2 or not all(word in ("0", "1", "2") for word in words):
            print("Invalid entry: row and column must both be between 0 and 2 (inclusive).")
        else:
            row, col = map(int, words)
            if board[row][col] == " ":
                board[row][col] = player
                return "O" if player == "X" else "X"
            print(f"Invalid entry: Row {row} at Column {col} already contains: {board[row][col]}")
        print("Please try again.")


def winner(board: Board) -> str:
    columns = [list(column) for column in zip(*board)]
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    for mark in "XO":
        if [mark] * 3 in board + columns + diagonals:
            return mark
    return " " if any(" " in row for row in board) else "?"


def main() -> None:
    board = [["", "", ""], ["", "", ""], ["", "", ""]]
    clear(board)
    display(board)
    player = "X"
    while winner(board) == " ":
        player = take_turn(board, player)
        display(board)
    if winner(board) == "?":
        print("Nobody won. Please play again.")
    else:
        print(f"Congratulations, {winner(board)} YOU WON!")


if __name__ == "__main__":
    main()
