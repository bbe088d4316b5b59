"""Start the players of a match.

Each of our levels and each Gomocup program runs in its own process, so no two share a transposition
table.
"""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from benchmarks.pattern_player import pattern_move
from ttt import GameState, Move
from ttt.levels import LEVELS
from ttt.rules.notation import read_moves, write_moves

ROOT = Path(__file__).parents[2]
_SIMULATIONS = 10_000
# A program may still count as thinking just after it has moved, and drop what it is sent.
_SETTLING_SECONDS = 0.05

# A chooser takes a game and a seed, and returns a move.
Chooser = Callable[[GameState, int], Move]
# This function sends lines to a program, and returns the first reply that matches a pattern.
Ask = Callable[[list[str], str], str]


class PlayerError(Exception):
    """This error means that a player cannot be started, or has failed during a game."""


@dataclass(frozen=True)
class Entrant:
    """An entrant is a player that can be started.

    Its `label` is part of the name of the folder of saved games. It includes the player's version
    and time, so that a changed player plays its games again.
    """

    label: str
    start: Callable[[], AbstractContextManager[Chooser]]


def entrant(name: str, rules: str, seconds: float, python: str, results: Path) -> Entrant:
    """Return the player that `name` means on the command line, or raise PlayerError."""
    level, _, version = name.partition("@")
    if level in LEVELS:
        copy = _copy_of(version or str(ROOT), results)
        label = f"{level}-{copy.name}-{python}-{seconds}"
        return Entrant(label, lambda: _ours(copy, python, level, seconds))
    if name.startswith("gomocup:"):
        program = Path(name.removeprefix("gomocup:")).expanduser().resolve()
        return Entrant(f"{program.name}-{seconds}", lambda: _gomocup(program, rules, seconds))
    if name == "patterns":
        return Entrant(name, lambda: nullcontext(pattern_move))
    if name in ("mcts", "mcts-equal-time"):
        from benchmarks.openspiel import mcts_move  # Only `scripts/test.py --full` installs it.

        def choose(game: GameState, seed: int) -> Move:
            if name == "mcts":
                return mcts_move(game, seed, _SIMULATIONS)
            return mcts_move(game, seed, 10**9, seconds)

        return Entrant(f"{name}-{seconds}", lambda: nullcontext(choose))
    raise PlayerError(f'There is no player called "{name}". See --help.')


def _copy_of(version: str, results: Path) -> Path:
    """Copy the Python of a checkout or a commit to a folder named by a hash of its engine."""
    if Path(version, "ttt").is_dir():
        paths = sorted(Path(version, "ttt").rglob("*.py"))
        files = {path.relative_to(version).as_posix(): path.read_bytes() for path in paths}
    else:
        command = ["git", "archive", "--format=zip", "--end-of-options", version, "ttt"]
        git = subprocess.run(command, cwd=ROOT, capture_output=True)
        if git.returncode:
            raise PlayerError(f'"{version}" is neither a checkout nor a commit of this game.')
        with zipfile.ZipFile(io.BytesIO(git.stdout)) as archive:
            names = sorted(name for name in archive.namelist() if name.endswith(".py"))
            files = {name: archive.read(name) for name in names}
    played_with = [data for name, data in files.items() if name.startswith("ttt/engine/")]
    copy = results.resolve() / "code" / hashlib.sha256(b"".join(played_with)).hexdigest()[:10]
    for name, data in files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(data)
    shutil.copy(Path(__file__).with_name("move_server.py"), copy)
    return copy


@contextmanager
def _ours(copy: Path, python: str, level: str, seconds: float) -> Iterator[Chooser]:
    on_pyodide = ["node", str(ROOT / "tests/run_python.mjs"), "pyodide"]
    runner = on_pyodide if python == "pyodide" else [sys.executable]
    with _running([*runner, str(copy / "move_server.py")], copy) as ask:

        def choose(game: GameState, seed: int) -> Move:
            request = [game.rules.name, write_moves(game.moves), level, seed, seconds]
            return read_moves(ask([json.dumps(request)], r"\w+"))[0]

        ask([], "ready")
        yield choose


@contextmanager
def _gomocup(program: Path, rules: str, seconds: float) -> Iterator[Chooser]:
    """Start a program that speaks the Gomocup protocol.

    The rules are freestyle, where six in a row wins too. A square is `column,row`, from 0.
    """
    board = GameState(rules).rules
    if (board.family, board.run, board.rows) != ("grid", 5, board.cols):
        raise PlayerError(f"A Gomocup program plays five in a row on a square board, not {rules}.")
    with _running([str(program)], program.parent) as ask:

        def choose(game: GameState, seed: int) -> Move:
            time.sleep(_SETTLING_SECONDS)
            limits = [f"INFO timeout_turn {seconds * 1000:.0f}", "INFO timeout_match 0"]
            owners = {game.current_player: 1}
            cells = game.board
            marks = [f"{col},{row},{owners.get(cells[row][col], 2)}" for row, col in game.moves]
            answer = ask([*limits, "INFO rule 0", "BOARD", *marks, "DONE"], r"\d+, ?\d+")
            col, row = answer.split(",")
            return Move(int(row), int(col))

        ask([f"START {board.rows}"], "OK")
        yield choose


@contextmanager
def _running(command: list[str], folder: Path) -> Iterator[Ask]:
    pipe, name = subprocess.PIPE, Path(command[-1]).name
    try:
        process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)
    except OSError as error:
        raise PlayerError(f"{command[0]} could not be started: {error.strerror}.") from None

    def ask(lines: list[str], pattern: str) -> str:
        assert process.stdin
        assert process.stdout
        process.stdin.writelines(f"{line}\n" for line in lines)
        process.stdin.flush()
        for answer in process.stdout:
            if re.fullmatch(pattern, answer.strip()):
                return str(answer.strip())
            if answer.startswith(("ERROR", "UNKNOWN")):
                raise PlayerError(f"{name} said: {answer.strip()}")
        raise BrokenPipeError

    try:
        with process:
            try:
                yield ask
            finally:
                process.kill()
    except BrokenPipeError:
        raise PlayerError(f"{name} ended without an answer.") from None
