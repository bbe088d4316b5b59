"""Rename the seats. A score belongs to two people, so each name must be matched to a person."""

from ttt.match.record import PLAYED
from ttt.match.seats import HERE, OWNER, named, players_in
from ttt.match.settings import folded
from ttt.match.tab import Tab


class Renaming:
    """A renaming holds the names typed for one or both seats, until they are saved.

    A new name may be a correction or another person. Where only the player can tell which, `doubt`
    gives the old name and the new, and `answer` takes the player's reply.
    """

    def __init__(self, tab: Tab, typed: list[str]) -> None:
        self._tab, self._library, self._typed = tab, tab.library, typed
        record, settings = tab.record, tab.library.settings
        self._people = dict(settings.people)
        self._is_own = record.origin == PLAYED
        self._has_guest = self._is_own and record.second.kind == HERE
        first = record.player if self._is_own else settings.player
        absent = settings.player if first == settings.guest_id else settings.guest_id
        self._old = [first, record.players[1] if self._has_guest else absent]
        if self._has_guest:
            self._people.setdefault(self._old[1], record.second.name)
        self._was = [self._people.get(person, "") for person in self._old]
        self._names = (typed if self._has_guest else typed[:1]) + self._was[1:]
        if not self._has_guest and typed[0] and folded(typed[0]) == folded(self._was[1]):
            self._names[1] = self._was[0]  # Player 2 has taken the first seat.
        self._new = [self._person_in(0), self._person_in(1)]

    @property
    def doubt(self) -> tuple[str, str] | None:
        seats = [seat for seat in (0, 1) if not self._new[seat]]
        return (self._was[seats[0]], self._names[seats[0]]) if seats else None

    def answer(self, is_same: bool) -> None:
        seat = self._new.index("")
        person = self._old[seat] if is_same else self._known(seat)
        self._new[seat] = person or self._library.new_id()

    def save(self) -> None:
        """Store the names. New people get a new game if this one is finished or remote."""
        library, record, (first, second) = self._library, self._tab.record, self._new
        for seat in (0, 1):
            for person in library.settings.ids_of(self._new[seat]):
                self._people[person] = self._names[seat]
        self._people.update({first: self._names[0], second: self._names[1]})
        library.change_settings(people=self._people, player=first, name=self._names[0])
        library.change_settings(guest_id=second, guest=self._names[1])
        if not self._is_own:
            return
        if self._typed[1:] and not self._has_guest:
            record.reseat(second=named(record.second, self._typed[1], record.second.tag))
        has_changed = first != self._old[0] or (self._has_guest and second != self._old[1])
        if has_changed and (record.result or record.is_far):
            self._tab.start_game()
            return
        record.reseat(second=library.settings.guest_seat if self._has_guest else None, player=first)
        record.rename_player(self._names[0])

    def _person_in(self, seat: int) -> str:
        """Return the id of the person whom a seat's new name means, or "" if that is in doubt."""
        old, was, name = self._old[seat], folded(self._was[seat]), folded(self._names[seat])
        if name == was:
            return old
        if self._has_moved_from(1 - seat):
            return self._old[1 - seat]
        known = self._known(seat)
        if self._has_moved_from(seat) or (seat == 1 and not name):
            return known or self._library.new_id()
        if not was:
            return old if old == OWNER else known or old
        could_be_a_slip = not (known and name) or len(set(name) ^ set(was)) <= 2
        where = {("first.name", "second.name")[seat]: self._was[seat]}
        has_games = any(one != self._tab.record.id for one in self._library.ids("", where=where))
        return "" if could_be_a_slip and (has_games or self._has_played(old)) else known or old

    def _has_moved_from(self, seat: int) -> bool:
        """Say whether the name that `seat` had has moved to the other seat."""
        was, now = [list(map(folded, names)) for names in (self._was, self._names)]
        has_moved = now[seat] != was[seat] == now[1 - seat] != was[1 - seat]
        return has_moved and bool(was[seat] or now[seat] == was[1 - seat])

    def _known(self, seat: int) -> str:
        """Return the id of somebody away from the board who has the seat's new name, or ""."""
        name = folded(self._names[seat])
        ids = [one for one in sorted(self._people) if folded(self._people[one]) == name]
        ids += [name] * (name not in self._people and self._has_played(name))
        return ([one for one in ids if one not in self._old] + [""])[0]

    def _has_played(self, person: str) -> bool:
        ids, totals = set(self._library.settings.ids_of(person)), self._library.scores.totals
        return any(any(totals[name]) and ids & set(players_in(name)[1:]) for name in totals)
