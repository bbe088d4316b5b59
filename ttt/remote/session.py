"""Hold what one end of a live game knows besides the moves. It is stored in the record's `live`."""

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
    """A session is a working copy of a record's `live`, which `keep_in` writes back.

    A field that is absent or of the wrong type has its default. A request for a take-back is
    identified by its position: the number of moves when it was made.
    """

    def __init__(self, record: Record) -> None:
        self.invitation = ""
        self.signer = ""  # A series of rematches shares this private key of the player's.
        self.own = ""  # This is the player's public key.
        self.friend = ""  # This public key has the friend's seat.
        self.role = ""  # The player is HOST if they sent the invitation, and otherwise GUEST.
        self.since = 0  # The player pressed Join or Continue here then, in seconds since 1970.
        self.has_met = False  # The friend has named the player as the other side of this game.
        self.is_linked = False  # Their latest news came by link, so relays may not reach them.
        self.plays_by_link = False  # They have chosen By link in place of Join.
        self.received = 0  # The friend's own messages have shown this many moves.
        self.take_backs = 0
        self.asked: list[int] = []  # The player has made these requests since the last take-back.
        self.refused = 0  # This is the player's latest request that the friend has refused.
        self.friend_asked = 0
        self.friend_refused = 0  # This is the friend's latest request that the player has refused.
        self.called_off = 0  # This many requests for a rematch were declined or withdrawn.
        self.rematch = False  # The player has asked for a rematch since then.
        self.friend_rematch = False
        self.round = 0  # In a rematch, this many earlier requests for it were called off.
        self.is_called_off = False  # This game is a rematch that was called off, and is hidden.
        self.name = ""  # This device last sent this name for the player.
        self.renames = 0
        self.friend_renames = 0
        self.seatings = 0  # A seat has moved to another browser this many times.
        self.nobody_has_joined = False  # Continue here has found that there is no guest yet.
        self.is_unseated = False  # Another browser has the player's seat.
        self.is_claiming = False  # The player has asked the friend for the seat.
        self.claim_was_refused = False  # The friend has said no.
        self.lacks_score = False  # The friend has said yes, and the score is still to come.
        self.private_link = ""  # This link has been opened, and waits for Continue here.
        self.claimant = ""  # This public key asks for the friend's seat.
        self.claimed = 0  # It asked at this time.
        self.answered = 0  # Claims up to this time have been answered.
        self.reply = ""  # This message answers the latest claim.
        fill_in(self, record.live)
        self.asked = [position for position in self.asked if type(position) is int]
        self.role = self.role or (self.own and (HOST if self.is_hosts_key(self.own) else GUEST))

    @property
    def secret(self) -> str:
        return self.invitation[:_HALF]

    def is_hosts_key(self, public_key: str) -> bool:
        """Say whether the invitation was made with `public_key`."""
        return public_key[:_HALF] == self.invitation[_HALF:]

    def forget_requests(self) -> None:
        """Clear the requests after a take-back, when their numbers mean other positions."""
        self.asked, self.refused, self.friend_asked, self.friend_refused = [], 0, 0, 0

    def call_off(self, count: int) -> None:
        """End both players' requests for a rematch."""
        self.called_off, self.rematch, self.friend_rematch = count, False, False

    def keep_in(self, record: Record, is_news: bool = False) -> None:
        """Write the changes to `record`. With `is_news`, the friend has still to be told."""
        record.set_live(dict(record.live, **self.__dict__), is_news)

    def pass_on(self, record: Record, **more: object) -> None:
        """Give `record` what all games of a series share, and any `more` fields."""
        more.update({name: getattr(self, name) for name in _SERIES.split()})
        record.update_live(**more)


def new_secret(seed: str, game_key: str) -> str:
    """Derive an invitation's secret. A browser recognises its own by deriving it again."""
    return _digest(seed + "secret " + game_key)[:_HALF]


def signing_key(seed: str, invitation: str, role: str) -> str:
    """Derive the player's private key, so that they regain the seat even after removing a game."""
    return _digest(seed + (invitation[:_HALF] if role == HOST else invitation))


def invitation_of(secret: str, public_key: str) -> str:
    return secret + public_key[:_HALF]


def is_seat_open(record: Record) -> bool:
    """Say whether the player has sent an invitation that nobody has accepted yet."""
    has_guest = record.second.tag or record.live.get("friend")
    return record.is_joined and not has_guest and Session(record).role == HOST


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).digest().hex()
