"""The state of one study: a game, the lines tried beside it, and what the player has been shown."""

from ttt.coach.mistakes import Mistake
from ttt.coach.review import Review
from ttt.match.record import PLAYED, Record, begins_with
from ttt.match.tab import Tab
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name, write_moves
from ttt.rules.state import GameState, replay

# A game's lines are stored with it, and the Store reads no object that is much longer than this.
MOST_CHARACTERS = 200_000


class Variations:
    """A line has every move from the empty board on, so it stands whatever becomes of the game.

    Off the game, `start` is how many moves come before the line's first numbered one.
    """

    def __init__(self, tab: Tab, record: Record) -> None:
        self._tab = tab
        self.played = read_moves(record.moves)
        self.placed = min(record.placed, len(self.played))
        self.game = GameState(record.rules)  # The position shown.
        self.line = self.played
        self.start: int | None = None
        self.title = ""  # An engine's line has one while it is stepped through.
        self._branches: tuple[list[str], dict[int, list[str]]] = [], {}
        self.look_at(record.shown)

    @property
    def kept(self) -> list[str]:
        return self._tab.record.side_lines.split()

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
            self.show(self.line, count, self.start, self.title)

    def show(self, line: list[Move], count: int, start: int | None = None, title: str = "") -> None:
        game, path = self.game, line[:count]
        common = _shared(list(game.moves), path)
        for _ in range(len(game.moves) - common):
            game.undo_last()
        for move in path[common:]:
            game.add_move(move)
        self.line, self.start, self.title = line, start, title

    def extend(self, moves: list[Move]) -> None:
        """Add the engine's `moves` to the end of the line. They are not kept."""
        self.line = self.line + moves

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
        longer = [text for text in self.kept if begins_with(text, write_moves(path))]
        try:
            self.show_text(longer[-1], len(path))
            return
        except (IndexError, ValueError):
            pass  # There is none, or it has been damaged.
        others = [text for text in self.kept if not begins_with(write_moves(path), text)]
        if sum(map(len, others)) < MOST_CHARACTERS:
            self._tab.keep_lines(others + [write_moves(path)])
        self.show(path, len(path), self.parting(path))


class StudyState:
    """A review is a study that sets each turning point as a task, and on 3×3 keeps things plain."""

    def __init__(self, tab: Tab, record: Record, review: Review, is_review: bool) -> None:
        self.lines, self.review, self.is_review = Variations(tab, record), review, is_review
        self.is_plain = is_review and review.is_exact
        is_alone = record.origin == PLAYED and record.setup[1] != "human"
        self.sides = record.you if is_alone else X + O  # Whose mistakes come first.
        self.is_veiled = False  # The better move is hidden, for the player to find.
        self._revealed: set[int] = set()
        self.answers: dict[tuple[int, Move], str] = {}  # What was said to tries at a better move.

    def reveal(self) -> None:
        self._revealed.add(self.lines.shown)

    def keep_answer(self, mistake: Mistake, move: Move, answer: str) -> None:
        self.answers[mistake.index, move] = answer

    def decide_veil(self, shows_analysis: bool) -> None:
        is_a_task = self.mistake and self.is_review and self.lines.shown not in self._revealed
        self.is_veiled = bool(is_a_task) and not (shows_analysis or self.is_plain)

    @property
    def mistake(self) -> Mistake | None:
        """The one that is about to be made on the board."""
        return self.review.mistakes.get(self.lines.shown) if self.lines.start is None else None

    @property
    def attempt(self) -> tuple[Mistake, Move] | None:
        """If the last move was played in the place of a mistake: both."""
        lines = self.lines
        mistake = self.review.mistakes.get(lines.fork)
        if not mistake or lines.title or lines.shown != lines.fork + 1:
            return None
        return (mistake, lines.path[-1]) if lines.path[-1] != mistake.move else None


def moves_in(line: str) -> list[Move]:
    """A line that has been damaged has none."""
    try:
        return read_moves(line)
    except ValueError:
        return []


def _shared(line: list[Move], other: list[Move]) -> int:
    return ([one == two for one, two in zip(line, other)] + [False]).index(False)
