"""Keep a roster and its stored records in step. Each student has a record of their own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ttt.classroom.assignments.model import Assignment
from ttt.classroom.roster import League, Roster, Row
from ttt.workshop.class_records import ClassPart, read_record, write_record

_ASSIGNMENT, _LEAGUE, _ROW = "assignment", "league", "row:"


class ClassStore:
    """A store works out which records to write, and applies the records that were read.

    It does not touch the storage itself. Changes are a dict from keys to texts, in which "" removes
    a record.
    """

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._stored: dict[str, ClassPart | None] = {}  # None means that the content is unknown.
        self._unreadable: set[str] = set()  # These records stay until the class is cleared.

    @property
    def unreadable_count(self) -> int:
        return len(self._unreadable)

    def take_changes(self) -> dict[str, str]:
        """Return the records that must be written, and count them as stored."""
        parts = self._parts()
        changes = dict.fromkeys(self._stored.keys() - parts.keys(), "") | {
            key: write_record(part)
            for key, part in parts.items()
            if part is not self._stored.get(key)
        }
        self._stored = dict(parts)
        self._unreadable -= changes.keys()
        return changes

    def note_failure(self, keys: Iterable[str]) -> None:
        """Note that these records were not written, so that the next changes include them."""
        self._stored |= dict.fromkeys(keys)

    def discard_unreadable(self) -> None:
        """Make the next changes remove every record that cannot be read."""
        self.note_failure(self._unreadable)

    def apply(self, changes: Mapping[str, str]) -> None:
        """Update the roster with the records read at the start, or written by another tab."""
        parts = self._parts()
        for key, text in changes.items():
            parts.pop(key, None)
            self._stored.pop(key, None)
            self._unreadable.discard(key)
            try:
                if text:
                    parts[key] = self._stored[key] = read_record(text)
            except ValueError:
                self._unreadable.add(key)
        assignment, league = parts.get(_ASSIGNMENT), parts.get(_LEAGUE)
        rows = {key.removeprefix(_ROW): one for key, one in parts.items() if isinstance(one, Row)}
        if _ASSIGNMENT in self._unreadable:  # Nobody could tell what those grades mean.
            rows = {key: replace(row, grades={}) for key, row in rows.items()}
        self._roster.restore(
            assignment if isinstance(assignment, Assignment) else self._roster.assignment,
            rows,
            league if isinstance(league, League) else None,
        )
        # The stored league has games of students who cannot be read, so it is left as it is.
        if self._unreadable and self._roster.league is not league:
            self._stored.pop(_LEAGUE, None)
            self._unreadable.add(_LEAGUE)
            self._roster.set_league(None)

    def _parts(self) -> dict[str, ClassPart]:
        """Return the parts to store, by key. An empty class stores no assignment."""
        roster = self._roster
        parts: dict[str, ClassPart] = {_ROW + key: row for key, row in roster.rows.items()}
        if roster.rows:
            parts[_ASSIGNMENT] = roster.assignment
        if roster.league:
            parts[_LEAGUE] = roster.league
        return parts
