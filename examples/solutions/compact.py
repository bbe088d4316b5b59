"""This file solves the assignment `compact`."""

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class Move:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


class MoveStack:
    def __init__(self) -> None:
        self.moves: list[Move] = []

    def get_size(self) -> int:
        return len(self.moves)

    def top(self) -> Move:
        return self.moves[-1]

    def push(self, move: Move) -> None:
        self.moves.append(move)

    def pop(self) -> None:
        self.moves.pop()


class GameState:
    def __init__(self) -> None:
        self.cells = ["_"] * 9
        self.stack = MoveStack()

    def get_current_player(self) -> int:
        return self.stack.get_size() % 2

    def add_move(self, move: Move) -> int:
        if self.cells[3 * move.x + move.y] != "_":
            return -1
        self.cells[3 * move.x + move.y] = "xo"[self.get_current_player()]
        self.stack.push(move)
        return 0 if self.stack.get_size() == 9 else 1

    def undo_last(self) -> bool:
        if self.stack.get_size() == 0:
            return False
        move = self.stack.top()
        self.cells[3 * move.x + move.y] = "_"
        self.stack.pop()
        return True

    def display_board_state(self) -> None:
        for start in (0, 3, 6):
            print("".join(self.cells[start : start + 3]))

    def check_last_player_win(self) -> bool:
        mark = "ox"[self.get_current_player()]
        return any(all(self.cells[square] == mark for square in line) for line in LINES)


def play(game: GameState, words: list[str]) -> bool:
    """Make the move in a typed line, and return whether it was legal."""
    if len(words) != 3 or words[0] != "move" or not set(words[1:]) <= {"0", "1", "2"}:
        return False
    return game.add_move(Move(int(words[1]), int(words[2]))) != -1


def main() -> None:
    game = GameState()
    game.display_board_state()
    while not game.check_last_player_win() and game.stack.get_size() < 9:
        print(f"Player {game.get_current_player()} make a turn.")
        words = input().split()
        if words == ["undo"]:
            if game.undo_last():
                game.display_board_state()
            else:
                print("No moves to undo.")
        elif play(game, words):
            game.display_board_state()
        else:
            print("Incorrect move. Please try again.")
    if game.check_last_player_win():
        print(f"Player {1 - game.get_current_player()} won!")
    else:
        print("It is a draw.")


if __name__ == "__main__":
    main()
