"""One game as it is stored. docs/reference/formats.md describes its fields."""

from typing import Any

from ttt.match import seats
from ttt.match.fields import field, plain_key, require
from ttt.match.seats import COMPUTER, GUEST, LIVE, OWNER, PERSON, Seat, is_remote, named, word_for
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, O, X, other, player_of
from ttt.rules.notation import LETTERS, quoted, read_moves
from ttt.rules.state import replay
from ttt.sentences import say

# Where a game comes from. Only one that was played counts.
PLAYED = "played"
PRACTICE = "practice"
VIEWED = "viewed"

# What a game with a friend far away waits for.
UNSENT = "unsent"
YOUR_MOVE = "your move"
THEIR_MOVE = "their move"
# What the friend in a live game may ask for.
TAKE_BACK = "take-back"
REMATCH = "rematch"
SEAT = "seat"

_MAX_MOVES_LENGTH = 2048
_PLAIN_FIELDS = ["id", "rules", "you", "origin", "moves", "shown", "undone", "sent", "result"]
_PLAIN_FIELDS += ["follows", "rotated", "changed"]
# Stored only by the games that use them.
_RARE_FIELDS = ["live", "resigned", "has_news", "side_lines", "placed", "study", "replaced"]


class Record:
    """Anybody may read a field, but only this class writes one. Keywords give the first values."""

    def __init__(
        self, rules: str = "classic", second: Seat = PERSON, you: str = X, **fields: object
    ) -> None:
        self.id = ""
        self.rules = rules
        self.first = PERSON  # The player, or Player 1.
        self.second = second
        self.player = OWNER  # Who of this device's people has the first seat.
        self.you = you  # The first seat's mark.
        self.origin = PLAYED
        self.moves = ""  # All of them, as in a link.
        self.shown = 0
        self.placed = 0  # How many of them only lead to a position that was set up.
        self.side_lines = ""  # Each from the first move on, with spaces between.
        self.replaced = ""  # The moves of the finished game that a take-back has replaced.
        self.study = ""  # The bookmark of the study that this practice came from.
        self.undone = False  # Undo led to the position shown, so a new move is a take-back.
        self.sent = 0  # How many moves a friend far away has.
        self.result = ""  # A mark or DRAW, from the last move until a take-back.
        self.resigned = ""  # The marks that have: both, if the two messages crossed.
        self.has_news = False  # Something other than a move is still to be sent.
        self.live: dict[str, Any] = {}  # See ttt/remote/session.py.
        self.follows = ""  # The game with a friend far away of which this is the rematch.
        self.rotated = False  # Taking turns chose the sides.
        self.changed = 0  # When the moves last did, in milliseconds since 1970.
        self.stored: dict[str, Any] = {}  # As last read or written, unknown fields included.
        for name, value in fields.items():
            setattr(self, name, value)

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
        return is_remote(self.second) and self.origin == PLAYED

    @property
    def is_live(self) -> bool:
        return self.second.kind == LIVE and self.origin == PLAYED

    @property
    def is_joined(self) -> bool:
        """Whether the player has pressed Invite or Join, and this browser has their seat."""
        return self.is_live and bool(self.live.get("signer")) and not self.is_unseated

    @property
    def is_unseated(self) -> bool:
        """Whether this is a live game whose seat is in another browser."""
        return bool(self.live.get("is_unseated"))

    @property
    def is_called_off(self) -> bool:
        """Whether this is a live rematch that was declined or withdrawn, and so is not listed."""
        return bool(self.live.get("is_called_off"))

    @property
    def can_resign(self) -> bool:
        return self.is_joined and bool(self.live.get("has_met")) and not self.result

    @property
    def request(self) -> str:
        """What the friend in a live game has asked for, until the player answers. Otherwise ""."""
        if not self.is_joined:
            return ""
        live = self.live
        # Once there is a rematch, a claim for the seat is shown there.
        if live.get("claimant", "") not in ("", live.get("friend")) and not live.get("rematch"):
            return SEAT
        if self.result:
            return REMATCH if live.get("friend_rematch") and not live.get("rematch") else ""
        asked = live.get("friend_asked")
        is_open = asked == self.length and asked != live.get("friend_refused")
        return TAKE_BACK if is_open and self.has_moved(other(self.you)) else ""

    @property
    def undo_floor(self) -> int:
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
        is_seated = seats.OPPONENTS.get(word_for(self.second)) == named(self.second, "", "")
        return is_seated and self.origin in (PLAYED, PRACTICE, VIEWED)

    @property
    def standing(self) -> int:
        """How many moves stand. Undo alone takes back no finished game."""
        return self.shown if self.undone and not self.result else self.length

    @property
    def is_rewound(self) -> bool:
        """Whether Undo has taken back all that the player has put into this game."""
        return self.undone and not self.result and self.shown <= self.opening

    @property
    def is_false_start(self) -> bool:
        """Whether it holds nothing but one move that was undone, and so need not be kept."""
        turn = 2 if self.second.kind == COMPUTER else 1
        has_friend = self.is_far and (self.second.tag or self.sent or self.live)
        has_more = self.length > self.opening + turn or self.side_lines or self.replaced
        return self.is_rewound and not (has_more or has_friend)

    @property
    def can_bring_back(self) -> bool:
        """Whether there is a replaced game that agrees with the moves that a friend has."""
        return bool(self.replaced) and begins_with(self.replaced, self.first_moves(self.undo_floor))

    @property
    def awaits(self) -> str:
        """Empty unless this is a game with a friend far away, with something left to do."""
        if not self.is_far or self.is_unseated or self.is_called_off:
            return ""
        count, request = self.standing, self.request
        if count > self.sent or self.has_news:
            return UNSENT
        if self.result or request:
            return request
        return YOUR_MOVE if player_of(count) == self.you else THEIR_MOVE

    @property
    def players(self) -> tuple[str, str]:
        """The ids of the people in the two seats."""
        return self.player, self.second.tag or GUEST

    @property
    def score_name(self) -> str:
        return self.score_name_of(*self.players)

    @property
    def setup(self) -> tuple[str, str, str]:
        """The rules, the opponent and the side. Practice after a game by link is for two here."""
        is_two_here = is_remote(self.second) and not self.is_far
        return self.rules, "human" if is_two_here else word_for(self.second), self.you

    def score_name_of(self, first: str, second: str) -> str:
        game = f"{word_for(seats.by_link(self.second))} {self.rules}"
        return seats.score_name(game, first, second)

    def first_moves(self, count: int) -> str:
        if count >= self.length:
            return self.moves
        starts = [index for index, char in enumerate(self.moves) if char in LETTERS]
        return self.moves[: starts[count]]

    def seat_of(self, mark: str) -> Seat:
        return self.first if mark == self.you else self.second

    def has_moved(self, mark: str) -> bool:
        return self.length > (mark == O)

    def blank(self, **fields: object) -> "Record":
        """A new record with the same rules and players, and with no moves unless they are given."""
        same = {"second": self.second, "you": self.you, "first": self.first, "player": self.player}
        return Record(self.rules, **dict(same, **fields))  # type: ignore[arg-type]

    def copy(self) -> "Record":
        """The same game, which the library does not have yet."""
        fields: dict[str, Any] = dict(self.__dict__, stored={})
        return Record(**fields)

    def play(self, square: str) -> None:
        """Add a legal move in place of any later ones. Match checks it, and then calls `show`."""
        if self.result:
            self.add_lines([self.replaced])
            self.replaced, self.result = self.moves, ""
        self.moves = self.first_moves(self.shown) + square

    def show(self, count: int, winner: str | None, by_undo: bool = False) -> None:
        """Go to the position after `count` moves, in which the board shows `winner`."""
        self.shown, self.undone = count, by_undo
        if count == self.length:
            self.undone, self.result = False, winner or self.result_by_resigning

    def replace_line(self, moves: str) -> None:
        """Make `moves` the game, and show its end. Raises ValueError, and then changes nothing."""
        winner = replay(self.rules, read_moves(moves)).winner()
        self.moves = moves
        self.sent, self.placed = min(self.sent, self.length), min(self.placed, self.length)
        self.show(self.length, winner)

    def bring_back(self) -> None:
        """Return to the finished game that a take-back replaced. The newer moves are kept too."""
        newer, is_finished = self.moves, bool(self.result)
        self.replace_line(self.replaced)
        self.replaced = newer * is_finished
        self.add_lines([] if is_finished else [newer])

    def resign(self, marks: str) -> None:
        resigned = "".join([mark for mark in (X, O) if mark in self.resigned + marks])
        if resigned != self.resigned:
            self.resigned = resigned
            self.replace_line(self.moves)

    def reseat(
        self, first: Seat | None = None, second: Seat | None = None, player: str = ""
    ) -> None:
        """Change who sits in a seat, or their name. What is not given stays."""
        self.first, self.second = first or self.first, second or self.second
        self.player = player or self.player

    def swap_seats(self) -> None:
        """Make this the game as the friend far away has it."""
        first, second = self.first, self.second
        self.first, self.second = named(first, *second[2:]), named(second, *first[2:])
        self.you = other(self.you)

    def take_place_of(self, held: "Record") -> None:
        """Become the library's copy of the same game, and keep what only that one knows."""
        self.id, self.follows, self.side_lines = held.id, held.follows, held.side_lines

    def rename_player(self, name: str) -> None:
        self.first = named(self.first, name, self.first.tag)

    def refile(self, game_id: str, origin: str = "") -> None:
        """Give the game another id in the library, and perhaps another origin."""
        self.id, self.origin = game_id, origin or self.origin

    def add_lines(self, lines: list[str]) -> None:
        kept = self.side_lines.split()
        self.set_lines(kept + [line for line in lines if line and line not in kept])

    def set_lines(self, lines: list[str]) -> None:
        self.side_lines = " ".join(lines)

    def mark_sent(self, count: int, is_all: bool = False) -> None:
        """The friend has `count` moves. With `is_all`, they have all other news too."""
        self.sent = max(self.sent, count)
        self.undone = self.undone and self.shown >= self.sent
        self.has_news = self.has_news and not is_all

    def set_live(self, live: dict[str, Any], is_news: bool = False) -> None:
        """Keep the state of the live protocol. With `is_news`, the friend must be told of it."""
        self.live, self.has_news = live, self.has_news or is_news

    def update_live(self, **fields: object) -> None:
        """Change these fields of the live protocol's state, and keep the others."""
        self.set_live(dict(self.live, **fields))

    def mark_stored(self, fields: dict[str, Any]) -> None:
        """The library now holds `fields` for this game, or nothing if they are empty."""
        self.stored, self.changed = fields, fields.get("changed", self.changed)


