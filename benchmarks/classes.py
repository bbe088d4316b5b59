"""Measure the time and memory that `ttt grade` needs for a class. This needs Linux.

python3 -m benchmarks.classes
"""

import io
import os
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

CLASS, YEAR_GROUP = 30, 300
_SOLUTIONS = Path(__file__).parents[1] / "examples/solutions"
# Each exercise has two replacements, and each of them puts a mistake into its solution.
MISTAKES = {
    "squares": [('"147", "258", "369", ', ""), ("357", "157")],
    "grid": [("board + columns +", "board +"), ('else "?"', 'else " "')],
    "dashes": [("for n in range(3):", "for n in range(2):"), ("Wins!", "wins")],
    "compact": [(", (2, 4, 6))", ")"), ("(1, 4, 7), ", "")],
    "cs50": [("*zip(*board), ", ""), ('"O": -1', '"O": 0')],
    "has-won": [("(1, 4, 7), ", ""), ("(3, 5, 7)", "(1, 5, 7)")],
}


def class_zip(assignment: str, students: int) -> bytes:
    """Return a zip as Canvas makes it. A third of the hand-ins are right, and no two are alike."""
    right = (_SOLUTIONS / f"{assignment.replace('-', '_')}.py").read_text("utf-8")
    codes = [right, *(right.replace(*change) for change in MISTAKES[assignment])]
    if codes.count(right) > 1:
        raise ValueError(f"A mistake no longer fits the solution of {assignment}.")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            code = f"NUMBER = {number}\n{codes[number % len(codes)]}"
            archive.writestr(f"student{number}_{1000 + number}_{5000 + number}_game.py", code)
    return data.getvalue()


def _measure(assignment: str, students: int) -> float:
    """Grade a class, print the time, busy cores and peak memory, and return the seconds."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "class.zip")
        path.write_bytes(class_zip(assignment, students))
        command = [sys.executable, "-m", "ttt", "grade", "--assignment", assignment, str(path)]
        command += ["--csv", f"{folder}/grades.csv", "--feedback", f"{folder}/feedback"]
        began = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            printed = process.stdout.read() if process.stdout else ""
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.monotonic() - began
    cores = (usage.ru_utime + usage.ru_stime) / seconds
    summary = next(line for line in printed.splitlines() if line.startswith("Full points"))
    print(
        f"{students} of {assignment}: {seconds:.1f} s on {cores:.1f} cores,"
        f" {usage.ru_maxrss / 1000:.0f} MB. {summary}",
        flush=True,
    )
    return seconds


def compare(measure: Callable[[str, int], float]) -> None:
    """Measure a class of each assignment, and compare a year group with a class.

    A machine's speed drifts, so the class is timed both before and after the year group.
    """
    for assignment in list(MISTAKES)[1:]:
        measure(assignment, CLASS)
    before, many, after = (measure("squares", size) for size in (CLASS, YEAR_GROUP, CLASS))
    print(f"{YEAR_GROUP} take {2 * many / (before + after):.1f} times as long as {CLASS}.")


if __name__ == "__main__":
    compare(_measure)
