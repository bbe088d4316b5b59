"""Define the base class of the styles, with the wording that they all share."""

import re
import textwrap
from abc import ABC, abstractmethod

from ttt import words
from ttt.match.record import Record
from ttt.rules.catalog import marks_fall_in
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.terminal.screen import Console

_WIDTH = 79
# The pause lets players see their own mark before the reply covers the screen.
_PAUSE_BEFORE_REPLY = 0.4
_SQUARE_NAME = re.compile(r"\b[a-s]\d\d?\b")
_GLUE = "\0"  # This holds a square's name and numbers on one line while text is wrapped.
_WAYS_TO_MOVE = [
    ("1 2", "move: the row, then the column, counted from 0 at the top left"),
    ("c2", "the same move by name: a1 is the top left, and letters run across"),
]
_WAYS_TO_DROP = [
    ("4", "move: drop your mark in that column, counted from 1 at the left"),
    ("d", "the same move by the column's letter"),
]


class Style(ABC):
    """A style draws the board and words the messages. It never changes the game."""

    def __init__(self, screen: Console, rules: Rules) -> None:
        self.screen = screen
        self._rules, self._marks_fall = rules, marks_fall_in(rules)

    @classmethod  # noqa: B027 - a style shows every game unless it says otherwise
    def check(cls, rules: Rules) -> None:
        """Raise ValueError if this style cannot show `rules`."""

    def begin(self, game: GameState, record: Record) -> None:
        """Show the start of the game."""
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
        what = "a column, such as 4" if self._marks_fall else "a row and a column, such as 1 2"
        self.screen.say(cause, f"Type {what}, or help.")

    def await_typing(self) -> None:  # noqa: B027 - the classroom formats have no cursor prompt
        """Show a prompt, if the style has one, before each line that a person types."""

    def await_reply(self, game: GameState) -> None:
        """Pause before the computer thinks."""
        self.screen.pause(_PAUSE_BEFORE_REPLY)

    def announce_reply(self, game: GameState) -> None:
        """Name the computer's move, once it has been drawn."""
        self.tell(words.last_move(game))

    def tell(self, sentences: str) -> None:
        """Say `sentences`, with what to type for each square after its name: `c2 (1 2)`."""
        lines = textwrap.wrap(_SQUARE_NAME.sub(self._with_numbers, sentences), _WIDTH)
        self.screen.say(*[line.replace(_GLUE, " ") for line in lines])

    def help(self, commands: list[tuple[str, str]]) -> None:
        """List what can be typed. `commands` are pairs of name and summary."""
        ways = _WAYS_TO_DROP if self._marks_fall else _WAYS_TO_MOVE
        rows = [f"  {typed:<6}{summary}" for typed, summary in ways + commands]
        self.screen.say(words.goal(self._rules), "You can type:", *rows)

    def _with_numbers(self, name: re.Match[str]) -> str:
        row, col = read_moves(name[0])[0]
        typed = f"column{_GLUE}{col + 1}" if self._marks_fall else f"{row}{_GLUE}{col}"
        return f"{name[0]}{_GLUE}({typed})"
