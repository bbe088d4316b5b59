"""Run the real commands for the tests, so that students' files get real processes."""

import asyncio
import csv
from concurrent.futures import ThreadPoolExecutor

from tests.interpreters import ROOT
from ttt.cli import main

BOTS = ROOT / "examples/bots"
FIRST_MOVE = "def choose(game):\n    return game.legal_moves()[0]\n"


def in_a_thread(function, *arguments):
    """Call a function in another thread, since Playwright may have an event loop in this one."""
    with ThreadPoolExecutor() as threads:
        return threads.submit(function, *arguments).result()


def finish(coroutine):
    return in_a_thread(asyncio.run, coroutine)


class Teacher:
    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.out = self.err = ""

    def write(self, name, content):
        path = self.folder / f"{name}.py"
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *words):
        try:
            status = in_a_thread(main, [str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        self.out, self.err = self._capsys.readouterr()
        return status

    def table(self, *words, status=0):
        """Run a command with `--csv`, and return the file's rows, with the headings first."""
        path = self.folder / "table.csv"
        assert self.run(*words, "--csv", path) == status
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))
