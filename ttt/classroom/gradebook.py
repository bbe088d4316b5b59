"""Report a class's results, with one line for each student, for the page and the command."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ttt.classroom import reports
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.files import StudentFile, imported_texts, short_names
from ttt.classroom.grading import UNTOUCHED, Criterion, Grade, is_starter, planned_criteria
from ttt.classroom.hand_in_choice import candidates, counted, is_whole
from ttt.classroom.hand_ins.model import HandIn
from ttt.classroom.roster import League, Roster, Row
from ttt.classroom.text import some_of, unused_name

NOT_GRADED = "Not graded yet."
_MISSES_NAMED = 3


@dataclass(frozen=True)
class GradeLine:
    """A grade line holds all that is reported about one student.

    `hand_in` is the one of `hand_ins` that counts, and `file` is the code that is run for it.
    """

    key: str
    row: Row
    label: str  # This is the name, with the id if that is needed to tell two students apart.
    hand_in: HandIn
    hand_ins: Sequence[HandIn]
    file: StudentFile
    grade: Grade | None  # It is None until the hand-in is graded.
    is_starter: bool
    same_code: Sequence[str] = ()  # These are the labels of all students who have this code.

    @property
    def id(self) -> str:
        return self.row.person.identifier

    @property
    def has_points(self) -> bool:
        return bool(self.grade and not self.grade.problem)

    @property
    def outcome(self) -> str:
        """Return the first criterion that was missed, or the reason why there are no points."""
        if self.grade:
            return reports.first_missed(self.grade)
        return UNTOUCHED.got if self.is_starter else NOT_GRADED

    @property
    def about(self) -> list[str]:
        """Return the details that are shown beside the name, such as the id and "late"."""
        person, signature = self.row.person, self.hand_in.signature
        is_another = signature and signature.casefold() != self.row.name.casefold()
        signed = f"signed {signature}" if is_another else ""
        late = "late" if self.hand_in.is_late else ""
        return list(filter(None, [self.id, person.group, signed, late]))

    @property
    def remarks(self) -> list[str]:
        """Return notes for the teacher alone: which hand-in counts, and who has the same code."""
        if len(self.hand_ins) == 1:
            return self.same_code_remarks
        which = f"Hand-in {self.hand_ins.index(self.hand_in) + 1} of {len(self.hand_ins)} counts"
        if self.hand_in.key == self.row.choice:
            which += ", by your choice"
        return [f"{which}: {self.hand_in.source}.", *self.same_code_remarks]

    @property
    def same_code_remarks(self) -> list[str]:
        others = [label for label in self.same_code if label != self.label]
        return [f"Same code as {some_of(others, 3)}."] if others else []

    def result_in(self, planned: Criterion) -> Criterion | None:
        """Return the student's result in a criterion, or None if that has not been graded."""
        for one in self.grade.criteria if self.grade else ():
            if one.key == planned.key and one.part == planned.part:
                return one
        return None


def grade_lines(roster: Roster) -> list[GradeLine]:
    """Return a line for each row, except for a loose file that is part of another's program."""
    assignment, rows = roster.assignment, roster.rows
    loose = [row.hand_ins[-1].file for row in rows.values() if _is_loose(row)]
    imported = imported_texts(loose)
    # Nobody gets points by importing a classmate's file.
    wholes = {file.text for file in loose if file.text in imported and is_whole(file, assignment)}
    names, lines, labels = Counter(row.name for row in rows.values()), [], set[str]()
    for key, row in rows.items():
        hand_ins = candidates(row, assignment)
        hand_in = counted(hand_ins, row.choice, assignment)
        file = hand_in.file
        if _is_loose(row):
            if file.text in imported and file.text not in wholes:
                continue
            file = replace(file, beside={k: v for k, v in file.beside.items() if v not in wholes})
        id_ = row.person.identifier
        label = f"{row.name} ({id_})" if id_ and names[row.name] > 1 else row.name
        label = unused_name(label, labels) if label in labels else label
        labels.add(label)
        problem = hand_in.problem
        grade = (
            Grade(label, assignment.out_of, FaultError(Kind.ERROR, problem)) if problem else None
        )
        grade = grade or row.grades.get(hand_in.key)
        file = replace(file, name=label, problem=problem)
        is_untouched = is_starter(file, assignment)
        lines.append(GradeLine(key, row, label, hand_in, hand_ins, file, grade, is_untouched))
    return _with_same_code(lines)


