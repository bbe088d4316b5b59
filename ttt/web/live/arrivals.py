"""Saves what a message has changed, and lets the player see and hear it."""

from ttt.live.deeds import is_asked
from ttt.live.messages import Message
from ttt.live.session import Session
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.sentences import say
from ttt.web.model import Card
from ttt.web.scene import Scene


class Inbox:
    """What has come during this visit, and still waits for the player."""

    def __init__(self) -> None:
        self.unseen: list[str] = []  # The games with news that were not on the board.
        self.forks: dict[str, tuple[Message, str]] = {}  # With their authors, by game.


class Arrival:
    """Made before `record` hears anything, and shown after."""

    def __init__(self, record: Record) -> None:
        self._record, self._session = record, Session(record)
        self._moves, self._result, self._was_asked = record.moves, record.result, is_asked(record)

    def show(self, scene: Scene, inbox: Inbox) -> None:
        record, tab = self._record, scene.tab
        scene.library.save(record)
        has_changed = (record.moves, record.result) != (self._moves, self._result)
        if has_changed:
            inbox.forks.pop(record.id, None)
        is_on_board = record is tab.match.record
        if is_on_board and has_changed:
            tab.match = Match(record)
        if not (is_on_board and scene.shows_game):
            if self._news() and record.id not in inbox.unseen:
                inbox.unseen.append(record.id)
                scene.speak(say("Another live game has news."))
            return
        if has_changed:
            scene.play_on()
        notes = scene.notes
        if self._news():  # A message about a link would hide it.
            notes.card, notes.link = None, ""
        if not record.is_joined:
            return
        if Session(record).take_backs > self._session.take_backs:
            notes.arrival = say("Your move has been taken back.")
            notes.card = Card(notes.arrival, [])
        elif has_changed:
            scene.note_moment()

    def _news(self) -> bool:
        """Whether anything has happened that is worth a look. A mere receipt is not."""
        record, before, now = self._record, self._session, Session(self._record)
        return (
            (record.moves, record.result) != (self._moves, self._result)
            or not record.is_joined
            or is_asked(record) > self._was_asked
            or (now.has_met, now.refused) != (before.has_met, before.refused)
            or (now.friend_rematch > before.friend_rematch and not now.rematch)
        )
