"""This file solves the assignment `squares`."""

LINES = ("123", "456", "789", "147", "258", "369", "159", "357")


def show(board: dict[str, str]) -> None:
    for row in LINES[:3]:
        print(" | ".join(board[square] for square in row))


def has_won(board: dict[str, str], player: str) -> bool:
    return any(all(board[square] == player for square in line) for line in LINES)


def ask(board: dict[str, str], player: str) -> str:
    while True:
        square = input(f"{player}, choose a square: ").strip()
        if square not in board:
            print("Type a number from 1 to 9.")
        elif board[square] != square:
            print("That square is taken.")
        else:
            return square


def main() -> None:
    board = {square: square for square in "123456789"}
    show(board)
    for player in "XOXOXOXOX":
        board[ask(board, player)] = player
        show(board)
        if has_won(board, player):
            print(f"{player} wins!")
            return
    print("It is a draw.")


if __name__ == "__main__":
    main()
