"""Define a game as it is stored. docs/reference/formats.md describes its fields."""

from typing import Any

from ttt.match import seats
from ttt.match.fields import field, plain_key, require
from ttt.match.seats import COMPUTER, GUEST, LIVE, OWNER, PERSON, Seat, is_remote, named, word_for
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, O, X, other, player_of
from ttt.rules.notation import LETTERS, quoted, read_moves
from ttt.rules.state import replay
from ttt.sentences import say

# A game has one of these origins. Only a PLAYED game counts in the score.
PLAYED = "played"
PRACTICE = "practice"
VIEWED = "viewed"

# A game with a remote friend waits for one of these.
UNSENT = "unsent"
YOUR_MOVE = "your move"
THEIR_MOVE = "their move"
# The friend in a live game may ask for these.
TAKE_BACK = "take-back"
REMATCH = "rematch"
SEAT = "seat"

_MAX_MOVES_LENGTH = 2048
_PLAIN_FIELDS = ["id", "rules", "you", "origin", "moves", "shown", "undone", "sent", "result"]
_PLAIN_FIELDS += ["follows", "rotated", "changed"]
# These are stored only for the games that use them.
_RARE_FIELDS = ["live", "resigned", "has_news", "side_lines", "placed", "study", "replaced"]


class Record:
    """A record is one stored game. Any code may read a field, but only these methods write one.

    Keyword arguments give the fields their first values.
    """

    def __init__(
        self, rules: str = "classic", second: Seat = PERSON, you: str = X, **fields: object
    ) -> None:
        self.id = ""
        self.rules = rules
        self.first = PERSON  # The first seat is the player's, or Player 1's.
        self.second = second
        self.player = OWNER  # This is the id of the person in the first seat.
        self.you = you  # The first seat plays this mark.
        self.origin = PLAYED
        self.moves = ""  # All moves are here, written as in a link, even undone ones.
        self.shown = 0  # This many moves are on the board.
        self.placed = 0  # This many moves are made up, to reach a position that was set up.
        self.side_lines = ""  # Spaces separate the lines, and each starts from the first move.
        self.replaced = ""  # A take-back replaced the finished game that had these moves.
        self.study = ""  # This bookmark leads to the study that a practice game came from.
        self.undone = False  # Undo led to the position shown, so a new move is a take-back.
        self.sent = 0  # This many moves have been sent to the remote friend.
        self.result = ""  # This is a mark or DRAW, from the last move until a take-back.
        self.resigned = ""  # These marks have resigned. Both have, if the two messages crossed.
        self.has_news = False  # Something other than a move is still to be sent.
        self.live: dict[str, Any] = {}  # See ttt/remote/session.py.
        self.follows = ""  # A rematch holds the id of the remote game before it.
        self.rotated = False  # The setting "Take turns" chose the sides.
        self.changed = 0  # The moves last changed at this time, in milliseconds since 1970.
        self.stored: dict[str, Any] = {}  # Storage holds these fields, including unknown ones.
        for name, value in fields.items():
            setattr(self, name, value)

    @property
    def key(self) -> str:
        """Return the game's key in links. All games from one challenge share that key."""
        return key_of(self.id)

    @property
    def length(self) -> int:
        return sum([self.moves.count(letter) for letter in LETTERS])

    @property
    def opening(self) -> int:
        """Return how many moves the computer makes before the player's first: 0 or 1."""
        return 1 if self.second.kind == COMPUTER and self.you == O else 0

    @property
    def is_far(self) -> bool:
        """Say whether this game is played with a remote friend, by link or live."""
        return is_remote(self.second) and self.origin == PLAYED

    @property
    def is_live(self) -> bool:
        return self.second.kind == LIVE and self.origin == PLAYED

    @property
    def is_joined(self) -> bool:
        """Say whether the player has pressed Invite or Join, and this browser has their seat."""
        return self.is_live and bool(self.live.get("signer")) and not self.is_unseated

    @property
    def is_unseated(self) -> bool:
        """Say whether this is a live game in which another browser has the player's seat."""
        return bool(self.live.get("is_unseated"))

    @property
    def is_called_off(self) -> bool:
        """Say whether this is a live rematch that was declined or withdrawn, and so is hidden."""
        return bool(self.live.get("is_called_off"))

    @property
    def can_resign(self) -> bool:
        return self.is_joined and bool(self.live.get("has_met")) and not self.result

    @property
    def request(self) -> str:
        """Return the friend's unanswered request in a live game, such as REMATCH, or ""."""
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
        """Return how many moves the player cannot take back without the friend's consent."""
        return self.length if self.is_joined else self.sent

    @property
    def result_by_resigning(self) -> str:
        return self.resigned and (DRAW if self.resigned == X + O else other(self.resigned))

    @property
    def is_known(self) -> bool:
        """Say whether this release can play the game. A later one may add rules and seats."""
        try:
            rules_named(self.rules)
        except ValueError:
            return False
        is_seated = seats.OPPONENTS.get(word_for(self.second)) == named(self.second, "", "")
        return is_seated and self.origin in (PLAYED, PRACTICE, VIEWED)

    @property
    def standing_moves(self) -> int:
        """Return the number of moves, less any undone ones. A finished game keeps them all."""
        return self.shown if self.undone and not self.result else self.length

    @property
    def is_rewound(self) -> bool:
        """Say whether Undo has taken back all of the player's moves."""
        return self.undone and not self.result and self.shown <= self.opening

    @property
    def is_false_start(self) -> bool:
        """Say whether the game has only one turn, which was undone, and so need not be kept."""
        turn = 2 if self.second.kind == COMPUTER else 1
        has_friend = self.is_far and (self.second.tag or self.sent or self.live)
        has_more = self.length > self.opening + turn or self.side_lines or self.replaced
        return self.is_rewound and not (has_more or has_friend)

    @property
    def can_bring_back(self) -> bool:
        """Say whether there is a replaced game that agrees with the moves that a friend has."""
        return bool(self.replaced) and begins_with(self.replaced, self.first_moves(self.undo_floor))

    @property
    def awaits(self) -> str:
        """Return what a remote game waits for, such as YOUR_MOVE or a request, or else ""."""
        if not self.is_far or self.is_unseated or self.is_called_off:
            return ""
        count, request = self.standing_moves, self.request
        if count > self.sent or self.has_news:
            return UNSENT
        if self.result or request:
            return request
        return YOUR_MOVE if player_of(count) == self.you else THEIR_MOVE

    @property
    def players(self) -> tuple[str, str]:
        """Return the ids of the people in the two seats."""
        return self.player, self.second.tag or GUEST

    @property
    def score_name(self) -> str:
        return self.score_name_of(*self.players)

    @property
    def setup(self) -> tuple[str, str, str]:
        """Return (rules, opponent, side). Practice from a remote game is for two at this screen."""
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
        """Return a new record with the same rules and players, and no moves unless given."""
        same = {"second": self.second, "you": self.you, "first": self.first, "player": self.player}
        return Record(self.rules, **dict(same, **fields))  # type: ignore[arg-type]

    def copy(self) -> "Record":
        """Return a copy that is not marked as stored."""
        fields: dict[str, Any] = dict(self.__dict__, stored={})
        return Record(**fields)

    def play(self, square: str) -> None:
        """Add a legal move in place of any later ones. Match checks it, and then calls `show`."""
        if self.result:
            self.add_lines([self.replaced])
            self.replaced, self.result = self.moves, ""
        self.moves = self.first_moves(self.shown) + square

    def show(self, count: int, winner: str | None, by_undo: bool = False) -> None:
        """Go to the position after `count` moves. `winner` is the board's result there."""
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
        """Change who sits in a seat, or their name. An omitted argument changes nothing."""
        self.first, self.second = first or self.first, second or self.second
        self.player = player or self.player

    def swap_seats(self) -> None:
        """Swap the players, so that this is the game from the remote friend's side."""
        first, second = self.first, self.second
        self.first, self.second = named(first, *second[2:]), named(second, *first[2:])
        self.you = other(self.you)

    def take_place_of(self, held: "Record") -> None:
        """Take over the id, the earlier game and the side lines of `held`, the stored copy."""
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
        """Note that the friend has `count` moves and, with `is_all`, all other news too."""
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
        """Note that the library holds `fields` for this game. Empty means that it is not stored."""
        self.stored, self.changed = fields, fields.get("changed", self.changed)


def new_record(rules: str = "classic", opponent: str = "human", you: str = X) -> Record:
    """Build a record from the words of a link or a command. A wrong word raises ValueError."""
    record = Record(rules_named(rules).name, seats.seat_for(opponent), you)
    if you not in (X, O):
        raise ValueError(say("A side is X or O, not {word}.", word=quoted(you)))
    return record


def read_record(fields: dict[str, Any]) -> Record:
    """Build a record from stored fields, or raise DamagedError. Only Match checks the moves."""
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
    """Say whether `moves` starts with the whole moves in `start`: a10 does not start with a1."""
    return moves.startswith(start) and not moves[len(start) : len(start) + 1].isdigit()


def check_id(game_id: str) -> None:
    """Raise DamagedError unless `game_id` is a key, or two keys joined by a dash."""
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
