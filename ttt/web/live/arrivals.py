"""Saves what a message has changed, by relay or by link, and lets the player see and hear it."""

from ttt.live import actions
from ttt.live.actions import is_asked
from ttt.live.messages import Message, ending_from, message_from
from ttt.live.receive import UNSIGNED, ForkError, apply_message
from ttt.live.session import Session
from ttt.match import reconcile
from ttt.match.link import link_from, read_fields
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.sentences import say
from ttt.web.links import joined_game, refuse_link, show_received, show_remark
from ttt.web.scene import Scene


class Inbox:
    """What has come during this visit, and still waits for the player."""

    def __init__(self) -> None:
        self.unseen: list[str] = []  # The games with news that were not on the board.
        self.forks: dict[str, tuple[Message, str]] = {}  # With their authors, by game.

    def forget(self, game_id: str) -> None:
        """The player has seen that game."""
        self.unseen = [one for one in self.unseen if one != game_id]


class Arrival:
    """It is made before a message is applied to `record`, and shown afterwards."""

    def __init__(self, record: Record) -> None:
        self._record, self._session = record, Session(record)
        self._moves, self._result, self._was_asked = record.moves, record.result, is_asked(record)

    def show(self, scene: Scene, inbox: Inbox) -> None:
        record, tab = self._record, scene.tab
        scene.library.save(record)
        has_changed = (record.moves, record.result) != (self._moves, self._result)
        if has_changed:
            inbox.forks.pop(record.id, None)
        if not (record is tab.record and scene.shows_game):
            if self._news() and record.id not in inbox.unseen:
                inbox.unseen.append(record.id)
                scene.speak(say("Another live game has news."))
            return
        if self._news():  # A message about a link would hide it.
            scene.show_message("")
        if not record.is_joined:
            return
        if Session(record).take_backs > self._session.take_backs:
            scene.announce(say("Your move has been taken back."))
            scene.show_message(scene.position.arrival)
        elif has_changed:
            scene.mark_fresh()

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


def open_link(scene: Scene, inbox: Inbox, fragment: str) -> None:
    fields = read_fields(fragment)
    try:
        message = message_from(fields)
        held = joined_game(scene.library, message.record.key)
        if held and held.you != message.record.you:
            _show(scene, held, reconcile.OWN)
            return
        earlier = joined_game(scene.library, fields.get("after", ""))
        has_ended = bool(earlier and _take_ending(scene, earlier, fields))
        if earlier and not held and message.record.key == actions.rematch_key(earlier):
            held = actions.rematch(scene.library, earlier)
            scene.library.save(earlier)
        if not held:  # The rematch of a friend who plays only by link.
            show_received(scene, *reconcile.receive(scene.library, link_from(fields)))
            return
        arrival, length = Arrival(held), held.length
        try:
            apply_message(held, message, UNSIGNED)
        except ForkError:
            inbox.forks[held.id] = message, UNSIGNED
            _show(scene, held, "")
            return
    except ValueError as error:
        refuse_link(scene, error)
        return
    is_old = held.length == length > message.record.length
    _show(scene, held, "")
    arrival.show(scene, inbox)
    show_remark(scene, reconcile.BRINGS_ENDING if has_ended else reconcile.OLD if is_old else "")


def _take_ending(scene: Scene, earlier: Record, fields: dict[str, str]) -> bool:
    """Says whether it was news. Raises ValueError."""
    ending, had_result = ending_from(fields), bool(earlier.result)
    apply_message(earlier, ending, UNSIGNED)
    scene.library.save(earlier)
    return not had_result


def _show(scene: Scene, record: Record, remark: str) -> None:
    record.replace_line(record.moves)  # The board goes to the latest move.
    scene.library.save(record)
    show_received(scene, Match(record), remark)
