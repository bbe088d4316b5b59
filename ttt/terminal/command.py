"""`ttt play`: its options, and the exit status for each way that a game can stop."""

import argparse
import os
import random
import sys
import time
from contextlib import suppress

from ttt.engine.engine import Engine
from ttt.levels import LEVELS, level_meant
from ttt.match.match import Match
from ttt.match.record import Record, new_record
from ttt.rules.catalog import NAMED, rules_named
from ttt.rules.marks import O, X
from ttt.terminal.keyboard import Keyboard
from ttt.terminal.loop import GameLoop
from ttt.terminal.screen import Screen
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
        type=level_meant,
        choices=["human", *LEVELS],
        default="human",
        help="a second player at this keyboard, or the computer's level (default: human)",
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
    """Play one game on the standard streams, and return the exit status."""
    try:
        record = new_record(arguments.rules, arguments.opponent, arguments.you)
        STYLES[arguments.style].check(rules_named(record.rules))
    except ValueError as error:
        return _stop(WRONG_USAGE, f"ttt play: {error}")
    if sys.stdout is None:
        return _stop(CUT_SHORT, "ttt play: standard output is closed.")
    try:
        _play(record, arguments.style, arguments.seed)
    except EOFError:
        # Ctrl-D leaves the cursor after the prompt.
        new_line = "\n" if sys.stdin and sys.stdin.isatty() else ""
        return _stop(CUT_SHORT, f"{new_line}The input ended before the game did.")
    except KeyboardInterrupt:
        return _stop(INTERRUPTED, "")
    except OSError as error:
        _abandon_output()
        if isinstance(error, BrokenPipeError):  # The reader has seen enough, as `head` does.
            return CUT_SHORT
        return _stop(CUT_SHORT, f"ttt play: cannot read or write: {error.strerror or error}.")
    return 0


def _play(record: Record, style: str, seed: int | None) -> None:
    screen = Screen(sys.stdout, os.environ, time.sleep)
    GameLoop(
        Match(record),
        STYLES[style](screen),
        Keyboard(sys.stdin),
        Engine(time.monotonic),
        random.getrandbits(30) if seed is None else seed,
    ).run()


def _stop(status: int, message: str) -> int:
    if sys.stderr is not None:
        with suppress(OSError):
            Screen(sys.stderr, os.environ, time.sleep).say(message)
    return status


def _abandon_output() -> None:
    """Python flushes standard output as it exits, and would report the same fault again."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
