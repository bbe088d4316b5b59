"""Keep a class's students, with their hand-ins, their grades and their league."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ttt.classroom import limits
from ttt.classroom.assignments import DEFAULT, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.grading import Grade
from ttt.classroom.hand_ins.model import HandIn, Person, Submission
from ttt.classroom.hand_ins.names import is_generic
from ttt.classroom.league import Played, Standing, standings
from ttt.classroom.text import plain_name, some_of, unused_name


@dataclass(frozen=True)
class Row:
    """A row holds one student's hand-ins and grades.

    Renaming changes `name` but not `person`, so that later hand-ins still find the row.
    """

    person: Person
    name: str
    hand_ins: tuple[HandIn, ...] = ()  # The oldest comes first.
    choice: str = ""  # This is the key of the hand-in that the teacher has chosen, if any.
    grades: Mapping[str, Grade] = field(default_factory=dict)  # The keys are those of hand-ins.


@dataclass(frozen=True)
class League:
    """This record holds a finished league's games. Its players are the keys of rows."""

    players: tuple[str, ...]
    games: tuple[Played, ...]
    entered: Mapping[str, str]  # It has each row's hand-in at that time, even if not a bot.

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.players, self.games)


@dataclass
class Intake:
    """An intake lists the rows that one upload or paste has touched, by their keys."""

    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    # Each pair has the key of a row, and the key of a hand-in that was added to it.
    hand_ins: list[tuple[str, str]] = field(default_factory=list)

    def sentence(self, roster: "Roster") -> str:
        said = []
        if self.new or not (self.updated or self.unchanged):
            said.append(f"Added {len(self.new):,} student{'' if len(self.new) == 1 else 's'}.")
        if self.updated:
            names = some_of([roster.rows[key].name for key in self.updated])
            said.append(f"Another hand-in joins the row of {names}.")
        if self.unchanged:
            said.append(f"Here already: {len(self.unchanged):,}.")
        return " ".join(said)


