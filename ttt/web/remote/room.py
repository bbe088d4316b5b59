"""What this visit has told the relays about one game, and what it has learnt from them."""

from typing import Any

from ttt.match.record import Record
from ttt.remote.messages import Message
from ttt.remote.presence import Presence

# The state of the best relay. static/live/line.js says what leads to each.
ONLINE, CONNECTING, LIMITED = "online", "connecting", "limited"
CLOCK, REFUSED, SILENT = "clock", "refused", "silent"


class Room:
    def __init__(self, state: str = CONNECTING) -> None:
        self.state = state
        self.is_read = False  # A relay has sent all that it holds, and sends whatever comes.
        self.was_accepted = False  # A relay has taken one of the player's messages.
        self.is_claiming = False
        self.has_rival = False  # Another guest pressed Join first, and the host has not chosen.
        self.has_fork = False
        self.presence = Presence()
        self.text = ""
        self._held: list[str] = []  # The player's text on each relay.
        self._made_from: object = None
        self._own_news: object = None
        self._latest: dict[tuple[str, str], tuple[int, str, Message]] = {}

    @property
    def is_held(self) -> bool:
        return bool(self.text) and self.text in self._held

    def is_current(self, record: Record, presence: str) -> bool:
        """Whether `text` was made from the game as it is now."""
        is_saved = record.live == record.stored.get("live")
        return is_saved and self._made_from == (record.stored, presence)

    def update(self, record: Record, presence: str, text: str, own_news: object) -> bool:
        """Says whether the player has anything new to tell, beyond a receipt."""
        is_news, self._own_news = own_news != self._own_news, own_news
        self._made_from, self.text = (record.stored, presence), text
        self.is_claiming = record.is_unseated
        return is_news

    def hear(self, item: dict[str, Any]) -> None:
        """Take up the wire's report on the relays."""
        self.state, self.is_read, self._held = item["state"], item["isRead"], item["held"]
        self.was_accepted = self.was_accepted or any(self._held)

    def note_rival(self, is_earlier: bool) -> None:
        self.has_rival = self.has_rival or is_earlier

    def note_fork(self) -> None:
        self.has_fork = True

    def is_new(self, place: str, author: str, text: str) -> bool:
        return (place, author) not in self._latest or self._latest[place, author][1] != text

    def keep(self, place: str, author: str, text: str, signed: int, message: Message) -> None:
        if (place, author) not in self._latest or self._latest[place, author][0] <= signed:
            self._latest[place, author] = signed, text, message

    def messages(self) -> dict[str, list[Message]]:
        """Each author's latest, about the game and about the seats."""
        found: dict[str, list[Message]] = {}
        for (_, author), (_, _, message) in self._latest.items():
            found.setdefault(author, []).append(message)
        return found
