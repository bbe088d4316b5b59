"""What one tab has on its board. Every game that leaves the board stays in the library."""

from typing import Any

from ttt.match.fields import DamagedError, field
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.reconcile import begins_with, rematch
from ttt.match.record import PLAYED, PRACTICE, VIEWED, Record, read_record, write_record
from ttt.match.seats import FAR, Seat, seat_for, where_is
from ttt.rules.marks import X, other
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, write_moves
from ttt.sentences import say

_MAX_TRAIL = 8


class CannotOpenError(ValueError):
    """A game of the library cannot be put on the board. The message is for the player."""


class Tab:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.match = self._empty_board()
        self.bookmark = ""  # For the page: what else a reload should bring back.
        self._trail: list[dict[str, Any]] = []  # The boards before this one, newest last.
        self._saved = self._place()

    def restore(self) -> None:
        """Go on from where this tab, or else the latest one, was. Raises CannotOpenError."""
        place = self.library.store.read_for_tab()
        try:
            trail: list[object] = field(place, "trail", [])
            self._trail = [one for one in trail if isinstance(one, dict)]
            self.bookmark = field(place, "bookmark", "")
            self.match = self._follow(field(place, "game", {})) or self.match
        except DamagedError:
            self._trail = []
        finally:
            self._saved = self._place()
            self.library.store.write_for_tab(self._saved, is_latest=False)

    def save(self) -> None:
        self.library.save_settings()
        has_changed = self.match.is_begun and self.library.save(self.match.record)
        place = self._place()
        if has_changed or place != self._saved:
            self._saved = place
            self.library.store.write_for_tab(place, is_latest=True)

    def catch_up(self) -> bool:
        """Take up what other tabs have saved. Says whether the game on the board has changed."""
        self.library.catch_up()
        if self.library.refresh(self.match.record):
            return False
        try:
            self.match = self._load(self.match.record.id)
        except CannotOpenError:
            self.match = self._empty_board()
        return True

    def held(self, game_id: str) -> Record | None:
        """A game of the library, and the very record if it is on the board."""
        record = self.match.record
        return record if record.id == game_id else self.library.get(game_id)

    def make_room(self) -> None:
        behind = [str(place.get("id")) for place in self._trail]
        self.library.make_room([self.match.record.id] + behind)

    def play(self, move: Move) -> None:
        """Make the player's move, in a copy if it would cost the game something.

        Raises an IllegalMoveError, and then changes nothing.
        """
        match, record = self.match, self.match.record
        match.check_turn()
        is_fixed = record.origin == VIEWED or (match.is_looking_back and bool(record.result))
        if not is_fixed and match.line[record.shown : record.shown + 1] == [move]:
            match.redo()
        elif is_fixed or match.is_looking_back:
            copy = self._copy(PRACTICE if is_fixed else record.origin)
            copy.play(move)
            match.look_at(len(match.line))
            self.show(copy)
        else:
            match.play(move)

    def practise(
        self, moves: list[Move] | None = None, second: Seat | None = None, you: str = ""
    ) -> None:
        """Play on in a copy that never counts. What is not given is as on the board."""
        record = self._copy(PRACTICE).record
        if moves is not None:
            record.moves, record.shown, record.result = write_moves(moves), len(moves), ""
        if second:
            record.second = self.library.seated(Record(record.rules, second)).second
        record.you = you or record.you
        if self.match.is_looking_back:
            self.match.look_at(len(self.match.line))
        self.show(Match(record))

    @property
    def can_undo(self) -> bool:
        return self.match.can_undo or self._can_go_back

    def undo(self) -> bool:
        """Go back a turn, or from a board that the player has not touched to the one before."""
        return self.match.undo() or (self._can_go_back and self._go_back(own_only=False))

    def back_to_own_game(self) -> None:
        if not self._go_back(own_only=True):
            self.match = self._empty_board()

    def new_game(self) -> None:
        """Play again. After a game by link, that is its rematch. Raises CannotOpenError."""
        record = self.match.record
        if record.follows and not (self.match.line or record.is_live):
            return
        if record.is_live or not (record.is_far and record.result):
            self.change()
            return
        while record.result:
            record = rematch(self.library, record)
        self.show(self._open(record))

    def change(self, rules: str = "", second: Seat | None = None, you: str = "") -> None:
        """Start a game that differs from the last in what is given."""
        old = self.match.record
        second = second or seat_for(old.setup[1])
        record = self.library.seated(Record(rules or old.rules, second, you or old.you))
        if not you:
            record.you, record.rotated = self._next_side(second)
        self.show(Match(record))

    def mark_sent(self, game_id: str, moves: str) -> None:
        """Note that a link with `moves` has left, so they can no longer be taken back."""
        record = self.held(game_id)
        if record and begins_with(record.moves, moves):
            record.sent = max(record.sent, len(read_moves(moves)))
            record.undone = record.undone and record.shown >= record.sent
            record.has_news = False
            self.library.save(record)

    def resume(self, game_id: str) -> None:
        """Bring back a game of the library, at its latest move. Raises CannotOpenError."""
        match = self.match if game_id == self.match.record.id else self._load(game_id)
        if match.record.result or match.is_looking_back:
            match.look_at(len(match.line))
        self.show(match)

    def show(self, match: Match) -> None:
        """Put `match` on the board, in a way that `undo` takes back while it is untouched."""
        old = self.match
        if old.record.id != match.record.id:
            self.save()
            if old.is_begun or match.is_begun or old.record.setup != match.record.setup:
                own = [place for place in self._trail if place.get("origin") == PLAYED]
                self._trail = own[1 - _MAX_TRAIL :] + [_pointer(old.record)]
        self.match = match

    @property
    def _can_go_back(self) -> bool:
        return bool(self._trail) and not self.match.is_begun

    def _go_back(self, own_only: bool) -> bool:
        while self._trail:
            place = self._trail.pop()
            try:
                match = None if own_only and place.get("origin") != PLAYED else self._follow(place)
            except (CannotOpenError, DamagedError):
                continue
            if match:
                self.match = match
                return True
        return False

    def _next_side(self, second: Seat) -> tuple[str, bool]:
        """The first seat's mark in a new game, and whether taking turns chose it."""
        old = self.match.record
        came_with_link = where_is(old.second) == FAR and (old.stored or where_is(second) != FAR)
        if came_with_link or old.origin == VIEWED:
            return X, False
        if not self.library.settings.take_turns:
            return X if old.rotated else old.you, False
        if old.standing > old.opening and second.kind == old.second.kind:
            return other(old.you), True
        return old.you, old.rotated

    def _empty_board(self) -> Match:
        return Match(self.library.seated(Record()))

    def _copy(self, origin: str) -> Match:
        record, old = self.match.record.blank(), self.match.record
        if old.origin == VIEWED:
            record = self.library.seated(old)
        record.id, record.origin, record.rotated = self.library.new_id(), origin, old.rotated
        record.moves, record.shown = old.first_moves(old.shown), old.shown
        record.placed = min(old.placed, old.shown)
        return Match(record)

    def _load(self, game_id: str) -> Match:
        record = self.library.get(game_id)
        if record is None:
            raise CannotOpenError(say("That game is no longer here."))
        return self._open(record)

    def _open(self, record: Record) -> Match:
        if not record.is_known:
            raise CannotOpenError(say("That game needs a newer version of this page. It is kept."))
        try:
            return Match(record)
        except ValueError:
            self.library.set_aside(record.id)
            raise CannotOpenError(say("That game cannot be opened.")) from None

    def _follow(self, pointer: "dict[str, Any]") -> Match | None:
        """None if the game is gone. Raises CannotOpenError or DamagedError."""
        record = read_record(pointer)
        if record.id:
            return self._load(record.id) if self.library.get(record.id) else None
        earlier = self.library.get(record.follows) if record.follows else None
        if earlier:
            return self._open(rematch(self.library, earlier))
        record.id, record.follows, record.stored = self.library.new_id(), "", {}
        try:
            return Match(record) if pointer and record.is_known else None
        except ValueError:
            return None

    def _place(self) -> "dict[str, Any]":
        return dict(
            place_of(self.match.record, []), trail=list(self._trail), bookmark=self.bookmark
        )


def place_of(record: Record, trail: list[Record]) -> "dict[str, Any]":
    """What `Tab.restore` reads."""
    return {"game": _pointer(record), "trail": [_pointer(earlier) for earlier in trail]}


def _pointer(record: Record) -> "dict[str, Any]":
    """A game of the library by its id. An untouched board has none: each tab's is its own."""
    if record.stored:
        return {"id": record.id, "origin": record.origin}
    return dict(write_record(record), id="")
