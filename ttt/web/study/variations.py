"""A game, the lines tried beside it, and a place in one of them. The game itself never changes."""

from ttt.match.record import Record
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name, write_moves
from ttt.rules.state import GameState, replay

MOST_LINES = 50


class Variations:
    """A line has every move from the empty board on, so it stands whatever becomes of the game.

    Off the game, `start` is how many moves come before the line's first numbered one.
    """

    def __init__(self, record: Record) -> None:
        self.played = read_moves(record.moves)
        self.placed = min(record.placed, len(self.played))
        self.game = GameState(record.rules)  # The position shown.
        self.line = self.played
        self.start: int | None = None
        self.kept = record.side_lines.split()
        self._branches: tuple[list[str], dict[int, list[str]]] = [], {}
        self.look_at(record.shown)

    @property
    def shown(self) -> int:
        return len(self.game.moves)

    @property
    def path(self) -> list[Move]:
        return self.line[: self.shown]

    @property
    def fork(self) -> int:
        """The position of the game that is on the board, or that the line comes from."""
        return self.shown if self.start is None else min(self.start, self.parting(self.line))

    @property
    def is_kept(self) -> bool:
        return write_moves(self.line) in self.kept

    @property
    def branches(self) -> dict[int, list[str]]:
        """The squares by which kept lines leave the game, by position. Every drawing asks."""
        if self._branches[0] != self.kept:
            found: dict[int, list[str]] = {}
            for line in map(moves_in, self.kept):
                fork = self.parting(line)
                squares = found.get(fork, []) + [square_name(one) for one in line[fork : fork + 1]]
                found[fork] = sorted(set(squares))
            self._branches = self.kept, found
        return self._branches[1]

    def parting(self, line: list[Move]) -> int:
        """How many moves `line` shares with the game."""
        return _shared(line, self.played)

    def look_at(self, count: int) -> None:
        """Before a line's start, that is the game again."""
        count = max(self.placed, min(count, len(self.line)))
        if self.start is not None and count < self.fork:
            self.show(self.played, count)
        else:
            self.show(self.line, count, self.start)

    def show(self, line: list[Move], count: int, start: int | None = None) -> None:
        game, path = self.game, line[:count]
        common = _shared(list(game.moves), path)
        for _ in range(len(game.moves) - common):
            game.undo_last()
        for move in path[common:]:
            game.add_move(move)
        self.line, self.start = line, start

    def show_text(self, moves: str, count: int | None = None, start: int | None = None) -> None:
        """A line from storage, at its end unless told. Raises ValueError if it is no game."""
        line = read_moves(moves)
        replay(self.game.rules.name, line)
        count = len(line) if count is None else min(count, len(line))
        self.show(line, count, self.parting(line) if start is None else min(start, len(line)))

    def play(self, move: Move) -> None:
        """Follows the game or a kept line where it can, and otherwise keeps a new one.

        Raises an IllegalMoveError, and then changes nothing.
        """
        path = list(self.game.after(move).moves)
        if path == self.played[: len(path)]:
            self.show(self.played, len(path))
            return
        longer = [text for text in self.kept if _begins(text, write_moves(path))]
        try:
            self.show_text(longer[-1], len(path))
            return
        except (IndexError, ValueError):
            pass  # There is none, or it has been damaged.
        others = [text for text in self.kept if not _begins(write_moves(path), text)]
        if len(others) < MOST_LINES:
            self.kept = others + [write_moves(path)]
        self.show(path, len(path), self.parting(path))


def moves_in(line: str) -> list[Move]:
    """None, if it has been damaged."""
    try:
        return read_moves(line)
    except ValueError:
        return []


def _shared(line: list[Move], other: list[Move]) -> int:
    return ([one == two for one, two in zip(line, other)] + [False]).index(False)


def _begins(moves: str, start: str) -> bool:
    """a1 is not the start of a10."""
    return moves.startswith(start) and not moves[len(start) :][:1].isdigit()
