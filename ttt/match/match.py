"""The middle layer between a front end and the rules."""

from typing import NamedTuple

from ttt.levels import LEVELS
from ttt.match.archive import Archive, Score, without_result
from ttt.match.link import Link, is_own_link, stored_game_for
from ttt.match.settings import Settings
from ttt.match.setup import HUMAN, LINK, Setup, make_setup
from ttt.match.timeline import Record, Timeline
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import X, other, player_of
from ttt.rules.moves import Move
from ttt.rules.state import GameState

# Names the position that wants a computer move, so that a late answer can be told apart.
ReplyRequest = NamedTuple("ReplyRequest", [("setup", Setup), ("moves", "tuple[Move, ...]")])


class NotYourTurnError(IllegalMoveError):
    """The move belongs to the computer or to the friend."""


class Match:
    """The game on the board, the one that New game cleared, and all earlier ones.

    >>> match = Match(make_setup(opponent="easy"))
    >>> match.play(Move(1, 1))
    >>> match.reply(match.request(), Move(0, 0))
    True
    >>> match.undo(), len(match.game.moves)
    (True, 0)
    """

    def __init__(self, setup: Setup | None = None) -> None:
        self.timeline = Timeline(setup or make_setup())
        self.previous: Record | None = None
        self.archive = Archive()
        self.settings = Settings()

    @property
    def game(self) -> GameState:
        """The position shown. Change it only through the match."""
        return self.timeline.game

    @property
    def setup(self) -> Setup:
        return self.timeline.setup

    @property
    def is_players_turn(self) -> bool:
        """Whether somebody at this screen may move in the position shown."""
        timeline = self.timeline
        over = self.game.winner() is not None
        return not over and timeline.shown >= timeline.sent and self._is_own(timeline.shown)

    @property
    def is_begun(self) -> bool:
        """Whether the player has put anything into this game. The computer's opening is nothing."""
        opening = 1 if self.setup.opponent in LEVELS and self.setup.you != X else 0
        return len(self.timeline.line) > opening or bool(self.timeline.key)

    def play(self, move: Move) -> None:
        """Make the player's move. Raises an IllegalMoveError, and then changes nothing."""
        if self.game.winner() is None and not self.is_players_turn:
            raise NotYourTurnError(self._why_wait())
        self.timeline.play(move)
        self._archive_previous()

    def request(self) -> ReplyRequest | None:
        """The position that waits for the computer, if this is one. It never is while browsing."""
        computer = self.setup.opponent in LEVELS and not self._is_own(self.timeline.shown)
        if computer and self.timeline.at_end and self.game.winner() is None:
            return ReplyRequest(self.setup, tuple(self.timeline.line))
        return None

    def reply(self, request: ReplyRequest | None, move: Move) -> bool:
        """Make the computer's move, unless the match has moved on from `request`."""
        if request is None or request != self.request():
            return False
        self.timeline.play(move)
        return True

    @property
    def can_undo(self) -> bool:
        return self._earlier_turn() is not None or self.previous is not None

    @property
    def can_redo(self) -> bool:
        return not self.timeline.at_end

    def undo(self) -> bool:
        """Go back to the player's last turn, or else to the game that New game cleared."""
        turn = self._earlier_turn()
        if turn is not None:
            self.timeline.step_back_to(turn)
        elif self.previous is not None:
            restored, self.previous = Timeline.from_record(self.previous), None
            self._replace(restored)
        else:
            return False
        return True

    def redo(self) -> bool:
        """Go on to the player's next turn, or to the last move."""
        if not self.can_redo:
            return False
        later = range(self.timeline.shown + 1, len(self.timeline.line))
        turns = [count for count in later if self._is_own(count)]
        self.timeline.show(turns[0] if turns else len(self.timeline.line))
        return True

    def new_game(self, setup: Setup | None = None) -> None:
        """Clear the board, in a way that `undo` takes back. Without `setup`, play again."""
        if setup is None:
            swap = self.settings.take_turns and self.is_begun
            rules, opponent, you = self.setup
            setup = Setup(rules, opponent, other(you) if swap else you)
        if self.is_begun:
            self._archive_previous()
            self.previous = self.timeline.record()
        self.timeline = Timeline(setup)

    def retry(self, count: int) -> None:
        """Play on from the first `count` moves, for practice: the score keeps the real result."""
        rules, opponent, you = self.setup
        setup = Setup(rules, HUMAN if opponent == LINK else opponent, you)
        practice = Timeline(setup, self.timeline.line)
        practice.step_back_to(count)
        practice.counts = False
        self._replace(practice)

    def resume(self, record: Record) -> None:
        """Bring back one of `archive.recent`. Raises ValueError if it cannot be replayed."""
        resumed = Timeline.from_record(record)
        self.archive.recent.remove(record)
        self._replace(resumed)

    def open_link(self, link: Link) -> None:
        """Show the game in `link`. Raises ValueError if a move is illegal, and changes nothing."""
        opened = Timeline(link.setup, link.moves)
        opened.counts = opened.result is None
        if link.setup.opponent == LINK:
            opened.sent, opened.key = opened.played, link.key
            held = self._in_hand() + self.archive.recent
            opened.counts = opened.counts and not is_own_link(link, held)
            stored = stored_game_for(link, held)
            if stored is not None:
                self._continue_stored(stored, opened)
                return
        self._replace(opened)

    def link(self, spare_key: str) -> Link:
        """The game, to share. A game by link takes `spare_key` if it has no key yet."""
        timeline = self.timeline
        if self.setup.opponent != LINK:
            return Link(self.setup, timeline.line[: timeline.shown], "")
        timeline.key = timeline.key or spare_key
        friend = Setup(self.setup.rules, LINK, other(self.setup.you))
        return Link(friend, timeline.line[: timeline.played], timeline.key)

    def mark_sent(self, link: Link) -> None:
        """Note that `link` has left, so its moves can no longer be taken back."""
        timeline = self.timeline
        if link.key and (link.key, link.moves) == (timeline.key, timeline.line[: timeline.played]):
            timeline.sent = timeline.played

    def score(self) -> Score:
        """Against this opponent, under these rules."""
        return self.archive.score(self.setup, self._in_hand())

    def reset_score(self) -> None:
        """Set every score to zero."""
        self.archive.forget_results()
        self.previous = self.previous and without_result(self.previous)
        self.timeline.counts = without_result(self.timeline.record()).counts

    def _is_own(self, count: int) -> bool:
        """Whether the move after `count` moves is made at this screen."""
        return self.setup.opponent == HUMAN or player_of(count) == self.setup.you

    def _earlier_turn(self) -> int | None:
        for count in (self.timeline.shown - 1, self.timeline.shown - 2):
            if count >= self.timeline.sent and self._is_own(count):
                return count
        return None

    def _why_wait(self) -> str:
        if not self.timeline.at_end:
            return "You cannot move from this earlier position. Redo goes forward."
        if self.setup.opponent == LINK:
            return "It is your friend's turn. Send them the link, then open their answer."
        return "Wait a moment: it is the computer's turn."

    def _in_hand(self) -> list[Record]:
        return [self.timeline.record()] + ([self.previous] if self.previous else [])

    def _continue_stored(self, stored: Record, opened: Timeline) -> None:
        """Put a game by link on the board in place of its stored self, whichever is further on."""
        if opened.played > stored.played:
            opened.counts, opened.key = stored.counts, opened.key or stored.key
        else:
            arrived, opened = opened.sent, Timeline.from_record(stored)
            opened.show(opened.played)
            opened.sent = max(opened.sent, arrived)
        if stored == self.timeline.record():
            self.timeline = Timeline(self.setup)
        elif stored == self.previous:
            self.previous = None
        else:
            self.archive.recent.remove(stored)
        self._replace(opened)

    def _replace(self, timeline: Timeline) -> None:
        self._archive_previous()
        if self.is_begun:
            self.archive.add(self.timeline.record())
        self.timeline = timeline

    def _archive_previous(self) -> None:
        if self.previous is not None:
            self.archive.add(self.previous)
            self.previous = None
