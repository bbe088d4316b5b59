"""What the loop asks of a style, and the words that all styles share."""

import re
import textwrap
from abc import ABC, abstractmethod

from ttt import words
from ttt.match.record import Record
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.terminal.screen import Console

_WIDTH = 79
# Long enough to see your own mark before the reply covers the screen.
_PAUSE_BEFORE_REPLY = 0.4
_SQUARE_NAME = re.compile(r"\b[a-s]\d\d?\b")
_GLUE = "\0"  # Holds a square's name and numbers on one line while text is wrapped.
_WAYS_TO_MOVE = [
    ("1 2", "move: the row, then the column, counted from 0 at the top left"),
    ("c2", "the same move by name: a1 is the top left, and letters run across"),
]


class Style(ABC):
    """A board drawing and its words. A style never changes the game."""

    def __init__(self, screen: Console) -> None:
        self.screen = screen

    @classmethod  # noqa: B027 - a style shows every game unless it says otherwise
    def check(cls, rules: Rules) -> None:
        """Raise ValueError if this style cannot show `rules`."""

    def begin(self, game: GameState, record: Record) -> None:
        """Open the game."""
        self.show(game)

    @abstractmethod
    def show(self, game: GameState) -> None:
        """Draw the board."""

    @abstractmethod
    def ask(self, game: GameState) -> None:
        """Ask the current player for a move."""

    @abstractmethod
    def refuse_move(self, game: GameState, move: Move, error: IllegalMoveError) -> None:
        """Say why the rules refused `move`."""

    @abstractmethod
    def end(self, game: GameState, record: Record) -> None:
        """Announce the result."""

    def refuse_line(self, cause: str) -> None:
        """Say why a line was not understood."""
        self.screen.say(cause, "Type a row and a column, such as 1 2, or help.")

    def await_typing(self) -> None:  # noqa: B027 - the classroom formats have no cursor prompt
        """Called before each line that a person types."""

    def await_reply(self, game: GameState) -> None:
        """Called before the computer thinks."""
        self.screen.pause(_PAUSE_BEFORE_REPLY)

    def announce_reply(self, game: GameState) -> None:
        """Called once the computer's move is drawn."""
        self.tell(words.last_move(game))

    def tell(self, sentences: str) -> None:
        """Say `sentences`, with the numbers of each square after its name: `c2 (1 2)`."""
        lines = textwrap.wrap(_SQUARE_NAME.sub(_with_numbers, sentences), _WIDTH)
        self.screen.say(*[line.replace(_GLUE, " ") for line in lines])

    def help(self, rules: Rules, commands: list[tuple[str, str]]) -> None:
        """List what can be typed. `commands` are pairs of name and summary."""
        rows = [f"  {typed:<6}{summary}" for typed, summary in _WAYS_TO_MOVE + commands]
        self.screen.say(words.goal(rules), "You can type:", *rows)


def _with_numbers(name: re.Match[str]) -> str:
    row, col = read_moves(name[0])[0]
    return f"{name[0]}{_GLUE}({row}{_GLUE}{col})"
