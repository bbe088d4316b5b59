"""One game with its history: the position shown, and the moves before and after it."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.match.setup import Setup
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name, write_moves
from ttt.rules.state import replay

if TYPE_CHECKING:
    from collections.abc import Iterable

# A Timeline at rest, cheap to keep and to save. `moves` is in link notation.
Record = NamedTuple(
    "Record",
    [
        ("setup", Setup),
        ("moves", str),
        ("shown", int),
        ("played", int),
        ("sent", int),
        ("result", "str | None"),
        ("counts", bool),
        ("key", str),
    ],
)


def played_moves(record: Record) -> list[Move]:
    """The moves of `record` that stand."""
    return read_moves(record.moves)[: record.played]


class Timeline:
    """A line of moves, and three places in it.

    `shown` moves are on the board. `played` moves stand, so that browsing (`shown` below
    `played`) differs from taking back (`played` below the line's length). In a game by link,
    the friend has `sent` moves.
    """

    def __init__(self, setup: Setup, moves: "Iterable[Move]" = ()) -> None:
        self.setup = setup
        self.line = list(moves)
        self.game = replay(setup.rules, self.line)
        self.shown = self.played = len(self.line)
        self.sent = 0
        self.counts = True  # False keeps the result out of the score.
        self.key = ""  # Tells games by link apart when they begin alike.
        self._ending = self.game.winner()
        self._written = write_moves(self.line)  # Kept up, because every tap saves.

    @classmethod
    def from_record(cls, record: Record) -> "Timeline":
        """Replay a record. Raises ValueError if it describes no real game."""
        timeline = cls(record.setup, read_moves(record.moves))
        if max(record.shown, record.sent) > record.played or record.played > len(timeline.line):
            raise ValueError("The game has fewer moves than it claims.")
        timeline.show(record.shown)
        timeline.played, timeline.sent = record.played, record.sent
        timeline.counts, timeline.key = record.counts, record.key
        return timeline

    def record(self) -> Record:
        places = (self.shown, self.played, self.sent)
        return Record(self.setup, self._written, *places, self.result, self.counts, self.key)

    @property
    def result(self) -> str | None:
        """The winner or DRAW, as long as the last move stands."""
        return self._ending if self.played == len(self.line) else None

    @property
    def at_end(self) -> bool:
        """Whether no move follows the position shown."""
        return self.shown == len(self.line)

    def play(self, move: Move) -> None:
        """Move from the position shown, dropping any later moves."""
        self.game.add_move(move)
        before = self._written if self.at_end else write_moves(self.line[: self.shown])
        self.line[self.shown :] = [self.game.moves.top()]
        self._written = before + square_name(self.line[-1])
        self.shown = self.played = len(self.line)
        self._ending = self.game.winner()

    def show(self, count: int) -> None:
        """Show the position after `count` moves. Passing moves that were taken back redoes them."""
        if not 0 <= count <= len(self.line):
            raise IndexError(f"the game has no position after {count} moves")
        while self.shown > count:
            self.game.undo_last()
            self.shown -= 1
        while self.shown < count:
            self.game.add_move(self.line[self.shown])
            self.shown += 1
        self.played = max(self.played, count)

    def step_back_to(self, count: int) -> None:
        """Take moves back down to `count`; while browsing, only look further back."""
        if self.shown == self.played:
            self.played = count
        self.show(count)
