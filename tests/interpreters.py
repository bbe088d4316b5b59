"""Run the scripts in tests/portable on each of the three Pythons."""

import os
import subprocess
import sys
from pathlib import Path

from tests.marks import slow

ROOT = Path(__file__).parent.parent
INTERPRETERS = ("cpython", "micropython", "pyodide")
# For a test of the page that needs Pyodide only under --full.
PAGE_PYTHONS = ("micropython", slow("pyodide"))


def run_portable(interpreter, script, *arguments):
    """Return what `script` prints, and fail the test if the script raises."""
    runner = ["node", ROOT / "tests/run_python.mjs", interpreter]
    done = subprocess.run(
        [
            *([sys.executable] if interpreter == "cpython" else runner),
            ROOT / "tests/portable" / script,
            *arguments,
        ],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
