"""Define three formats of the usual programming exercise. Teachers compare them line by line."""

from ttt.match.record import Record
from ttt.rules.errors import IllegalMoveError, OccupiedError, OutOfRangeError
from ttt.rules.marks import DRAW, EMPTY, X
from ttt.rules.moves import Move
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.terminal.styles.style import Style


class ClassroomStyle(Style):
    """A classroom style shows any game on a plain grid, but not ultimate."""

    @classmethod
    def check(cls, rules: Rules) -> None:
        if GameState(rules.name).small_boards():
            raise ValueError(
                "The classroom styles cannot show ultimate, as they have no small boards."
                " Leave out --style to play it."
            )


class GridStyle(ClassroomStyle):
    """This style draws a row as `X|O| `, with `-----` between the rows."""

    def show(self, game: GameState) -> None:
        self.screen.say(str(game))

    def ask(self, game: GameState) -> None:
        self.screen.say(
            f"It is now {game.current_player}'s turn.",
            "Please enter your move in the form row column.",
            f"So 0 0 would be the top left, and 0 {game.rules.cols - 1} would be the top right.",
        )

    def refuse_move(self, game: GameState, move: Move, error: IllegalMoveError) -> None:
        if isinstance(error, OccupiedError):
            mark = game.board[move.row][move.col]
            self.refuse_line(f"Row {move.row} at Column {move.col} already contains: {mark}")
        elif isinstance(error, OutOfRangeError):
            self.refuse_line(f"{_limits(game.rules, 'must both be')} (inclusive).")
        else:
            self.refuse_line(str(error))

    def refuse_line(self, cause: str) -> None:
        self.screen.say(f"Invalid entry: {cause}", "Please try again.")

    def end(self, game: GameState, record: Record) -> None:
        if game.winner() == DRAW:
            self.screen.say("Nobody won. Please play again.")
        else:
            self.screen.say(f"Congratulations, {game.winner()} YOU WON!")


class CompactStyle(ClassroomStyle):
    """This style draws a row as `xo_`, and calls the players 0 and 1."""

    def show(self, game: GameState) -> None:
        self.screen.say(*["".join(row).lower().replace(EMPTY, "_") for row in game.board])

    def ask(self, game: GameState) -> None:
        self.screen.say(f"{_player(game.current_player)} make a turn.")

    def refuse_move(self, game: GameState, move: Move, error: IllegalMoveError) -> None:
        self.screen.say("Incorrect move. Please try again.")

    def announce_reply(self, game: GameState) -> None:
        row, col = game.moves.top()
        self.screen.say(f"{_player(game.board[row][col])} played {row} {col}.")

    def end(self, game: GameState, record: Record) -> None:
        winner = game.winner()
        self.screen.say("Draw!" if winner == DRAW else f"{_player(winner)} won!")


class DashesStyle(ClassroomStyle):
    """This style draws a row as `X O -`, and clears the screen for each new position."""

    def begin(self, game: GameState, record: Record) -> None:
        self._draw(game)

    def show(self, game: GameState) -> None:
        self.screen.clear()
        self._draw(game)

    def ask(self, game: GameState) -> None:
        self.screen.say(f"Enter a row and a column for {game.current_player}:")

    def refuse_move(self, game: GameState, move: Move, error: IllegalMoveError) -> None:
        if isinstance(error, OccupiedError):
            self.screen.say("That space is taken.")
        elif isinstance(error, OutOfRangeError):
            self.screen.say(_limits(game.rules, "must be").capitalize() + ".")
        else:
            self.screen.say(str(error))

    def end(self, game: GameState, record: Record) -> None:
        self.screen.say("Tie game!" if game.winner() == DRAW else f"{game.winner()} Wins!")

    def _draw(self, game: GameState) -> None:
        self.screen.say(*[" ".join("".join(row).replace(EMPTY, "-")) for row in game.board])


def _player(mark: str | None) -> str:
    return "Player 0" if mark == X else "Player 1"


def _limits(rules: Rules, verb: str) -> str:
    last_row, last_col = rules.rows - 1, rules.cols - 1
    if last_row == last_col:
        return f"row and column {verb} between 0 and {last_row}"
    return f"row must be between 0 and {last_row}, and column between 0 and {last_col}"
