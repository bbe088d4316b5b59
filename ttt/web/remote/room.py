"""Track what this visit has told the relays about one game, and what it has learnt from them."""

from typing import Any, NamedTuple

from ttt.match.record import Record
from ttt.remote.messages import Message, read_message
from ttt.remote.presence import Presence

# A room has the state of its best relay. static/live/connection.js says what leads to each state.
ONLINE, CONNECTING, LIMITED = "online", "connecting", "limited"
CLOCK, REFUSED, SILENT = "clock", "refused", "silent"

# `signed` is the event's date. A message that is not `is_of_game` is from the room for seats.
Received = NamedTuple(
    "Received", [("author", str), ("signed", int), ("is_of_game", bool), ("message", Message)]
)


class RoomState:
    """This object holds one game's connection state, its outgoing text and its latest messages."""

    def __init__(self, state: str = CONNECTING) -> None:
        self.state = state
        self.is_read = False  # A relay has sent all that it holds, and sends whatever comes.
        self.was_accepted = False  # A relay has taken one of the player's messages.
        self.is_claiming = False
        self.has_rival = False  # Another guest pressed Join first, and the host has not chosen.
        self.presence = Presence()
        self.text = ""
        self._held: list[str] = []  # This is the player's text as each relay holds it.
        self._made_from: object = None
        self._own_news: object = None
        # Each author's latest message in each room is kept with its text.
        self._latest: dict[tuple[str, bool], tuple[str, Received]] = {}

    @property
    def is_held(self) -> bool:
        """Say whether a relay holds the player's current message."""
        return bool(self.text) and self.text in self._held

    def is_current(self, record: Record, presence: str) -> bool:
        """Say whether `text` was made from the game as it is now."""
        is_saved = record.live == record.stored.get("live")
        return is_saved and self._made_from == (record.stored, presence)

    def update(self, record: Record, presence: str, text: str, own_news: object) -> bool:
        """Store the outgoing `text`, and say whether it has news beyond a receipt."""
        is_news, self._own_news = own_news != self._own_news, own_news
        self._made_from, self.text = (record.stored, presence), text
        self.is_claiming = record.is_unseated
        return is_news

    def take_news(self, items: list[dict[str, Any]], game_id: str, own: str) -> list[Received]:
        """Note the wire's reports, and return the new messages in the order for applying them."""
        received = []
        for item in items:
            if (item["id"] == game_id) != self.is_claiming:  # A claim is in the room for seats.
                self.state, self.is_read, self._held = item["state"], item["isRead"], item["held"]
                self.was_accepted = self.was_accepted or any(self._held)
            received += self._read(item["heard"], is_of_game=item["id"] == game_id)
        # The friend's message may build on the player's own.
        if any(one.author == own for one in received):
            latest = [one for _, one in self._latest.values()]
            received += [one for one in latest if one.author != own and one not in received]
        return sorted(received, key=lambda one: _order(one, own))

    def note_unusable(self) -> None:
        """Note that no relay can be asked, because the game's keys are damaged."""
        self.state = SILENT

    def note_rival(self, is_earlier: bool) -> None:
        self.has_rival = self.has_rival or is_earlier

    def _read(self, events: list[tuple[str, str, int]], is_of_game: bool) -> list[Received]:
        """Return the new messages among `events`.

        Every relay sends each message, but its moves are replayed only once.
        """
        new = []
        for author, text, signed in events:
            known = self._latest.get((author, is_of_game))
            if known and known[0] == text:
                continue
            try:
                new.append(Received(author, signed, is_of_game, read_message(text)))
            except ValueError:
                continue  # Anybody who has the invitation can write to its rooms.
            if not known or known[1].signed <= signed:
                self._latest[author, is_of_game] = text, new[-1]
        return new

    def messages(self) -> dict[str, list[Message]]:
        """Return each author's latest messages: one about the game, and one about the seats."""
        found: dict[str, list[Message]] = {}
        for _, received in self._latest.values():
            found.setdefault(received.author, []).append(received.message)
        return found


def _order(received: Received, own: str) -> tuple[bool, bool, int, str, int]:
    """Return a sort key: the game before its seats, the player first, then the earlier guest."""
    author = received.author
    return not received.is_of_game, author != own, received.message.since, author, received.signed
