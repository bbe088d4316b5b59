"""This file solves the assignment `dashes`."""

Board = list[list[str]]


def create_game_board(board: Board) -> None:
    for row in range(3):
        board[row] = ["-", "-", "-"]


def print_board(board: Board) -> None:
    for row in board:
        print(*row)


def free_squares(board: Board) -> int:
    return sum(row.count("-") for row in board)


def player_to_move(board: Board) -> str:
    return "X" if free_squares(board) % 2 == 1 else "O"


def mark_space(board: Board, row: int, col: int) -> bool:
    if board[row][col] != "-":
        return False
    board[row][col] = player_to_move(board)
    return True


def game_over(board: Board) -> str | bool:
    for n in range(3):
        if board[n][0] == board[n][1] == board[n][2] != "-":
            return board[n][0]
        if board[0][n] == board[1][n] == board[2][n] != "-":
            return board[0][n]
    for left, right in ((0, 2), (2, 0)):
        if board[0][left] == board[1][1] == board[2][right] != "-":
            return board[1][1]
    return False


def main() -> None:
    board = [["", "", ""], ["", "", ""], ["", "", ""]]
    create_game_board(board)
    print_board(board)
    while not game_over(board) and free_squares(board) > 0:
        words = input(f"Enter a row and a column for {player_to_move(board)}: ").split()
        if len(words) != 2 or not all(word in ("0", "1", "2") for word in words):
            print("Row and column must be between 0 and 2.")
        elif mark_space(board, int(words[0]), int(words[1])):
            print_board(board)
        else:
            print("That space is taken.")
    print(f"{game_over(board)} Wins!" if game_over(board) else "Tie game!")


if __name__ == "__main__":
    main()
