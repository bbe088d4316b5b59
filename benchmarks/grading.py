"""Time `ttt grade`, and show whether a slow, busy machine gives the same points.

python3 -m benchmarks.grading

The second part needs Linux. It shares one core with four endless loops.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_SOLUTIONS = Path(__file__).parents[1] / "examples/solutions"
_BUSY_LOOPS = 4
# This code uses 3.5 s of processor time before the file defines anything.
_SLOW_START = "import time\nwhile time.process_time() < 3.5: pass\n"


def hand_ins() -> dict[str, tuple[str, str]]:
    """Return the assignment and the code of each sample hand-in, keyed by a label."""
    codes = {path.stem: path.read_text("utf-8") for path in _SOLUTIONS.glob("*.py")}
    files = {name: (name, codes[name]) for name in ("squares", "grid", "dashes", "compact", "cs50")}
    uncached = codes["cs50"].replace("key not in values", "True")
    return files | {"cs50 with no cache": ("cs50", uncached)}


def grade(assignment: str, code: str) -> tuple[float, str]:
    """Run `ttt grade`, and return the seconds that it takes and its line of points."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "student.py")
        path.write_text(code, "utf-8")
        command = [sys.executable, "-m", "ttt", "grade", "--assignment", assignment, str(path)]
        began = time.monotonic()
        printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        return time.monotonic() - began, printed.splitlines()[1].strip()


@contextmanager
def busy_core() -> Iterator[None]:
    """Confine this process and its children to one core, which endless loops keep busy."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with ExitStack() as loops:
        for _ in range(_BUSY_LOOPS):
            command = [sys.executable, "-c", "while True: pass"]
            loop = loops.enter_context(subprocess.Popen(command, start_new_session=True))
            loops.callback(loop.kill)
        yield
    os.sched_setaffinity(0, cores)


def main() -> None:
    files = hand_ins()
    files["has-won, slow to load"] = (
        "has-won",
        _SLOW_START + (_SOLUTIONS / "has_won.py").read_text("utf-8"),
    )
    quiet = {label: grade(*file) for label, file in files.items()}
    with busy_core():
        busy = {label: grade(*file) for label, file in files.items()}
    for label, (seconds, points) in quiet.items():
        ratio = busy[label][0] / seconds
        print(
            f"{label}: {seconds:.1f} s, {points} Busy: {ratio:.1f} times as long, {busy[label][1]}"
        )


if __name__ == "__main__":
    main()
