"""Run `ttt play`: read its options, and give an exit status for each way that a game can stop."""

import argparse
import os
import random
import sys
import time
from contextlib import nullcontext, suppress

from ttt.classroom.commands.opponent import bot_file, running
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.engine.engine import Engine
from ttt.levels import LEVELS, level_meant
from ttt.match.match import Match
from ttt.match.record import Record, new_record
from ttt.match.seats import COMPUTER, Seat
from ttt.rules.catalog import NAMED, rules_named
from ttt.rules.marks import O, X
from ttt.terminal.keyboard import Keyboard
from ttt.terminal.loop import GameLoop
from ttt.terminal.screen import Console
from ttt.terminal.styles import STYLES

CUT_SHORT = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Give `parser` the options that `run` reads."""
    games = ", ".join(rules.name for rules in NAMED)
    parser.add_argument(
        "--style",
        type=str.lower,
        choices=list(STYLES),
        default="default",
        help="how the game looks; grid, compact and dashes are classroom formats",
    )
    parser.add_argument(
        "--rules",
        default="classic",
        metavar="R",
        help=f"{games}, or a size such as 4x5-4 for 4 rows, 5 columns and 4 in a row"
        " (default: classic)",
    )
    parser.add_argument(
        "--opponent",
        default="human",
        metavar="WHO",
        help=f"human for a second player at this keyboard, a level ({', '.join(LEVELS)}),"
        " or a bot's file, which runs with all your rights: this is no sandbox (default: human)",
    )
    parser.add_argument(
        "--you",
        type=str.upper,
        choices=[X, O],
        default=X,
        help="your mark against the computer; X starts (default: X)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="makes the computer's choices repeatable"
    )


def run(arguments: argparse.Namespace) -> int:
    """Play one game on the standard streams, and return the exit status. Raises UsageError."""
    opponent = level_meant(arguments.opponent)
    file = None if opponent in ("human", *LEVELS) else bot_file(arguments.opponent)
    try:
        record = new_record(arguments.rules, "human" if file else opponent, arguments.you)
        STYLES[arguments.style].check(rules_named(record.rules))
    except ValueError as error:
        return _stop(WRONG_USAGE, f"ttt play: {error}")
    if sys.stdout is None:
        return _stop(CUT_SHORT, "ttt play: standard output is closed.")
    try:
        _play(record, file, arguments.style, arguments.seed)
    except EOFError:
        # Ctrl-D leaves the cursor after the prompt.
        new_line = "\n" if sys.stdin and sys.stdin.isatty() else ""
        return _stop(CUT_SHORT, f"{new_line}The input ended before the game did.")
    except KeyboardInterrupt:
        return _stop(INTERRUPTED, "")
    except OSError as error:
        abandon_output()
        if isinstance(error, BrokenPipeError):  # The reader has seen enough, as `head` does.
            return CUT_SHORT
        return _stop(CUT_SHORT, f"ttt play: cannot read or write: {error.strerror or error}.")
    return 0


def _play(record: Record, file: StudentFile | None, style_name: str, seed: int | None) -> None:
    screen = Console(sys.stdout, os.environ, time.sleep)
    seed = random.getrandbits(30) if seed is None else seed
    if file:
        record.reseat(second=Seat(COMPUTER, "", file.name, ""))
    with running(file, seed, screen.write) if file else nullcontext() as bot:
        style = STYLES[style_name](screen, rules_named(record.rules))
        engine = Engine(time.monotonic)
        try:
            GameLoop(Match(record), style, Keyboard(sys.stdin), engine, seed, bot).run()
        except FaultError as fault:
            screen.say(f"{record.second.name} lost by a fault. {fault}", f"{record.you} wins!")


def _stop(status: int, message: str) -> int:
    if sys.stderr is not None:
        with suppress(OSError):
            Console(sys.stderr, os.environ, time.sleep).say(message)
    return status


def abandon_output() -> None:
    """Discard standard output, or Python would report the same error as it flushes at exit."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
