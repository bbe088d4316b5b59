"""Implement `ttt grade`, which grades a class's files."""

import argparse
import asyncio
import gc
import os
import sys
from collections.abc import Iterator, Sequence

from ttt.classroom import gradebook, reports
from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.commands.intake import choose_hand_in, read_class
from ttt.classroom.commands.paths import csv_path, folder_path, load_assignment, write_text
from ttt.classroom.commands.process import start_process
from ttt.classroom.commands.progress import ProgressLine
from ttt.classroom.feedback import feedback_files, findings, indented
from ttt.classroom.gradebook import GradeLine, grade_lines
from ttt.classroom.grading import Grade, grade_side_by_side
from ttt.classroom.hand_ins.owners import Naming
from ttt.classroom.roster import Roster
from ttt.classroom.student import Student

NOT_ALL_RIGHT = 3
# Grading makes so many small objects that Python's default would spend much of the time on them.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = "a .py file, a notebook, a folder or a zip of these, or a form's responses as CSV"
    parser.add_argument("files", nargs="+", metavar="FILE", help=what)
    parser.add_argument(
        "--assignment",
        metavar="A",
        help=f"a .toml file, or one of: {', '.join(BUILT_IN)}; without it, winner and choose",
    )
    parser.add_argument("--csv", type=csv_path, metavar="FILE", help="also write the grades here")
    parser.add_argument(
        "--feedback", type=folder_path, metavar="DIR", help="write a file for each student here"
    )
    parser.add_argument(
        "--choose",
        action="append",
        default=[],
        metavar="STUDENT=N",
        help="grade a student's Nth hand-in; repeat it for other students",
    )
    parser.add_argument(
        "--named-after",
        type=Naming,
        choices=list(Naming),
        help="whether each folder or each file is one student's, if that is misjudged",
    )
    for option, what in (("name", "names"), ("id", "ids"), ("link", "links")):
        parser.add_argument(
            f"--{option}-column",
            metavar="C",
            help=f"the heading or number of the column that has the {what}, in a form's responses",
        )


def run(arguments: argparse.Namespace, site: str) -> int:
    """Run the command, and return its exit status, or raise UsageError.

    Lost games are shown as links to `site`.
    """
    word = arguments.assignment
    assignment = built_in(DEFAULT) if word is None else load_assignment(word)
    columns = {one: getattr(arguments, f"{one}_column") for one in ("name", "id", "link")}
    roster = read_class(arguments.files, assignment, columns, arguments.named_after, arguments.csv)
    for option in arguments.choose:
        choose_hand_in(roster, option)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    asyncio.run(_grade_all(roster, site))
    lines = grade_lines(roster)
    if arguments.csv:
        write_text(arguments.csv, gradebook.grades_csv(lines, assignment))
    for name, text in feedback_files(lines, assignment) if arguments.feedback else ():
        write_text(arguments.feedback / name, text)
    if len(lines) > 1:
        print(*_table(lines, assignment), *gradebook.summary(lines), sep="\n")
    if any(line.grade and line.grade.lost for line in lines):
        print(
            "The links open while `ttt serve` runs, or with your own site's address before the #."
        )
    return 0 if all(line.grade and line.grade.is_perfect for line in lines) else NOT_ALL_RIGHT


async def _grade_all(roster: Roster, site: str) -> None:
    """Grade every student, and print the results in the class's order."""
    status, lines = ProgressLine(sys.stderr), grade_lines(roster)
    grades: dict[int, Grade] = {}
    printed = 0

    def progress(number: int, what: str, done: int, total: int) -> None:
        if number == printed:
            place = f"{lines[number].label} ({len(grades)} of {len(lines)} graded)"
            status.show(f"{what}, for {place}", done, total)

    def keep(number: int, grade: Grade) -> None:
        nonlocal printed
        roster.set_grade(lines[number].key, lines[number].hand_in.key, grade)
        grades[number] = grade
        while printed in grades:
            status.clear()
            line = lines[printed]
            name = f"{line.row.name} ({', '.join(line.about)})" if line.about else line.row.name
            print(f"{name}\n{indented(_details(line, grades[printed], site))}\n", flush=True)
            printed += 1

    students = (Student(line.file, start_process) for line in lines)
    try:
        await grade_side_by_side(students, roster.assignment, os.cpu_count() or 1, progress, keep)
    finally:
        status.clear()


def _details(line: GradeLine, grade: Grade, site: str) -> Iterator[str]:
    yield str(grade.problem or reports.points_sentence(grade))
    if grade.other:
        yield f"To grade it as that, add --assignment {grade.other.assignment.name}"
    yield from line.remarks
    for number, one in enumerate(line.hand_ins, 1):
        if one is not line.hand_in:
            yield f'To grade {one.source} instead, add --choose "{line.label}={number}"'
    yield from findings(grade)
    if grade.lost:
        yield site + reports.game_fragment(grade.lost.game)


def _table(lines: Sequence[GradeLine], assignment: Assignment) -> Iterator[str]:
    """Yield the table of points. Its columns are numbered, and a list above it explains them."""
    criteria, misses = gradebook.criteria_used(lines, assignment), gradebook.miss_counts(lines)
    for number, one in enumerate(criteria, 1):
        count = misses[one.part, one.key]
        yield f"{number:2}  {reports.heading([one])}" + (f", missed by {count}" if count else "")
    width = max(len("Student"), *(len(line.label) for line in lines))
    numbers = "".join(f"{number:3}" for number in range(1, len(criteria) + 1))
    yield f"\n{'Student':{width}}  Points{numbers}"
    for line in lines:
        total = (
            f"{line.grade.points}/{line.grade.out_of}" if line.grade and line.has_points else "-"
        )
        cells = (one.cell if one else "" for one in map(line.result_in, criteria))
        yield f"{line.label:{width}} {total:>7}{''.join(f' {one:>2}' for one in cells)}".rstrip()
    yield ""
