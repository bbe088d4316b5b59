"""`ttt grade`."""

import argparse
import asyncio
import sys
import textwrap
from collections.abc import Iterable, Iterator

from ttt.classroom import reports
from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.checks.results import Miss
from ttt.classroom.commands.paths import (
    UsageError,
    assignment_meant,
    csv_path,
    paths_meant,
    read_files,
    read_programs,
    write_csv,
)
from ttt.classroom.commands.process import start_process
from ttt.classroom.commands.progress import ProgressLine
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade, grade
from ttt.classroom.student import Student
from ttt.classroom.text import harmless

NOT_ALL_RIGHT = 3
_WHOLE_PARTS = 3  # Of a long transcript, only the last turns are shown with their output.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .py file, or a folder of them")
    parser.add_argument(
        "--assignment",
        metavar="A",
        help=f"a .toml file, or one of: {', '.join(BUILT_IN)}; without it, winner and choose",
    )
    parser.add_argument("--csv", type=csv_path, metavar="FILE", help="also write the grades here")


def run(arguments: argparse.Namespace, site: str) -> int:
    """Lost games are shown as links to `site`. Raises UsageError."""
    word = arguments.assignment
    assignment = built_in(DEFAULT) if word is None else assignment_meant(word)
    paths = []
    for word in arguments.files:
        if not (found := paths_meant(word)):
            raise UsageError(f"There is no Python file at {harmless(word)}.")
        paths += found
    files = read_programs(paths) if assignment.has_several_files else read_files(paths, [])
    grades = asyncio.run(_grade_all(files, assignment, site))
    if arguments.csv:
        write_csv(arguments.csv, reports.grades_csv(grades))
    if len(grades) > 1:
        print(reports.class_sentence(grades))
    if any(one.lost for one in grades):
        print(
            "The links open while `ttt serve` runs, or with your own site's address before the #."
        )
    return 0 if all(one.is_perfect for one in grades) else NOT_ALL_RIGHT


async def _grade_all(files: list[StudentFile], assignment: Assignment, site: str) -> list[Grade]:
    line = ProgressLine(sys.stderr)
    grades: list[Grade] = []

    def progress(what: str, done: int, total: int) -> None:
        name = files[len(grades)].name
        line.show(f"{what}, in {name} (file {len(grades) + 1} of {len(files)})", done, total)

    for file in files:
        try:
            grades.append(await grade(Student(file, start_process), assignment, progress))
        finally:
            line.clear()
        print(f"{file.name}\n{_indented(_details(grades[-1], site))}\n", flush=True)
    return grades


def _details(result: Grade, site: str) -> Iterator[str]:
    yield str(result.problem or reports.points_sentence(result))
    if result.other:
        yield from [result.other.sentence] * (not result.problem)
        yield f"To grade it as that, add --assignment {result.other.assignment.name}"
    yield from result.notes
    yield from reports.count_sentences(result)
    for criteria, miss in reports.missed_groups(result):
        yield f"Missed: {reports.heading(criteria)}"
        yield _indented(_evidence(miss))
    if result.lost:
        yield reports.loss_sentence(result.lost)
        yield site + reports.game_fragment(result.lost.game)


def _evidence(miss: Miss) -> Iterator[str]:
    rows = [" ".join(miss.cells[at : at + 3].replace(" ", ".")) for at in (0, 3, 6)]
    yield from filter(None, [*rows, *miss.calls])
    parts = [text + f"> {line}\n" * (line is not None) for text, line in miss.transcript]
    if len(parts) > _WHOLE_PARTS + 1:
        earlier = ", ".join(str(line) for _, line in miss.transcript[:-_WHOLE_PARTS])
        parts[:-_WHOLE_PARTS] = [f"[First typed: {earlier}]\n"]
    if printed := "".join(parts).rstrip() or miss.printed:
        yield textwrap.indent(printed, "│ ", lambda _: True)
    yield from filter(None, [miss.got, miss.expected])
    if miss.wanted:
        yield textwrap.indent(miss.wanted, "│ ")


def _indented(lines: Iterable[str]) -> str:
    return textwrap.indent("\n".join(lines), "  ")