def new_record(rules: str = "classic", opponent: str = "human", you: str = X) -> Record:
    """From the words of a link or a command. Raises ValueError, naming the one that is wrong."""
    record = Record(rules_named(rules).name, seats.seat_for(opponent), you)
    if you not in (X, O):
        raise ValueError(say("A side is X or O, not {word}.", word=quoted(you)))
    return record


def read_record(fields: dict[str, Any]) -> Record:
    """Raises DamagedError. The moves are checked only when a Match replays them."""
    names, usual = _PLAIN_FIELDS + _RARE_FIELDS + ["player"], Record()
    values = {name: field(fields, name, getattr(usual, name)) for name in names}
    first, second = _read_seat(fields, "first"), _read_seat(fields, "second")
    record = Record(first=first, second=second, stored=fields, **values)
    check_id(record.id)
    require(record.you in (X, O), "you")
    require(record.result in ("", X, O, DRAW), "result")
    require(record.resigned in ("", X, O, X + O), "resigned")
    require(len(record.moves) <= _MAX_MOVES_LENGTH, "moves")
    require(record.changed < 10**15, "changed")
    return record


def key_of(game_id: str) -> str:
    return game_id.partition("-")[0]


def begins_with(moves: str, start: str) -> bool:
    """As `startswith`, but a10 does not begin with a1."""
    return moves.startswith(start) and not moves[len(start) : len(start) + 1].isdigit()


def check_id(game_id: str) -> None:
    """Raises DamagedError unless it is a key, or a key, a dash and another."""
    parts = game_id.split("-")
    require(len(parts) <= 2 and all(part == plain_key(part) for part in parts), "id")


def write_record(record: Record) -> dict[str, Any]:
    fields = dict(record.stored)
    for name in _PLAIN_FIELDS:
        fields[name] = getattr(record, name)
    for name in _RARE_FIELDS:
        if name in fields or getattr(record, name):
            fields[name] = getattr(record, name)
    if "player" in fields or record.player != OWNER:
        fields["player"] = record.player
    for name, (kind, level, text, tag) in (("first", record.first), ("second", record.second)):
        fields[name] = dict(fields.get(name) or {}, kind=kind, level=level, name=text, tag=tag)
    return fields


def _read_seat(fields: dict[str, Any], name: str) -> Seat:
    seat: dict[str, Any] = field(fields, name, {})
    kind, level = field(seat, "kind", PERSON.kind), field(seat, "level", "")
    return Seat(kind, level, seats.plain_name(field(seat, "name", "")), field(seat, "tag", ""))
