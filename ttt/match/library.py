"""Keep this browser's games, scores and settings in storage that all tabs share."""

from collections.abc import Sequence
from typing import Protocol

from ttt.match.fields import DamagedError, require
from ttt.match.record import PLAYED, THEIR_MOVE, Record, read_record, write_record
from ttt.match.scores import NO_TALLY, Scores, Tally, point_of
from ttt.match.seats import HERE, OWNER, is_remote, named
from ttt.match.settings import Settings, folded
from ttt.match.store import Storage, Store


class Device(Storage, Protocol):
    """The library needs storage, a clock and random keys from the browser."""

    def now(self) -> str: ...
    def randomKey(self) -> str: ...


class Library:
    """The library reads and writes every stored game, the scores and the settings."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.store = Store(device)
        self.scores = Scores(self.store)
        self._settings_text: str | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Reload the settings if another tab has changed them."""
        self.store.check_version()
        text = self.store.text("settings")
        if text != self._settings_text:  # This runs at every tap.
            self._settings_text, self.settings = text, Settings(self.store.read("settings"))

    def change_settings(self, **changes: object) -> None:
        """Store these settings at once, and keep the others as they are stored."""
        self.store.write("settings", dict(self.store.read("settings"), **changes))
        self.catch_up()

    def add_settings(self, offered: dict[str, object]) -> None:
        """Adopt the `offered` settings that were never set here, and merge the solved puzzles."""
        solved = sorted(set(self.settings.solved + Settings(offered).solved))
        self.store.write("settings", dict(offered, **self.store.read("settings")))
        self.change_settings(solved=solved)

    def ids(self, order: str = "urgency changed", **query: object) -> Sequence[str]:
        """Return the games' ids. By default, games that wait come first, and then the newest."""
        return self.store.names("game:", order=order, **query)

    def get(self, game_id: str) -> Record | None:
        """Return a stored game, or None if it is absent. A damaged game is set aside."""
        fields = self.store.read("game:" + game_id)
        if not fields:
            return None
        try:
            require(fields.get("id") == game_id, "id")
            record = read_record(fields)
        except DamagedError:
            self.set_aside(game_id)
            return None
        self.update_names(record)
        return record

    def update_names(self, record: Record) -> None:
        """Update the names in `record` to those that this device's people have now."""
        settings, (first, second) = self.settings, record.players
        # In a live game, another of the player's devices may have sent another name since.
        people, name = settings.people, str(record.live.get("name", record.first.name))
        if record.origin == PLAYED and not record.is_unseated:
            # An older save gives every Player 1 the id OWNER, so keep a name that was not OWNER's.
            if name != people.get(first, name) and (not name or first in settings.ids_named(name)):
                record.rename_player(people[first] or name)
            if record.second.kind == HERE and people.get(second):
                record.reseat(second=named(record.second, people[second], record.second.tag))

    def records(self, **query: object) -> list[Record]:
        return [record for record in map(self.get, self.ids("urgency changed", **query)) if record]

    def is_current(self, record: Record) -> bool:
        """Say whether no other tab has changed `record`. New side lines alone are copied in."""
        fields = self.store.read("game:" + record.id) or record.stored
        if fields == record.stored:
            return True
        lines = fields.get("side_lines")
        if fields != dict(record.stored, side_lines=lines):
            return False
        record.set_lines(str(lines).split())
        record.mark_stored(fields)
        return True

    def save(self, record: Record) -> bool:
        """Store the changes to `record`, and its result. Return False if nothing was stored."""
        before = record.stored
        has_moved = record.moves != before.get("moves")
        has_moved = has_moved or record.resigned != before.get("resigned", "")
        if not has_moved and write_record(record) == before:
            return False
        had_result = before.get("result")
        has_new_lines = record.side_lines != before.get("side_lines", "")
        if not (has_moved or has_new_lines or self.store.text("game:" + record.id)):
            return False  # Another tab has removed it, and only new moves bring it back.
        point = point_of(record) if has_moved or not had_result else {}
        if point:  # This goes first, so that storage never has a finished game without it.
            self.scores.put(record.id, point)
        self.put(record, self.now() if has_moved else 0)
        if had_result and not record.result:
            # When storage is full, an empty point is queued behind the game. A removal is not.
            self.scores.put(record.id, {})
        return True

    def put(self, record: Record, changed: int = 0) -> None:
        """Store `record` as it is, with the numbers that storage can sort games by."""
        fields, awaits = write_record(record), record.awaits
        fields["changed"] = changed or record.changed
        fields["urgency"] = (1 if awaits == THEIR_MOVE else 2) if awaits else 0
        if "live" in fields:
            is_followed = record.is_joined and not record.is_called_off
            fields["followed"] = (2 if awaits else 1) if is_followed else 0
        self.store.write("game:" + record.id, fields)
        record.mark_stored(fields)

    def remove(self, game_id: str) -> None:
        """Delete a game. Its result stays in the score."""
        self.store.write("game:" + game_id, {})

    def set_aside(self, game_id: str) -> None:
        self.store.set_aside("game:" + game_id)

    def score(self, record: Record) -> Tally:
        """Return the score between the players of `record` under its rules, in either seat."""
        (first, second), is_here = record.players, record.second.kind == HERE
        ones, others = self.settings.ids_of(first), self.settings.ids_of(second)
        if not is_here or second in ones:  # A tag is not a name, and two people may share a name.
            pairs = [(one, second) for one in ([first] if is_here else ones)]
        else:
            pairs = [(one, other) for one in ones for other in others]
            # An older save calls every Player 1 OWNER, even in games against today's OWNER.
            pairs += [(OWNER, one) for one in others if OWNER in others and one == folded(one)]
            pairs += [(one, OWNER) for one in ones if OWNER in ones and one == folded(one)]
        totals, won, lost, drawn = self.scores.totals, 0, 0, 0
        for one, other in pairs:
            straight = totals.get(record.score_name_of(one, other), NO_TALLY)
            swapped = (is_here and totals.get(record.score_name_of(other, one))) or NO_TALLY
            won, lost = won + straight.won + swapped.lost, lost + straight.lost + swapped.won
            drawn += straight.drawn + swapped.drawn
        return Tally(won, lost, drawn)

    def now(self) -> int:
        return int(self._device.now())

    def new_id(self) -> str:
        return self._device.randomKey()

    def own_tag(self) -> str:
        """Return the tag by which remote friends know Player 1, creating it if necessary."""
        if not self.settings.tag:
            self.change_settings(tag=self.new_id())
        return self.settings.tag_of(self.settings.player)

    def is_own_tag(self, tag: str) -> bool:
        """Say whether remote friends know one of this device's people by `tag`."""
        settings = self.settings
        return bool(tag and settings.tag) and tag in map(settings.tag_of, settings.people)

    def seat_players(self, record: Record) -> Record:
        """Make `record` a new game of the people who are here now, and return it."""
        tag, settings = self.own_tag() if is_remote(record.second) else "", self.settings
        second = settings.guest_seat if record.second.kind == HERE else named(record.second, "", "")
        record.reseat(named(record.first, settings.name, tag), second, settings.player)
        record.refile(self.new_id())
        return record
