"""Every game that this browser keeps, with the scores and the settings. All tabs share it."""

from typing import Protocol

from ttt.match.fields import DamagedError, require
from ttt.match.record import PLAYED, THEIR_MOVE, VIEWED, Record, key_of, read_record, write_record
from ttt.match.scores import Scores, point_of
from ttt.match.seats import FAR, HERE, guest_seat, named, where_is
from ttt.match.settings import Settings
from ttt.match.store import Storage, Store

CAPACITY = 250
# Tabs may still be showing these, however short they are.
_NEWEST_KEPT = 20
_NEVER_LET_GO = 9


class Device(Storage, Protocol):
    def now(self) -> str: ...
    def randomKey(self) -> str: ...


class Library:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.store = Store(device)
        self.scores = Scores(self.store)
        self.has_grown = False  # So `make_room` may have something to do.
        self._settings_text: str | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Take up the settings as other tabs have left them."""
        self.store.check_version()
        text = self.store.text("settings")
        if text != self._settings_text:  # This runs at every tap.
            self._settings_text, fields = text, self.store.read("settings")
            self.settings, self._saved_settings = Settings(fields), Settings(fields)

    def save_settings(self) -> None:
        changes = self.settings.differences(self._saved_settings)
        if changes:
            self.store.update("settings", changes)
            self.catch_up()

    def ids(self, key: str = "") -> list[str]:
        """First the games that wait, then the newest. With a key, only the games that have it."""
        ids = [key + rest for rest in self.store.names("game:" + key, "urgency changed")]
        return [one for one in ids if key_of(one) == key] if key else ids

    def get(self, game_id: str) -> Record | None:
        fields = self.store.read("game:" + game_id)
        if not fields:
            return None
        try:
            require(fields.get("id") == game_id, "id")
            return read_record(fields)
        except DamagedError:
            self.set_aside(game_id)
            return None

    def records(self, key: str = "") -> list[Record]:
        return [record for record in map(self.get, self.ids(key)) if record]

    def refresh(self, record: Record) -> bool:
        """Gives `record` another tab's lines of study. False if that tab has changed more.

        A game that is gone has not changed.
        """
        fields = self.store.read("game:" + record.id) or record.stored
        if fields == record.stored:
            return True
        lines = fields.get("side_lines")
        if fields != dict(record.stored, side_lines=lines, worth=fields.get("worth")):
            return False
        record.side_lines, record.stored = str(lines), fields
        return True

    def save(self, record: Record) -> bool:
        """Store what the player has changed, and the point that follows. False if nothing."""
        before = record.stored
        if write_record(record) == before:
            return False
        had_result = before.get("result")
        has_moved = record.moves != before.get("moves")
        has_moved = has_moved or record.resigned != before.get("resigned", "")
        if has_moved:
            record.changed = self.now()
        elif not self.store.text("game:" + record.id):
            return False  # Another tab has removed it, and only a move brings it back.
        point = point_of(record) if has_moved or not had_result else {}
        if point:  # First, so that storage never has a finished game without it.
            self.scores.put(record.id, point)
        self.put(record)
        if had_result and not record.result:
            self.scores.withdraw(record.id)
        return True

    def put(self, record: Record) -> None:
        """Store `record` as it is, with the numbers that storage can sort games by."""
        self.has_grown = self.has_grown or not record.stored
        fields, awaits = write_record(record), record.awaits
        fields["urgency"] = (1 if awaits == THEIR_MOVE else 2) if awaits else 0
        fields["worth"] = _worth(record)
        if "live" in fields:
            fields["followed"] = record.is_joined * (2 if awaits else 1)
        self.store.write("game:" + record.id, fields)
        record.stored = fields

    def remove(self, game_id: str) -> None:
        """Its point stays."""
        self.store.write("game:" + game_id, {})

    def set_aside(self, game_id: str) -> None:
        self.store.set_aside("game:" + game_id)

    def make_room(self, in_use: list[str]) -> None:
        """Let the least valuable games go. One that must stay a while takes no other's place."""
        if len(self.store.names("game:")) <= CAPACITY:
            return
        spared = in_use + self.store.names("game:", "changed")[:_NEWEST_KEPT]
        for game_id in self.store.names("game:", "worth changed")[CAPACITY:]:
            record = None if game_id in spared else self.get(game_id)
            if record and record.is_known and not record.awaits:
                self.remove(game_id)

    def now(self) -> int:
        return int(self._device.now())

    def new_id(self) -> str:
        return self._device.randomKey()

    def own_tag(self) -> str:
        if not self.settings.tag:
            self.settings.tag = self.new_id()
            self.save_settings()
        return self.settings.tag

    def seated(self, setup: Record) -> Record:
        """A new game with the rules, kinds of seat and side of `setup`, for the people here."""
        record, kind = setup.blank(), where_is(setup.second)
        record.id, tag, settings = (
            self.new_id(),
            self.own_tag() if kind == FAR else "",
            self.settings,
        )
        record.first = named(record.first, settings.name, tag)
        record.second = guest_seat(settings.guest) if kind == HERE else named(record.second, "", "")
        return record


def _worth(record: Record) -> int:
    """Other people's games go first, then practice, then the short before the long.

    One that has been studied counts as long.
    """
    if record.awaits:
        return _NEVER_LET_GO
    if record.side_lines:
        return 4
    if record.origin != PLAYED:
        return 0 if record.origin == VIEWED else 1
    if record.length < 10:
        return 3 if record.result else 2
    return 4 if record.result else 5
