"""One game at rest: cheap to list and to save. docs/formats.md describes its fields."""

from typing import Any

from ttt.match.fields import field, plain_key, require
from ttt.match.seats import (
    COMPUTER,
    FAR,
    LIVE,
    OPPONENTS,
    PERSON,
    Seat,
    by_link,
    named,
    plain_name,
    seat_for,
    where_is,
    word_for,
)
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, O, X, other, player_of
from ttt.rules.notation import LETTERS, quoted
from ttt.sentences import say

# Where a game comes from. Only one that was played counts.
PLAYED = "played"
PRACTICE = "practice"
VIEWED = "viewed"

# What a game with a friend far away waits for.
UNSENT = "unsent"
YOUR_MOVE = "your move"
THEIR_MOVE = "their move"

_MAX_MOVES_LENGTH = 2048
_PLAIN_FIELDS = (
    "id rules you origin moves shown undone sent result follows rotated changed".split()  # noqa: SIM905
)
# Stored only by the games that use them.
_RARE_FIELDS = ["live", "resigned", "has_news", "side_lines", "placed", "study"]


class Record:
    def __init__(self, rules: str = "classic", second: Seat = PERSON, you: str = X) -> None:
        self.id = ""
        self.rules = rules
        self.first = PERSON  # The player, or Player 1.
        self.second = second
        self.you = you  # The first seat's mark.
        self.origin = PLAYED
        self.moves = ""  # All of them, as in a link.
        self.shown = 0
        self.placed = 0  # How many of them only lead to a position that was set up.
        self.side_lines = ""  # Each from the first move on, with spaces between.
        self.study = ""  # The bookmark of the study that this practice came from.
        self.undone = False  # Undo led to the position shown, so a new move is a take-back.
        self.sent = 0  # How many moves a friend far away has.
        self.result = ""  # A mark or DRAW, from the last move until a take-back.
        self.resigned = ""  # The marks that have: both, if the two messages crossed.
        self.has_news = False  # Something other than a move is still to be sent.
        self.live: dict[str, Any] = {}  # See ttt/live/session.py. Replace it, never change it.
        self.follows = ""  # The game with a friend far away of which this is the rematch.
        self.rotated = False  # Taking turns chose the sides.
        self.changed = 0  # When the moves last did, in milliseconds since 1970.
        self.stored: dict[str, Any] = {}  # As last read or written, unknown fields included.

    @property
    def key(self) -> str:
        """What links call this game. One challenge may become a game with each of many friends."""
        return key_of(self.id)

    @property
    def length(self) -> int:
        return sum([self.moves.count(letter) for letter in LETTERS])

    @property
    def opening(self) -> int:
        """How many moves there are before the player has put anything into the game."""
        return 1 if self.second.kind == COMPUTER and self.you == O else 0

    @property
    def is_far(self) -> bool:
        """Whether this is a game with a friend far away, by link or live."""
        return where_is(self.second) == FAR and self.origin == PLAYED

    @property
    def is_live(self) -> bool:
        return self.second.kind == LIVE and self.origin == PLAYED

    @property
    def is_joined(self) -> bool:
        """Whether the player has pressed Invite or Join, and so has asked for relays."""
        return self.is_live and "signer" in self.live

    @property
    def firm(self) -> int:
        """How many moves the player alone can no longer take back."""
        return self.length if self.is_joined else self.sent

    @property
    def result_by_resigning(self) -> str:
        return self.resigned and (DRAW if self.resigned == X + O else other(self.resigned))

    @property
    def is_known(self) -> bool:
        """Whether this release can play it. A later one may have other rules and seats."""
        try:
            rules_named(self.rules)
        except ValueError:
            return False
        is_seated = OPPONENTS.get(word_for(self.second)) == named(self.second, "", "")
        return is_seated and self.origin in (PLAYED, PRACTICE, VIEWED)

    @property
    def standing(self) -> int:
        """How many moves stand. Undo alone takes back no finished game."""
        return self.shown if self.undone and not self.result else self.length

    @property
    def awaits(self) -> str:
        """Empty unless this is a game with a friend far away, with something left to do."""
        if not self.is_far:
            return ""
        count = self.standing
        if count > self.sent or self.has_news:
            return UNSENT
        if self.result:
            return ""
        return YOUR_MOVE if player_of(count) == self.you else THEIR_MOVE

    @property
    def score_name(self) -> str:
        """Games share a score when they share the opponent and the rules."""
        return f"{word_for(by_link(self.second))} {self.rules} {self.second.tag}".strip(" ")

    @property
    def setup(self) -> tuple[str, str, str]:
        """The rules, the opponent and the side. Practice after a game by link is for two here."""
        is_two_here = where_is(self.second) == FAR and not self.is_far
        return self.rules, "human" if is_two_here else word_for(self.second), self.you

    def first_moves(self, count: int) -> str:
        if count >= self.length:
            return self.moves
        starts = [index for index, char in enumerate(self.moves) if char in LETTERS]
        return self.moves[: starts[count]]

    def seat_of(self, mark: str) -> Seat:
        return self.first if mark == self.you else self.second

    def has_moved(self, mark: str) -> bool:
        return self.length > (mark == O)

    def blank(self) -> "Record":
        """The same rules and seats, with no moves and no id."""
        record = Record(self.rules, self.second, self.you)
        record.first = self.first
        return record


def new_record(rules: str = "classic", opponent: str = "human", you: str = X) -> Record:
    """From the words of a link or a command. Raises ValueError, naming the one that is wrong."""
    record = Record(rules_named(rules).name, seat_for(opponent), you)
    if you not in (X, O):
        raise ValueError(say("A side is X or O, not {word}.", word=quoted(you)))
    return record


def read_record(fields: "dict[str, Any]") -> Record:
    """Raises DamagedError. The moves are checked only when a Match replays them."""
    record = Record()
    for name in _PLAIN_FIELDS + _RARE_FIELDS:
        setattr(record, name, field(fields, name, getattr(record, name)))
    record.first, record.second = _read_seat(fields, "first"), _read_seat(fields, "second")
    record.stored = fields
    check_id(record.id)
    require(record.you in (X, O), "you")
    require(record.result in ("", X, O, DRAW), "result")
    require(record.resigned in ("", X, O, X + O), "resigned")
    require(len(record.moves) <= _MAX_MOVES_LENGTH, "moves")
    require(record.changed < 10**15, "changed")
    return record


def key_of(game_id: str) -> str:
    return game_id.partition("-")[0]


def check_id(game_id: str) -> None:
    """Raises DamagedError unless it is a key, or a key, a dash and another."""
    parts = game_id.split("-")
    require(len(parts) <= 2 and all(part == plain_key(part) for part in parts), "id")


def write_record(record: Record) -> "dict[str, Any]":
    fields = dict(record.stored)
    for name in _PLAIN_FIELDS:
        fields[name] = getattr(record, name)
    for name in _RARE_FIELDS:
        if name in fields or getattr(record, name):
            fields[name] = getattr(record, name)
    for name, (kind, level, text, tag) in (("first", record.first), ("second", record.second)):
        fields[name] = dict(fields.get(name) or {}, kind=kind, level=level, name=text, tag=tag)
    return fields


def _read_seat(fields: "dict[str, Any]", name: str) -> Seat:
    seat: dict[str, Any] = field(fields, name, {})
    kind, level = field(seat, "kind", PERSON.kind), field(seat, "level", "")
    return Seat(kind, level, plain_name(field(seat, "name", "")), field(seat, "tag", ""))
