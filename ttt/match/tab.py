"""Track which game one tab has on its board. A game that leaves the board stays in the library."""

from typing import Any

from ttt.match.fields import DamagedError, field
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import PLAYED, PRACTICE, VIEWED, Record, read_record, write_record
from ttt.match.seats import Seat, is_remote, named, seat_for
from ttt.rules.marks import X, other
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, write_moves
from ttt.sentences import say

_MAX_TRAIL = 8


class CannotOpenError(ValueError):
    """A game of the library cannot be put on the board. The message is for the player."""


class Tab:
    """A tab holds the game on the board, and the earlier boards to which Undo can return."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._match = self._empty_board()
        self.bookmark = ""  # This intent brings the page's activity back after a reload.
        self._trail: list[dict[str, Any]] = []  # These are the earlier boards, newest last.
        self._origins: list[dict[str, Any]] = []  # Each open activity returns to its entry here.
        self._saved = self._place()

    @property
    def match(self) -> Match:
        """Return the game on the board, replaying it if other code has changed its record."""
        if self._match.is_outdated:
            self._match = Match(self._match.record)
        return self._match

    @property
    def record(self) -> Record:
        return self._match.record

    def restore(self) -> None:
        """Return to where this tab was, or else the latest tab. Raises CannotOpenError."""
        place = self.library.store.read_for_tab()
        try:
            self._trail, self._origins = _objects(place, "trail"), _objects(place, "origins")
            self.bookmark = field(place, "bookmark", "")
            self._match = self._follow(field(place, "game", {})) or self._match
        except DamagedError:
            self._trail = []
        finally:
            self._saved = self._place()
            self.library.store.write_for_tab(self._saved, is_latest=False)

    def save(self, bookmark: str) -> None:
        self.bookmark, self._origins = bookmark, self._origins if bookmark else []
        has_changed = self.match.is_begun and self.library.save(self.record)
        place = self._place()
        if has_changed or place != self._saved:
            self._saved = place
            self.library.store.write_for_tab(place, is_latest=True)

    def catch_up(self) -> bool:
        """Load what other tabs have saved, and say whether the game on the board has changed."""
        self.library.catch_up()
        if self.library.is_current(self.record):
            return False
        try:
            self._match = self._load(self.record.id)
        except CannotOpenError:
            self._match = self._empty_board()
        return True

    def depart(self, bookmark: str, match: Match | None) -> None:
        """Remember the board as an activity begins, and show the activity's `match` if any.

        `bookmark` belongs to the activity that is being left, and is empty if there is none.
        `come_back` returns to both.
        """
        if bookmark or not self._origins:
            self._origins = self._origins[1 - _MAX_TRAIL :] + [{"bookmark": bookmark}]
        if match:
            self.show(match)
            self._origins[-1] = dict({"game": self._trail[-1:]}, **self._origins[-1])

    @property
    def is_nested(self) -> bool:
        """Say whether the activity on the board was entered from another activity."""
        return len(self._origins) > 1

    def come_back(self) -> str:
        """Show the game that the latest activity was entered from, and return its bookmark."""
        origin = self._origins.pop() if self._origins else {}
        for pointer in _objects(origin, "game"):
            self._trail = [one for one in self._trail if one != pointer]
            self._go_to(pointer)
        return str(origin.get("bookmark", ""))

    def held(self, game_id: str) -> Record | None:
        """Return the record on the board if it has `game_id`, and otherwise the stored one."""
        record = self.record
        return record if record.id == game_id else self.library.get(game_id)

    def play(self, move: Move) -> None:
        """Make the player's move, in a copy if the game is being viewed or looked back on.

        Raises an IllegalMoveError, and then changes nothing.
        """
        match, record = self.match, self.record
        match.check_turn()
        is_fixed = record.origin == VIEWED or (match.is_looking_back and bool(record.result))
        if not is_fixed and match.line[record.shown : record.shown + 1] == [move]:
            match.redo()
        elif is_fixed or match.is_looking_back:
            origin = PRACTICE if is_fixed else record.origin
            copy = Match(self._copy(record.first_moves(record.shown), origin=origin))
            copy.play(move)
            match.look_at(len(match.line))
            self.show(copy)
        else:
            match.play(move)

    def practise(
        self, moves: list[Move], second: Seat | None = None, you: str = "", study: str = ""
    ) -> None:
        """Play on after `moves` in a copy that never counts. The seats stay unless given."""
        you = you or self.record.you
        record = self._copy(write_moves(moves), origin=PRACTICE, you=you, study=study)
        if second:
            record.reseat(second=self.library.seat_players(Record(record.rules, second)).second)
        if self.match.is_looking_back:
            self.match.look_at(len(self.match.line))
        self.show(Match(record))

    @property
    def has_earlier_game(self) -> bool:
        return any(pointer.get("id") for pointer in self._trail)

    @property
    def can_go_back(self) -> bool:
        """Say whether Undo leads to the previous board, because this one has nothing to undo."""
        if self.record.is_rewound:
            return self.has_earlier_game
        return bool(self._trail) and not self.match.is_begun

    def go_back(self, own_only: bool = False) -> bool:
        """Show the previous board or, with `own_only`, the latest whose game counts."""
        while self._trail:
            pointer = self._trail.pop()
            if (pointer.get("origin") == PLAYED or not own_only) and self._go_to(pointer):
                return True
        return False

    def back_to_own_game(self) -> None:
        if not self.go_back(own_only=True):
            self._put_away()
            self._match = self._empty_board()

    def new_game(self) -> None:
        """Play again, unless the board has a rematch by link that has not begun."""
        if self.match.line or self.record.is_live or not self.record.follows:
            self.start_game()

    def start_game(self, rules: str = "", second: Seat | None = None, you: str = "") -> None:
        """Start a new game, like the last except for the arguments that are given."""
        old = self.record
        second = second or seat_for(old.setup[1])
        you, rotated = (you, False) if you else self._next_side(second)
        record = Record(rules or old.rules, second, you, rotated=rotated)
        self.show(Match(self.library.seat_players(record)))

    def reseat_players(self) -> None:
        """Update the players after a file is loaded. A game that a friend has seen keeps them."""
        record, library = self.record, self.library
        if not (record.stored or record.follows or record.live):
            library.seat_players(record)
        elif record.is_far and not (record.sent or record.second.tag or record.live):
            record.reseat(named(record.first, library.settings.name, library.own_tag()))
        library.update_names(record)

    def keep_lines(self, lines: list[str]) -> None:
        """Store the side lines of the game on the board, even if that has no moves."""
        self.record.set_lines(lines)
        self.library.save(self.record)

    def mark_sent(self, game_id: str, moves: str) -> None:
        """Note that a link with `moves` was sent, so that they cannot be taken back."""
        record, count = self.held(game_id), len(read_moves(moves))
        if record and record.first_moves(count) == moves:
            record.mark_sent(count, is_all=True)
            self.library.save(record)

    def resume(self, game_id: str) -> None:
        """Bring back a game of the library, at its latest move. Raises CannotOpenError."""
        match = self.match if game_id == self.record.id else self._load(game_id)
        record = match.record
        if record.result or match.is_looking_back or (record.is_rewound and not record.is_far):
            match.look_at(len(match.line))
        self.show(match)

    def open(self, record: Record) -> None:
        """Put `record` on the board. Raises CannotOpenError."""
        self.show(self._replay(record))

    def show(self, match: Match) -> None:
        """Put `match` on the board, and remember the previous board for `go_back`."""
        old = self.match
        if old.record.id != match.record.id:
            self._put_away()
            is_same_board = old.record.setup == match.record.setup and match.record.origin == PLAYED
            if old.is_begun or match.is_begun or not is_same_board:
                own = [pointer for pointer in self._trail if pointer.get("origin") == PLAYED]
                self._trail = own[1 - _MAX_TRAIL :] + [pointer_to(old.record)]
        self._match = match

    def _put_away(self) -> None:
        """Save the game that is leaving the board, unless it was only a false start."""
        if self.record.is_false_start:
            self.library.remove(self.record.id)
            self.record.mark_stored({})
        elif self.match.is_begun:
            self.library.save(self.record)

    def _go_to(self, pointer: dict[str, Any]) -> bool:
        try:
            match = self._follow(pointer)
        except (CannotOpenError, DamagedError):
            return False
        if match and match.record.id != self.record.id:
            self._put_away()
            self._match = match
        return match is not None

    def _next_side(self, second: Seat) -> tuple[str, bool]:
        """Return the first seat's mark in a new game, and whether "Take turns" chose it."""
        old = self.record
        came_with_link = is_remote(old.second) and (old.stored or not is_remote(second))
        if came_with_link or old.origin == VIEWED:
            return X, False
        if not self.library.settings.take_turns:
            return X if old.rotated else old.you, False
        if old.standing_moves > old.opening and second.kind == old.second.kind:
            return other(old.you), True
        return old.you, old.rotated

    def _empty_board(self) -> Match:
        return Match(self.library.seat_players(Record()))

    def _copy(self, moves: str, **fields: object) -> Record:
        """Return a new game with `moves`. It keeps the players, unless it copies a viewed game."""
        old, count = self.record, len(read_moves(moves))
        fields.update(moves=moves, shown=count, placed=min(old.placed, count), rotated=old.rotated)
        record = old.blank(id=self.library.new_id(), **fields)
        return self.library.seat_players(record) if old.origin == VIEWED else record

    def _load(self, game_id: str) -> Match:
        record = self.library.get(game_id)
        if record is None:
            raise CannotOpenError(say("That game is no longer here."))
        return self._replay(record)

    def _replay(self, record: Record) -> Match:
        if not record.is_known:
            raise CannotOpenError(say("That game needs a newer version of this page. It is kept."))
        try:
            return Match(record)
        except ValueError:
            self.library.set_aside(record.id)
            raise CannotOpenError(say("That game cannot be opened.")) from None

    def _follow(self, pointer: dict[str, Any]) -> Match | None:
        """Load a pointer's game, or return None. Raises CannotOpenError or DamagedError."""
        record = read_record(pointer)
        if record.id:
            return self._load(record.id) if self.library.get(record.id) else None
        # Both friends give a rematch the same key, even before either has stored it.
        key = field(pointer, "key", "")
        if key and self.library.get(key):
            return self._load(key)
        game_id, follows = key or self.library.new_id(), record.follows if key else ""
        record = read_record(dict(pointer, id=game_id, follows=follows))
        record.mark_stored({})
        try:
            return Match(record) if pointer and record.is_known else None
        except ValueError:
            return None

    def _place(self) -> dict[str, Any]:
        rest = {"trail": list(self._trail), "origins": list(self._origins)}
        return dict(rest, game=pointer_to(self.record), bookmark=self.bookmark)


def _objects(fields: dict[str, Any], name: str) -> list[dict[str, Any]]:
    items = fields.get(name)
    return [one for one in items if isinstance(one, dict)] if isinstance(items, list) else []


def pointer_to(record: Record) -> dict[str, Any]:
    """Return a pointer to `record`: its id if it is stored, and otherwise all its fields."""
    if record.stored:
        return {"id": record.id, "origin": record.origin}
    fields = dict(write_record(record), id="")
    return dict(fields, key=record.id) if record.follows else fields
