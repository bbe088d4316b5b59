"""What one end of a live game knows besides the moves. It is kept in the record's `live`."""

import hashlib

from ttt.match.fields import fill_in
from ttt.match.record import Record

HOST, GUEST = "host", "guest"
# An invitation is a secret, and then the start of the host's public key. Each is 128 bits.
_HALF = 32
# A rematch keeps these fields of the game before it.
_SERIES = (
    "invitation signer own friend role since name is_linked plays_by_link"
    " seatings answered reply lacks_score"
)


class Session:
    """A copy of a record's `live`. A field that is absent or of the wrong type has its default.

    A request for a take-back is known by its position: how many moves there were when it was made.
    """

    def __init__(self, record: Record) -> None:
        self.invitation = ""
        self.signer = ""  # The player's private key, which a series of rematches shares.
        self.own = ""  # Its public key.
        self.friend = ""  # The public key that has the friend's seat.
        self.role = ""  # HOST if the player sent the invitation, and otherwise GUEST.
        self.since = 0  # When the player pressed Join or Continue here, in seconds since 1970.
        self.has_met = False  # The friend has named the player as the other side of this game.
        self.is_linked = False  # Their latest news came by link, so relays may not reach them.
        self.plays_by_link = False  # They have chosen By link in place of Join.
        self.received = 0  # How many of the moves the friend's own messages have shown.
        self.take_backs = 0
        self.asked: list[int] = []  # The player's requests since the last take-back.
        self.refused = 0  # The latest of those that the friend has refused.
        self.friend_asked = 0
        self.friend_refused = 0  # The latest of the friend's that the player has refused.
        self.called_off = 0  # How many requests for a rematch were declined or withdrawn.
        self.rematch = False  # The player has asked for one since then.
        self.friend_rematch = False
        self.round = 0  # In a rematch: how many requests for it were called off before this one.
        self.is_called_off = False  # This game is such a rematch, and is hidden.
        self.name = ""  # The player's name on this device, as it was last sent.
        self.renames = 0
        self.friend_renames = 0
        self.seatings = 0  # How many times a player has let the other move to another browser.
        self.nobody_has_joined = False  # Continue here has found that there is no guest yet.
        self.is_unseated = False  # Another browser has the player's seat.
        self.is_claiming = False  # The player has asked the friend for it.
        self.claim_was_refused = False  # The friend has said no.
        self.lacks_score = False  # They have said yes, and the score is still to come.
        self.private_link = ""  # It has been opened, and waits for Continue here.
        self.claimant = ""  # The public key that asks for the friend's seat.
        self.claimed = 0  # When it asked.
        self.answered = 0  # Claims up to this time have been answered.
        self.reply = ""  # The message that answers the latest one.
        fill_in(self, record.live)
        self.asked = [position for position in self.asked if type(position) is int]
        self.role = self.role or (self.own and (HOST if self.is_hosts_key(self.own) else GUEST))

    @property
    def secret(self) -> str:
        return self.invitation[:_HALF]

    def is_hosts_key(self, public_key: str) -> bool:
        """Whether this is the key with which the invitation was made."""
        return public_key[:_HALF] == self.invitation[_HALF:]

    def forget_requests(self) -> None:
        """After a take-back, the same numbers are those of other positions."""
        self.asked, self.refused, self.friend_asked, self.friend_refused = [], 0, 0, 0

    def call_off(self, count: int) -> None:
        """End both players' requests for a rematch."""
        self.called_off, self.rematch, self.friend_rematch = count, False, False

    def keep_in(self, record: Record, is_news: bool = False) -> None:
        """Store the changes. With `is_news`, the friend is still to be told of them."""
        record.set_live(dict(record.live, **self.__dict__), is_news)

    def pass_on(self, record: Record, **more: object) -> None:
        """Give `record` what all games of a series share, and any `more` fields."""
        more.update({name: getattr(self, name) for name in _SERIES.split()})
        record.update_live(**more)


def new_secret(seed: str, game_key: str) -> str:
    """The secret of an invitation. By working it out again, a browser knows its own."""
    return _digest(seed + "secret " + game_key)[:_HALF]


def signing_key(seed: str, invitation: str, role: str) -> str:
    """It is the same each time, so a player who has removed the game can have the seat again."""
    return _digest(seed + (invitation[:_HALF] if role == HOST else invitation))


def invitation_of(secret: str, public_key: str) -> str:
    return secret + public_key[:_HALF]


def is_seat_open(record: Record) -> bool:
    """Whether the player has invited, and nobody has come yet."""
    has_guest = record.second.tag or record.live.get("friend")
    return record.is_joined and not has_guest and Session(record).role == HOST


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).digest().hex()