def criteria_used(lines: Sequence[GradeLine], assignment: Assignment) -> list[Criterion]:
    """Return the columns of the table of points, without optional functions that nobody wrote."""
    parts = {one.part for line in lines if line.grade for one in line.grade.criteria}
    return [one for one in planned_criteria(assignment) if one.part in parts]


def miss_counts(lines: Sequence[GradeLine]) -> Counter[tuple[str, str]]:
    """Count the students who missed each criterion, by the criterion's part and key."""
    return Counter((one.part, one.key) for one in _missed(lines))


def summary(lines: Sequence[GradeLine]) -> list[str]:
    """Return sentences on how far grading has come, and on what the class missed most."""
    graded = [line.grade for line in lines if line.grade and line.has_points]
    waiting = sum(line.grade is None for line in lines)
    counts = {
        "Not graded yet": waiting,
        "Full points": sum(grade.is_perfect for grade in graded),
        "Untouched starter": sum(line.is_starter for line in lines),
        "Cannot be graded": len(lines) - len(graded) - waiting,
    }
    tried = sum(not grade.is_starter for grade in graded)
    missed = Counter(f"{one.title} ({one.part})" for one in _missed(lines))
    most = [f"{title}, by {n:,} of {tried:,}" for title, n in missed.most_common(_MISSES_NAMED)]
    said = [
        " ".join(f"{what}: {n:,} of {len(lines):,}." for what, n in counts.items() if n),
        f"Missed most: {'; '.join(most)}." if most else "",
    ]
    return list(filter(None, said))


def cautions(roster: Roster, lines: Sequence[GradeLine]) -> list[str]:
    """Return warnings about files that have no row, and rows that may not be one student each."""
    keys, ids = {line.key for line in lines}, Counter(line.id for line in lines if line.id)
    signatures = {line.key: {one.signature.casefold() for one in line.hand_ins} for line in lines}
    lists = {
        "Graded with the files that import them": [
            row.name for key, row in roster.rows.items() if key not in keys
        ],
        "Two students may share a row, since its links are signed differently": [
            line.label for line in lines if not line.id and len(signatures[line.key] - {""}) > 1
        ],
        "These students have the same id as another": [
            line.label for line in lines if ids[line.id] > 1
        ],
    }
    return [f"{what}: {some_of(names)}." for what, names in lists.items() if names]


def player_labels(league: League, lines: Sequence[GradeLine]) -> dict[str, str]:
    labels = {line.key: line.label for line in lines}
    return {key: labels.get(key, "A part of a program") for key in league.players}


def grades_csv(lines: Sequence[GradeLine], assignment: Assignment) -> str:
    rows = []
    for line, file in zip(lines, _file_names(lines)):
        grade = line.grade or Grade("", assignment.out_of, FaultError(Kind.ERROR, NOT_GRADED))
        counts = [grade.counts.get(function, [""])[0] for function in reports.COUNTED]
        points = "" if grade.problem else grade.points
        feedback = " ".join(reports.feedback_line(grade).split())
        rows.append([file, *counts, line.row.name, line.id, points, grade.out_of, feedback])
    columns = ["file", *reports.COUNTED, "student", "id", "points", "out_of", "feedback"]
    return reports.csv_text(columns, rows)


def _missed(lines: Sequence[GradeLine]) -> list[Criterion]:
    """Return the criteria that students missed, leaving out untouched starters.

    A starter misses everything, which says nothing about what needs teaching.
    """
    tried = (line.grade.criteria for line in lines if line.grade and not line.is_starter)
    return [one for each in tried for one in each if one.miss and not one.miss.is_consequence]


def _file_names(lines: Sequence[GradeLine]) -> list[str]:
    """Return a unique name for each line's file. A link is named after its student."""
    paths = [PurePosixPath(line.hand_in.path or "link") for line in lines]
    names: list[str] = []
    for line, name in zip(lines, short_names(paths)):
        names.append(unused_name(name if line.hand_in.path else line.label, names))
    return names


def _is_loose(row: Row) -> bool:
    """Say whether the row is a single file, of whose owner nothing is known but the file's name."""
    return not row.person.is_named and len(row.hand_ins) == 1


def _with_same_code(lines: list[GradeLine]) -> list[GradeLine]:
    """Return the lines with their `same_code` filled in."""
    codes = {
        line.key: line.hand_in.fingerprint
        for line in lines
        if line.hand_in.fingerprint and not (line.is_starter or line.file.problem)
    }
    groups: dict[str, list[str]] = {}
    for line in lines:
        if line.key in codes:
            groups.setdefault(codes[line.key], []).append(line.label)
    return [
        replace(line, same_code=groups[codes[line.key]]) if line.key in codes else line
        for line in lines
    ]
