"""Hold the state of one study: a game, its variations, and what the player has been shown."""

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
    """This object holds a game, the lines tried beside it, and the position on the board.

    Each line lists every move from the empty board, so it stays valid if the game changes. `start`
    is None on the game itself. On any other line, it counts the moves before the line's first
    numbered move.
    """

    def __init__(self, tab: Tab, record: Record) -> None:
        self._tab = tab
        self.played = read_moves(record.moves)
        self.placed = min(record.placed, len(self.played))
        self.game = GameState(record.rules)  # This is the position on the board.
        self.line = self.played
        self.start: int | None = None
        self.title = ""  # Only a line that the engine suggests has a title.
        self._branches: tuple[list[str], dict[int, list[str]]] = [], {}
        self.look_at(record.shown)

    @property
    def kept(self) -> list[str]:
        """Return the lines that are stored with the game, each as a text of moves."""
        return self._tab.record.side_lines.split()

    @property
    def shown(self) -> int:
        return len(self.game.moves)

    @property
    def path(self) -> list[Move]:
        """Return the moves that lead to the position on the board."""
        return self.line[: self.shown]

    @property
    def fork(self) -> int:
        """Return the number of the game's moves on the board, or before the line branches off."""
        return self.shown if self.start is None else min(self.start, self.parting(self.line))

    @property
    def is_kept(self) -> bool:
        return write_moves(self.line) in self.kept

    @property
    def branches(self) -> dict[int, list[str]]:
        """Return the first squares of the kept lines, by the position at which each branches off.

        The result is cached, because every drawing asks for it.
        """
        if self._branches[0] != self.kept:
            found: dict[int, list[str]] = {}
            for line in map(moves_in, self.kept):
                fork = self.parting(line)
                squares = found.get(fork, []) + [square_name(one) for one in line[fork : fork + 1]]
                found[fork] = sorted(set(squares))
            self._branches = self.kept, found
        return self._branches[1]

    def parting(self, line: list[Move]) -> int:
        """Count the moves at the start of `line` that it shares with the game."""
        return _shared(line, self.played)

    def look_at(self, count: int) -> None:
        """Show the position after `count` moves. Going back past the fork returns to the game."""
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
        """Show a stored line after `count` moves, or else at its end.

        Raises ValueError if the moves are not a legal game.
        """
        line = read_moves(moves)
        replay(self.game.rules.name, line)
        count = len(line) if count is None else min(count, len(line))
        self.show(line, count, self.parting(line) if start is None else min(start, len(line)))

    def play(self, move: Move) -> None:
        """Play `move`. Follow the game or a kept line if possible, or else keep a new line.

        An illegal move raises IllegalMoveError, and changes nothing.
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
    """This object holds a study's variations, its review and the answers shown so far.

    A review is a study that asks the player for a better move at each turning point. On 3×3 a
    review is plain: it has fewer controls and simpler words.
    """

    def __init__(self, tab: Tab, record: Record, review: Review, is_review: bool) -> None:
        self.lines, self.review, self.is_review = Variations(tab, record), review, is_review
        self.is_plain = is_review and review.is_exact
        is_alone = record.origin == PLAYED and record.setup[1] != "human"
        self.sides = record.you if is_alone else X + O  # The mistakes of these sides come first.
        self.is_veiled = False  # The better move is hidden, for the player to find.
        self._revealed: set[int] = set()
        # These are the comments on the player's tries at a better move.
        self.answers: dict[tuple[int, Move], str] = {}

    def reveal(self) -> None:
        self._revealed.add(self.lines.shown)

    def keep_answer(self, mistake: Mistake, move: Move, answer: str) -> None:
        self.answers[mistake.index, move] = answer

    def decide_veil(self, shows_analysis: bool) -> None:
        """Decide whether to hide the better move at this position, for the player to find."""
        is_a_task = self.mistake and self.is_review and self.lines.shown not in self._revealed
        self.is_veiled = bool(is_a_task) and not (shows_analysis or self.is_plain)

    @property
    def mistake(self) -> Mistake | None:
        """Return the mistake that was made from the position on the board, if there was one."""
        return self.review.mistakes.get(self.lines.shown) if self.lines.start is None else None

    @property
    def attempt(self) -> tuple[Mistake, Move] | None:
        """Return a mistake and the last move, if that move was tried in the mistake's place."""
        lines = self.lines
        mistake = self.review.mistakes.get(lines.fork)
        if not mistake or lines.title or lines.shown != lines.fork + 1:
            return None
        return (mistake, lines.path[-1]) if lines.path[-1] != mistake.move else None


def moves_in(line: str) -> list[Move]:
    """Return the moves of a stored line, or no moves if its text is damaged."""
    try:
        return read_moves(line)
    except ValueError:
        return []


def _shared(line: list[Move], other: list[Move]) -> int:
    return ([one == two for one, two in zip(line, other)] + [False]).index(False)
