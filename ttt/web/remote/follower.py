"""Keep the library's live games and the relays in step with each other."""

import json
from typing import Any

from ttt.match.record import UNSENT, Record
from ttt.remote import seating
from ttt.remote.actions import note_name
from ttt.remote.messages import write_message
from ttt.remote.receive import ForkError, RefusedError, is_outdated, receive
from ttt.remote.session import Session
from ttt.rules.marks import X
from ttt.web.host import Wire
from ttt.web.remote import cards
from ttt.web.remote.inbox import Inbox
from ttt.web.remote.room import Received, RoomState
from ttt.web.scene import Scene

MOST_FOLLOWED = 20  # The game on the board is followed in addition to these.
# Each series has one more room on the relays, in which a new browser asks for a seat.
_SEATS = " seats"
# A change in any of these fields of the Session is sent at once. Any other change is only a
# receipt, and waits for a move.
_OWN_NEWS = ("friend", "take_backs", "asked", "friend_refused", "rematch", "called_off", "renames")


class Follower:
    """The follower publishes the player's side of each live game, and applies the friend's news."""

    def __init__(self, scene: Scene, wire: Wire) -> None:
        self._scene, self._library, self._wire = scene, scene.library, wire
        self._inbox = scene.feature(Inbox)
        self._rooms: dict[str, RoomState] = {}
        self._chosen_for: object = None

    def room_of(self, game_id: str) -> RoomState | None:
        return self._rooms.get(game_id)

    def now(self) -> int:
        return int(self._wire.now())

    def keep_up(self) -> None:
        """Give the relays whatever has changed in the followed games.

        This runs after every change, so it reads other games only when they may have changed.
        """
        record, library = self._scene.tab.record, self._library
        shown = record.id, record.live.get("has_met"), self._scene.activity.hides_game
        chosen_for = shown, len(library.ids("")), library.settings
        if chosen_for != self._chosen_for:
            self._chosen_for = chosen_for
            self._choose(record)
        if record.live or record.id in self._rooms:
            self._follow(record.id, record)
        self._scene.mark_up_to_date([one for one, room in self._rooms.items() if room.is_read])

    async def listen(self) -> None:
        """Wait for news from the relays, and apply it.

        The wait also ends when a friend stops counting as here, so that the page can show that.
        """
        now = self.now()
        waits = [room.presence.seconds_left(now) for room in self._rooms.values()]
        wait = min([seconds for seconds in waits if seconds] or [0])
        news: list[dict[str, Any]] = json.loads(await self._wire.nextNews(wait))
        for game_id in sorted({item["id"].partition(" ")[0] for item in news}):
            record, room = self._scene.tab.held(game_id), self._rooms.get(game_id)
            items = [item for item in news if item["id"] in (game_id, game_id + _SEATS)]
            if room and record:
                self._apply_news(record, room, items)
            if room:
                self._follow(game_id, self._scene.tab.held(game_id))

    def _choose(self, on_board: Record) -> None:
        """Choose the games to follow, and stop following the rest.

        Games in progress come first. A finished game is followed too, since a rematch may be asked.
        """
        wanted = [on_board.id, on_board.follows] if on_board.live else []
        followed = self._library.ids("followed changed", where={"followed": True})
        wanted += [game_id for _, game_id in zip(range(MOST_FOLLOWED), followed)]
        wanted += [one for one, room in self._rooms.items() if room.is_claiming]
        for game_id in sorted(set(wanted + list(self._rooms)) - {""}):
            self._follow(game_id, self._scene.tab.held(game_id) if game_id in wanted else None)

    def _follow(self, game_id: str, record: Record | None) -> None:
        """Give the wire the game's current message.

        Stop following the game if `record` is None, or if the player neither has a seat nor claims
        one.
        """
        is_claiming = bool(record and record.is_unseated and record.live.get("is_claiming"))
        if not (record and record.is_known and (record.is_joined or is_claiming)):
            if self._rooms.pop(game_id, None):
                self._wire.unfollow(game_id)
                self._wire.unfollow(game_id + _SEATS)
            return
        room, presence = self._rooms.get(game_id) or RoomState(), self._presence_in(record)
        note_name(record, self._library.settings.people.get(record.player, ""))
        if room.is_current(record, presence):
            return
        self._library.save(record)
        session = Session(record)
        # A relay that has lost a game which is over and settled need not be given it again.
        is_idle = not (record.awaits or presence or session.rematch > session.friend_rematch)
        text = "" if is_claiming or (is_idle and not room.is_read) else write_message(record)
        own_moves = (record.length + int(record.you == X)) // 2
        own_news = (
            own_moves,
            record.you in record.resigned,
            [getattr(session, name) for name in _OWN_NEWS],
        )
        is_urgent = room.update(record, presence, text, own_news) or record.awaits == UNSENT
        self._rooms[game_id] = room
        keys = {"secret": session.secret, "signer": session.signer}
        game = dict(keys, id=game_id, game=record.key, text=text, isUrgent=is_urgent)
        game.update(friend="" if is_claiming else session.friend, presence=presence)
        if not self._wire.follow(json.dumps(game)):
            room.note_unusable()
        if session.rematch and not is_claiming:  # The last game of a series listens for claims.
            self._wire.unfollow(game_id + _SEATS)
        else:
            text = seating.write_claim(session) if is_claiming else session.reply
            seats = dict(keys, id=game_id + _SEATS, game=_SEATS, text=text, isUrgent=True)
            self._wire.follow(json.dumps(dict(seats, friend="", presence="")))

    def _presence_in(self, record: Record) -> str:
        """Return what to tell that game's friend: `here`, `moved on` (to the rematch) or ""."""
        on_board = self._scene.tab.record
        if self._scene.activity.hides_game:
            return ""
        if record.id == on_board.follows:
            return "moved on" if on_board.live.get("has_met") else "here"
        return "here" if record.id == on_board.id and record.is_joined else ""

    def _apply_news(self, record: Record, room: RoomState, items: list[dict[str, Any]]) -> None:
        """Apply the wire's reports about one game to its record, and show the news."""
        before, received = record.copy(), room.take_news(items, record.id, Session(record).own)
        for one in received:
            if record.is_joined:
                seating.note_seats(self._library, record, one.message, one.author, self.now())
            if record.is_joined and one.is_of_game:
                self._receive(record, room, one)
        if record.is_joined and room.is_held and room.text == write_message(record):
            record.mark_sent(record.length, is_all=True)
        if record.is_unseated and received:
            seated = seating.receive_unseated(self._library, record, room.messages())
            if seated is not record:
                self._move_in(record, seated)
                return
        self._library.save(record)
        self._inbox.show_news(record, before)

    def _receive(self, record: Record, room: RoomState, received: Received) -> None:
        author, signed, _, message = received
        try:
            receive(record, message, author)
        except ForkError:
            # A host who has removed the game learns only now that there is already a guest.
            record.update_live(friend=author)
            self._inbox.ask_about_fork(record, message, author)
        except RefusedError:
            room.note_rival(0 < message.since <= Session(record).since)
        if author == record.live.get("friend") and not is_outdated(record, message):
            room.presence.note(message, signed, self.now())
            if message.record.moves == record.moves:
                self._inbox.drop_fork(record.id)

    def _move_in(self, waiting: Record, seated: Record) -> None:
        """Replace the record that waited for a seat with the record that has the seat."""
        self._library.save(seated)
        self._follow(waiting.id, None)  # Its room is read again, as the player's own.
        self._chosen_for = None
        if waiting is self._scene.tab.record:
            self._scene.tab.open(seated)
            self._scene.show_message(cards.MOVED_IN)
