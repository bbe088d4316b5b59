"""Keeps the live games of the library and the relays in step with each other."""

import json
from typing import Any

from ttt.live.actions import note_name
from ttt.live.messages import Message, read_message, write_message
from ttt.live.receive import ForkError, RefusedError, apply_message
from ttt.live.session import Session
from ttt.match.record import Record
from ttt.web.host import Wire
from ttt.web.live.arrivals import Arrival, Inbox
from ttt.web.scene import Scene

# Besides the game on the board. Relays limit the subscriptions of one connection, some to 20.
MOST_FOLLOWED = 12
CONNECTING = "connecting"
ONLINE = "online"
REFUSED = "refused"
SILENT = "silent"


class Room:
    """What this visit has learnt from the relays about one game."""

    def __init__(self, state: str = CONNECTING) -> None:
        self.state = state
        self.accepted = ""  # The latest text that a relay has taken.
        self.has_rival = False  # Another guest pressed Join first, and the host has not chosen.
        self.text = ""
        self.stored: object = None  # The state of the record from which `text` was made.
        self.known: dict[str, str] = {}  # The latest text taken up, by author. Each relay sends it.


class Follower:
    def __init__(self, scene: Scene, wire: Wire, inbox: Inbox) -> None:
        self._inbox = inbox
        self._scene, self._library, self._wire = scene, scene.library, wire
        self.rooms: dict[str, Room] = {}
        self._chosen_for = ("", -1)  # The game on the board, and how many there were.

    def keep_up(self) -> None:
        """Called after every change, so it reads other games only when they may be others."""
        record = self._scene.tab.record
        now = record.id, len(self._library.ids(""))
        if now != self._chosen_for:
            self._chosen_for = now
            self._choose(record)
        if record.is_joined or record.id in self.rooms:
            self._follow(record.id, record)

    async def listen(self) -> None:
        """Wait for news from any relay, and take it up."""
        news: list[dict[str, Any]] = json.loads(await self._wire.nextNews())
        for item in news:
            record, room = self._scene.tab.held(item["id"]), self.rooms.get(item["id"])
            if room and record and record.is_joined:
                room.state = item["state"]
                self._take_up(record, room, item["heard"])
            if room:
                self._follow(item["id"], record)
            if record and room and record.is_joined and room.text in item["held"]:
                room.accepted = room.text
                record.mark_sent(record.length, is_all=True)
                self._library.save(record)

    def _choose(self, on_board: Record) -> None:
        """Those that are going on come first. A finished one may yet be asked for a rematch."""
        wanted = [on_board.id, on_board.follows] if on_board.is_joined else []
        followed = self._library.ids("followed changed", where={"followed": True})
        wanted += [game_id for _, game_id in zip(range(MOST_FOLLOWED), followed)]
        for game_id in set(wanted + list(self.rooms)) - {""}:
            self._follow(game_id, self._scene.tab.held(game_id) if game_id in wanted else None)

    def _follow(self, game_id: str, record: Record | None) -> None:
        if not (record and record.is_joined and record.is_known):
            if self.rooms.pop(game_id, None):
                self._wire.unfollow(game_id)
            return
        room = self.rooms.get(game_id) or Room()
        if room.stored is record.stored:
            return
        note_name(record)
        self._library.save(record)
        session = Session(record)
        self.rooms[game_id], room.stored, room.text = room, record.stored, write_message(record)
        keys = {"secret": session.secret, "signer": session.signer, "friend": session.friend}
        keys.update(id=game_id, game=record.key, text=room.text)
        if not self._wire.follow(json.dumps(keys)):
            room.state = SILENT

    def _take_up(self, record: Record, room: Room, heard: list[tuple[str, str]]) -> None:
        session, arrival = Session(record), Arrival(record)
        messages = _new_messages(room, heard)
        # The player's own first, which a friend's may build on; then the guest who came first.
        messages.sort(key=lambda one: (one[0] != session.own, one[2].since, one[0]))
        for author, text, message in messages:
            try:
                if record.is_joined:
                    apply_message(record, message, author)
                    room.known[author] = text
                    if author != session.own and message.record.moves == record.moves:
                        self._inbox.forks.pop(record.id, None)
            except ForkError:
                if author == session.friend:
                    self._inbox.forks[record.id] = message, author
            except RefusedError:
                room.has_rival = room.has_rival or 0 < message.since <= session.since
        if messages:
            arrival.show(self._scene, self._inbox)


def _new_messages(room: Room, heard: list[tuple[str, str]]) -> list[tuple[str, str, Message]]:
    messages = []
    for author, text in {(author, text) for author, text in heard}:
        try:
            if text not in (room.known.get(author), room.text):
                messages.append((author, text, read_message(text)))
        except ValueError:
            pass  # Anybody who has the invitation can write to its room.
    return messages
