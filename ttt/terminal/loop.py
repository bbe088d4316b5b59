"""Run the game loop, which all styles share, and list the commands that a player can type."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from ttt.coach.hints import Hint, explain
from ttt.engine.engine import Engine
from ttt.levels import THINKING_SECONDS
from ttt.match.match import Match
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.terminal.keyboard import InputError, Keyboard
from ttt.terminal.parsing import parse_line
from ttt.terminal.styles.style import Style

_Answer = TypeVar("_Answer")


class GameLoop:
    """The loop plays `match` until it ends or the player quits. A `bot` replaces the engine."""

    def __init__(
        self,
        match: Match,
        style: Style,
        keyboard: Keyboard,
        engine: Engine,
        seed: int,
        bot: Callable[[GameState], Move] | None = None,
    ) -> None:
        self._match = match
        self._style = style
        self._keyboard = keyboard
        self._engine = engine
        self._seed = seed
        self._reply = bot or self._engine_reply
        self._has_quit = False
        self._hint: Hint | None = None  # The first `hint` in a position sets this for the second.

    def run(self) -> None:
        """Play the game. Raises EOFError if the input ends first, and passes on a bot's errors."""
        self._style.begin(self._match.game, self._match.record)
        while self._match.game.winner() is None:
            if self._match.is_players_turn:
                self._players_turn()
            else:
                self._computers_turn()
            if self._has_quit:
                return
        self._style.end(self._match.game, self._match.record)

    def play(self, move: Move) -> None:
        try:
            self._match.play(move)
        except IllegalMoveError as error:
            self._style.refuse_move(self._match.game, move, error)
        else:
            self._show_new_position()

    def undo(self) -> None:
        if self._match.undo():
            self._show_new_position()
        else:
            self._style.tell("No moves to undo.")

    def redo(self) -> None:
        if self._match.redo():
            self._show_new_position()
        else:
            self._style.tell("No moves to redo.")

    def hint(self) -> None:
        if self._hint is not None:
            self._style.tell(self._hint.reason)
            return
        game = self._match.game
        self._hint = explain(game, _last(self._engine.assess(game, THINKING_SECONDS)))
        self._style.tell(f"{self._hint.idea} Type hint again to see the square.")

    def help(self) -> None:
        rows = [(command.name, command.summary) for command in COMMANDS]
        self._style.help(rows)

    def quit(self) -> None:
        self._has_quit = True

    def _players_turn(self) -> None:
        self._style.ask(self._match.game)
        try:
            entry = self._read_entry()
        except InputError as error:
            self._style.refuse_line(str(error))
            return
        if isinstance(entry, Move):
            self.play(entry)
        else:
            _BY_WORD[entry].action(self)

    def _read_entry(self) -> Move | str:
        """Read a move or a command. Blank lines are skipped, so they change no script's output."""
        while True:
            if self._keyboard.is_terminal:
                self._style.await_typing()
            entry = parse_line(self._keyboard.read_line(), self._match.game, _BY_WORD)
            if entry is not None:
                return entry

    def _computers_turn(self) -> None:
        match = self._match
        self._style.await_reply(match.game)
        match.reply(self._reply(match.game))
        self._show_new_position()
        self._style.announce_reply(match.game)

    def _engine_reply(self, game: GameState) -> Move:
        level = self._match.record.second.level
        return _last(self._engine.think(game, level, self._seed, THINKING_SECONDS))

    def _show_new_position(self) -> None:
        self._hint = None
        self._style.show(self._match.game)


def _last(steps: Iterator[_Answer]) -> _Answer:
    return deque(steps, maxlen=1).pop()


class Command(NamedTuple):
    name: str
    summary: str
    action: Callable[[GameLoop], None]
    other_names: tuple[str, ...] = ()


COMMANDS = (
    Command("undo", "take back the last move; against the computer, your own", GameLoop.undo),
    Command("redo", "play again what undo took back", GameLoop.redo),
    Command("hint", "get an idea; type it again to get the square", GameLoop.hint),
    Command("help", "show this list", GameLoop.help, ("?",)),
    Command("quit", "leave the game", GameLoop.quit, ("q", "exit")),
)
_BY_WORD = {word: command for command in COMMANDS for word in (command.name, *command.other_names)}
