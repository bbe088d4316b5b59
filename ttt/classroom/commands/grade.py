"""`ttt grade`."""

import argparse
import asyncio
import sys
import textwrap
from collections.abc import Iterator

from ttt.classroom import reports
from ttt.classroom.answer_key import solve_classic
from ttt.classroom.commands.paths import UsageError, csv_path, paths_meant, read_files, write_csv
from ttt.classroom.commands.process import start_process
from ttt.classroom.commands.progress import ProgressLine
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade, grade
from ttt.classroom.mistakes import WrongAnswer
from ttt.classroom.student import Student
from ttt.classroom.text import harmless

NOT_ALL_RIGHT = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .py file, or a folder of them")
    parser.add_argument("--csv", type=csv_path, metavar="FILE", help="also write the grades here")


def run(arguments: argparse.Namespace, site: str) -> int:
    """Lost games are shown as links to `site`. Raises UsageError."""
    paths = []
    for word in arguments.files:
        if not (found := paths_meant(word)):
            raise UsageError(f"There is no Python file at {harmless(word)}.")
        paths += found
    grades = asyncio.run(_grade_all(read_files(paths, []), site))
    if arguments.csv:
        write_csv(arguments.csv, reports.grades_csv(grades))
    if len(grades) > 1:
        print(reports.class_sentence(grades))
    if any(one.lost for one in grades):
        print(
            "The links open while `ttt serve` runs, or with your own site's address before the #."
        )
    return 0 if all(one.is_perfect for one in grades) else NOT_ALL_RIGHT


async def _grade_all(files: list[StudentFile], site: str) -> list[Grade]:
    key, line = solve_classic(), ProgressLine(sys.stderr)
    grades: list[Grade] = []

    def progress(function: str, done: int, total: int) -> None:
        name = files[len(grades)].name
        line.show(f"{function} in {name} (file {len(grades) + 1} of {len(files)})", done, total)

    for file in files:
        try:
            grades.append(await grade(Student(file, start_process), key, progress))
        finally:
            line.clear()
        details = textwrap.indent("\n".join(_details(grades[-1], site)), "  ")
        print(f"{file.name}\n{details}\n", flush=True)
    return grades


def _details(result: Grade, site: str) -> Iterator[str]:
    if result.problem:
        yield str(result.problem)
    for function, score in result.scores.items():
        yield reports.score_sentence(function, score)
        if score.given_up:
            yield score.given_up
        for mistake in score.mistakes[:1]:
            yield from _drawing(mistake)
    if result.lost:
        yield reports.loss_sentence(result.lost)
        yield site + reports.game_fragment(result.lost.game)


def _drawing(mistake: WrongAnswer) -> Iterator[str]:
    for row, words in zip(mistake.game.board, (mistake.got, mistake.expected, "")):
        yield f"  {' '.join(mark.strip() or '.' for mark in row)}   {words}".rstrip()
