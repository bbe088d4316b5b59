"""Saves what a message has changed, and lets the player see and hear it."""

from ttt import words
from ttt.live.deeds import is_asked
from ttt.live.session import Session
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.sentences import say
from ttt.web.model import Button, Card
from ttt.web.scene import Scene


class Arrival:
    """Made before `record` hears anything, and shown after."""

    def __init__(self, record: Record) -> None:
        self._record, self._session = record, Session(record)
        self._moves, self._result, self._was_asked = record.moves, record.result, is_asked(record)

    def show(self, scene: Scene) -> None:
        record, tab = self._record, scene.tab
        scene.library.save(record)
        has_changed = (record.moves, record.result) != (self._moves, self._result)
        is_on_board = record is tab.match.record
        if is_on_board and has_changed:
            tab.match = Match(record)
        if not (is_on_board and scene.shows_game):
            if self._news() and not scene.notes.card:
                text = say("Your game with {name} has news.", name=words.friend(record))
                scene.notes.card = Card(text, [Button(say("Open it"), "resume", record.id)])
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
