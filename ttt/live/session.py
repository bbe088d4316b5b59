"""What one end of a live game knows besides the moves. It is kept in the record's `live`."""

import hashlib

from ttt.match.fields import fill_in
from ttt.match.record import Record

# An invitation is a secret, and then the start of the host's public key. Each is 128 bits.
_HALF = 32


class Session:
    """From a record. A field that is absent or of the wrong type has its default.

    A request is known by its position: how many moves there were when it was made.
    """

    def __init__(self, record: Record) -> None:
        self.invitation = ""
        self.signer = ""  # The player's private key, which a series of rematches shares.
        self.own = ""  # Its public key.
        self.friend = ""  # The friend's public key, from their first message through a relay.
        self.since = 0  # When a guest pressed Join, in seconds since 1970.
        self.has_met = False  # The friend has named the player as the other side of this game.
        self.is_linked = False  # Their latest news came by link, so relays may not reach them.
        self.take_backs = 0
        self.asked: list[int] = []  # The player's requests since the last take-back.
        self.refused = 0  # The latest of those that the friend has refused.
        self.friend_asked = 0
        self.friend_refused = 0  # The latest of the friend's that the player has refused.
        self.received = 0  # How many of the moves the friend's own messages have shown.
        self.rematch = False
        self.friend_rematch = False
        self.name = ""  # As last sent.
        self.renames = 0
        self.friend_renames = 0
        fill_in(self, record.live)
        self.asked = [position for position in self.asked if type(position) is int]

    @property
    def secret(self) -> str:
        return self.invitation[:_HALF]

    @property
    def is_host(self) -> bool:
        return self.is_hosts_key(self.own)

    def is_hosts_key(self, public_key: str) -> bool:
        return public_key[:_HALF] == self.invitation[_HALF:]

    def forget_requests(self) -> None:
        """After a take-back, the same numbers are those of other positions."""
        self.asked, self.refused, self.friend_asked, self.friend_refused = [], 0, 0, 0

    def keep_in(self, record: Record, is_news: bool = False) -> None:
        """With `is_news`, the friend is still to be told of the change."""
        record.set_live(dict(record.live, **self.__dict__), is_news)


def invitation_of(secret: str, public_key: str) -> str:
    return secret[:_HALF] + public_key[:_HALF]


def guest_key(seed: str, invitation: str) -> str:
    """The same each time, so that a guest who has removed the game can have the seat again."""
    return hashlib.sha256((seed + invitation).encode()).digest().hex()


def is_seat_open(record: Record) -> bool:
    """Whether the player has invited, and nobody has come yet."""
    return Session(record).is_host and not record.second.tag