class Roster:
    """A roster holds one row for each student.

    Rows are replaced and never changed, so a change is easy to detect.
    """

    def __init__(self) -> None:
        self._assignment = built_in(DEFAULT)
        self._rows: dict[str, Row] = {}
        self._league: League | None = None

    @property
    def assignment(self) -> Assignment:
        return self._assignment

    @property
    def rows(self) -> Mapping[str, Row]:
        return self._rows

    @property
    def league(self) -> League | None:
        return self._league

    def restore(self, assignment: Assignment, rows: dict[str, Row], league: League | None) -> None:
        self._assignment, self._rows = assignment, dict(sorted(rows.items()))
        self.set_league(league)

    def clear(self) -> None:
        self._rows, self._league = {}, None

    def set_assignment(self, assignment: Assignment) -> None:
        """Set the assignment. If it differs, drop the grades, which would mislead."""
        if assignment != self._assignment:
            self._assignment = assignment
            self._rows = {key: replace(row, grades={}) for key, row in self._rows.items()}

    def add(self, submissions: Sequence[Submission]) -> Intake:
        """Put each submission in its student's row, which may be new.

        Raise ValueError, and add nobody, if the class would be too large.
        """
        before, intake = dict(self._rows), Intake()
        repeated = self._repeated(submissions)
        for number, submission in enumerate(submissions):
            key = repeated.get(number) or self._row_of(submission)
            if not key and len(self._rows) == limits.STUDENTS:
                self._rows = before
                raise ValueError(f"A class may have at most {limits.STUDENTS:,} students.")
            key = key or self._new_row(submission.person)
            added = self._hand_in(key, submission, before.get(key))
            intake.hand_ins += [(key, one) for one in added]
            if key not in before:
                intake.new.append(key)
            else:
                (intake.updated if self._rows[key] != before[key] else intake.unchanged).append(key)
        intake.new, intake.updated = _unique(intake.new), _unique(intake.updated)
        intake.unchanged = [key for key in _unique(intake.unchanged) if key not in intake.updated]
        return intake

    def read_again(self, earlier: Intake, submissions: Sequence[Submission]) -> Intake:
        """Replace the `earlier` intake with another reading of the same hand-ins.

        Their grades stay. Raise ValueError, and change nothing, if the class would be too large.
        """
        rows, league = dict(self._rows), self._league
        grades = {one: row.grades[one] for row in rows.values() for one in row.grades}
        self._withdraw(earlier.hand_ins)
        try:
            intake = self.add(submissions)
        except ValueError:
            self._rows, self._league = rows, league
            raise
        for key, hand_in in intake.hand_ins:
            if hand_in in grades:
                self.set_grade(key, hand_in, grades[hand_in])
        return intake

    def remove(self, key: str) -> None:
        """Remove a student's row, and their games in the league."""
        del self._rows[key]
        self.set_league(self._league)

    def rename(self, key: str, name: str) -> None:
        self._rows[key] = replace(self._rows[key], name=plain_name(name))

    def choose(self, key: str, hand_in_key: str) -> None:
        self._rows[key] = replace(self._rows[key], choice=hand_in_key)

    def give(self, key: str, hand_in: HandIn, name: str) -> str:
        """Move a hand-in to the student called `name`, who may be new. Return their row's key."""
        row, person = self._rows[key], Person(plain_name(name))
        others = (one for one in self._rows if one != key)
        found = [one for one in others if Person(self._rows[one].name).words == person.words]
        if len(found) == 1:
            new_key = found[0]
        else:
            # The name that was read is kept, so that this work finds its row if it comes again.
            new_key = self._new_row(replace(row.person, id="", email=""))
            self.rename(new_key, name)
        self._hand_in(new_key, Submission(person, (hand_in,)), None)
        self.choose(new_key, hand_in.key)
        if grade := row.grades.get(hand_in.key):
            self.set_grade(new_key, hand_in.key, grade)
        self._withdraw([(key, hand_in.key)])
        return new_key

    def set_grade(self, key: str, hand_in_key: str, grade: Grade) -> None:
        """Store a grade, unless the student was removed while their work was being graded."""
        if row := self._rows.get(key):
            self._rows[key] = replace(row, grades={**row.grades, hand_in_key: grade})

    def set_league(self, league: League | None) -> None:
        """Store a league, without the games of students who have been removed."""
        if league and (gone := set(league.players) - self._rows.keys()):
            players = tuple(one for one in league.players if one not in gone)
            games = tuple(one for one in league.games if gone.isdisjoint(one.names.values()))
            league = replace(league, players=players, games=games) if games else None
        self._league = league

    def _withdraw(self, hand_ins: Iterable[tuple[str, str]]) -> None:
        """Take hand-ins out of their rows, and remove any row that is left empty."""
        for key, unwanted in hand_ins:
            if row := self._rows.get(key):
                kept = tuple(one for one in row.hand_ins if one.key != unwanted)
                grades = {one: row.grades[one] for one in row.grades if one != unwanted}
                self._rows[key] = replace(row, hand_ins=kept, grades=grades)
                if not kept:
                    self.remove(key)

    def _repeated(self, submissions: Sequence[Submission]) -> dict[int, str]:
        """Find the existing rows of files that name nobody, if their download was added before.

        The result maps a submission's index to a row's key. A single such file always counts as
        another student's, since two students may hand in the same file.
        """
        unnamed = {at: one for at, one in enumerate(submissions) if not one.person.is_named}
        if not unnamed:
            return {}
        free, found = dict(self._rows), dict[int, str]()

        def take(at: int, keys: list[str]) -> None:
            if keys:
                found[at] = keys[0]
                del free[keys[0]]

        for at, one in enumerate(submissions):
            namesakes = (key for key, row in free.items() if row.person.name == one.person.name)
            take(at, [key for key in namesakes if _holds(free[key], one)])
        # A file such as main.py is weaker evidence, since it may be another class's starter.
        telling = [at for at in found if not is_generic(submissions[at].person.name)]
        if len(found) < 2 or (len(telling) < 2 and 2 * len(found) <= len(submissions)):
            return {}
        for at, one in unnamed.items():
            if at not in found and not is_generic(one.person.name):
                take(at, [key for key, row in free.items() if row.person == one.person])
        return {at: key for at, key in found.items() if at in unnamed}

    def _row_of(self, submission: Submission) -> str:
        """Return the key of the student's row, or "" if no row or two rows could be meant."""
        person = submission.person
        if not person.is_named:
            return ""
        named = [(key, row.person) for key, row in self._rows.items() if row.person.is_named]
        by_id = [key for key, other in named if person.has_id_of(other)]
        by_name = [key for key, other in named if person.has_name_of(other)]
        holders = [key for key in by_id + by_name if _holds(self._rows[key], submission)]
        if holders or by_id:
            return (holders or by_id)[0]
        return by_name[0] if len(by_name) == 1 else ""

    def _new_row(self, person: Person) -> str:
        """Add a row, and return its key. A name is made unique unless an id tells it apart."""
        name, taken = person.name, {row.name for row in self._rows.values()}
        if name in taken and not person.identifier:
            name = unused_name(f"{name} ({person.group})" if person.group else name, taken)
        # Keys sort as the rows were added, and differ even between two tabs that add at once.
        number = int(next(reversed(self._rows), "0").partition("-")[0]) + 1
        key = f"{number:06}-{secrets.token_hex(3)}"
        self._rows[key] = Row(person, name)
        return key

    def _hand_in(self, key: str, new: Submission, earlier: Row | None) -> list[str]:
        """Add to a row the hand-ins that it did not have `earlier`, and return their keys.

        Its earlier hand-ins keep their place, so an old download never undoes a newer one.
        """
        row, known = self._rows[key], _keys(earlier.hand_ins if earlier else ())
        added = {one.key: one for one in new.hand_ins if one.key not in known}
        kept = [one for one in row.hand_ins if one.key not in added]
        person = row.person.completed_by(new.person)
        hand_ins = [*kept, *added.values()]
        if all(one.serial for one in hand_ins):
            hand_ins.sort(key=lambda one: one.serial)
        if added or person != row.person:
            self._rows[key] = replace(row, person=person, hand_ins=tuple(hand_ins))
        return list(added)


def _holds(row: Row, submission: Submission) -> bool:
    """Say whether the row already has one of the submission's hand-ins."""
    return not _keys(row.hand_ins).isdisjoint(_keys(submission.hand_ins))


def _keys(hand_ins: Collection[HandIn]) -> set[str]:
    return {one.key for one in hand_ins}


def _unique(keys: list[str]) -> list[str]:
    return list(dict.fromkeys(keys))
