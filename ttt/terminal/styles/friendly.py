"""Define the default style, which is for someone who has never seen the game."""

from ttt import words
from ttt.match.record import Record
from ttt.rules.errors import IllegalMoveError, OutOfRangeError
from ttt.rules.marks import DRAW
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.state import GameState
from ttt.terminal.styles.drawing import Drawing
from ttt.terminal.styles.style import Style

_BOLD = "1"


class FriendlyStyle(Style):
    """This style says what each move did, and at first shows both ways to type a move."""

    _moves_shown = 0
    _refused = False

    def begin(self, game: GameState, record: Record) -> None:
        self.tell(f"{words.title(game.rules)}. {words.goal(game.rules)}")
        if record.second.level:
            level = words.OPPONENT_NAMES[record.second.level]
            self.tell(f"You are {record.you}, against the computer ({level}).")
        elif record.second.name:
            self.screen.say(f"You are {record.you}, against {record.second.name}.")
        self.tell("At any turn you can type hint, undo, help or quit.")
        self.show(game)

    def show(self, game: GameState) -> None:
        self.screen.say("", *Drawing(game, self.screen.painted).lines(), "")
        undone = "Undone. " if len(game.moves) < self._moves_shown else ""
        self.tell((undone + words.last_move(game)).strip())
        self._moves_shown, self._refused = len(game.moves), False

    def ask(self, game: GameState) -> None:
        where = words.where_to_play(game.regions())
        example = _example(game)
        turn = words.standing(game) + (f" {where}: the dots show where." if where else ".")
        self.screen.say(self.screen.painted(turn, _BOLD))
        self.tell(words.next_to_go(game))
        if len(game.moves) >= 2 and not self._refused:
            return
        if game.marks_fall:
            self.screen.say(f"Type a column, from 1 to {game.rules.cols}.")
        else:
            self.screen.say(
                f"Type a row and a column, such as {example.row} {example.col},"
                f" or that square's name, {square_name(example)}."
            )

    def await_typing(self) -> None:
        if self.screen.is_terminal:
            self.screen.write("> ")

    def await_reply(self, game: GameState) -> None:
        self.tell(f"{game.current_player} is thinking...")
        super().await_reply(game)

    def announce_reply(self, game: GameState) -> None:
        """Say nothing, because `show` has already named the move."""

    def refuse_move(self, game: GameState, move: Move, error: IllegalMoveError) -> None:
        self._refused = True
        if isinstance(error, OutOfRangeError):
            last = Move(game.rules.rows - 1, game.rules.cols - 1)
            self.tell(f"That is off the board, which runs from a1 to {square_name(last)}.")
        else:
            self.tell(str(error))

    def refuse_line(self, cause: str) -> None:
        """Give only the cause, because the next prompt says what to type."""
        self._refused = True
        self.screen.say(cause)

    def end(self, game: GameState, record: Record) -> None:
        self.tell(words.ending(game))
        if game.winner() == DRAW:
            self.tell("Draw. Nobody wins this one.")
        elif record.second.level and game.winner() == record.you:
            self.tell(f"{words.standing(game)}. You beat the computer!")
        else:
            self.tell(f"{words.standing(game)}!")


def _example(game: GameState) -> Move:
    """Pick a legal move, if possible one whose two numbers differ, so that their order shows."""
    moves = game.legal_moves()
    telling = [move for move in moves if move.row != move.col] or moves
    return telling[0]
