"""Implement `ttt match`, which plays a league between bots and levels."""

import argparse
import asyncio
import math
import random
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from ttt.classroom import reports
from ttt.classroom.commands.paths import UsageError, bot_paths, csv_path, read_files, write_text
from ttt.classroom.commands.process import start_process
from ttt.classroom.commands.progress import ProgressLine
from ttt.classroom.league import Played, Standing, standings, whole_league
from ttt.classroom.limits import MOVE_SECONDS
from ttt.classroom.players import Bot, Level, Player, fixed_seconds
from ttt.classroom.student import Student
from ttt.classroom.text import harmless, unused_name
from ttt.levels import LEVELS, THINKING_SECONDS, level_meant
from ttt.rules.catalog import rules_named
from ttt.rules.marks import other

MOST_GAMES = 10_000
_MOST_REASONS = 3  # Each player's faults are shown with so many reasons.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    who = f"a bot's file, a folder of them, or a level: {', '.join(LEVELS)}"
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=who)
    parser.add_argument("--rules", default="classic", metavar="R", help="default: classic")
    parser.add_argument(
        "--games", type=_games, default=2, metavar="N", help="for each pair; default: 2"
    )
    parser.add_argument(
        "--seconds",
        type=_seconds,
        metavar="S",
        help=f"for a move; a level takes at most {THINKING_SECONDS:g}; default: {MOVE_SECONDS:g},"
        " and more for a search of a 3×3 board that is nearly empty",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="makes chance repeatable")
    parser.add_argument("--csv", type=csv_path, metavar="FILE", help="also write the table here")


def run(arguments: argparse.Namespace) -> int:
    """Run the command, and return its exit status, or raise UsageError."""
    try:
        rules = rules_named(arguments.rules).name
    except ValueError as error:
        raise UsageError(str(error)) from None
    seed = random.getrandbits(30) if arguments.seed is None else arguments.seed
    players = _players(arguments.players, arguments.seconds, seed)
    games = asyncio.run(_play(players, rules, arguments.games, seed))
    table = standings([player.name for player in players], games)
    print(*_table_lines(table), *_fault_lines(table, games), sep="\n")
    if arguments.csv:
        write_text(arguments.csv, reports.league_csv(table))
    return 0


def _players(words: list[str], seconds: float | None, seed: int) -> list[Player]:
    seats: list[str | Path] = []
    for word in words:
        found = [level_meant(word)] if level_meant(word) in LEVELS else bot_paths(word)
        if not found:
            levels = ", ".join(LEVELS)
            raise UsageError(f"{harmless(word)} is neither a Python file nor a level ({levels}).")
        seats += found
    if len(seats) < 2:
        raise UsageError("A league needs two players or more. Add a file, or a level such as easy.")
    levels_seated = [seat for seat in seats if isinstance(seat, str)]
    files = iter(read_files([seat for seat in seats if isinstance(seat, Path)], levels_seated))
    players: list[Player] = []
    for seat in seats:
        if isinstance(seat, Path):
            student = Student(next(files), start_process, seed=seed)
            players.append(Bot(student, fixed_seconds(seconds)))
        else:
            players.append(Level(seat, seat, min(seconds or MOVE_SECONDS, THINKING_SECONDS)))
        players[-1].name = unused_name(players[-1].name, [one.name for one in players[:-1]])
    return players


async def _play(players: list[Player], rules: str, games: int, seed: int) -> list[Played]:
    line = ProgressLine(sys.stderr)
    try:
        return await whole_league(players, rules, games, seed, partial(line.show, "games played"))
    finally:
        line.clear()


def _table_lines(table: list[Standing]) -> list[str]:
    width = max(len("Player"), *(len(row.name) for row in table))
    rows = [("Player", "Won", "Drawn", "Lost", "Faults", "Points")] + [
        (row.name, *map(str, (row.won, row.drawn, row.lost, row.faults)), f"{row.points:.1f}")
        for row in table
    ]
    return [name.ljust(width) + "".join(f"{cell:>8}" for cell in cells) for name, *cells in rows]


def _fault_lines(table: list[Standing], games: list[Played]) -> list[str]:
    lines = []
    for row in [row for row in table if row.faults]:
        own = [one for one in games if one.fault and one.names[other(one.result)] == row.name]
        reasons = Counter(str(one.fault) for one in own).most_common(_MOST_REASONS)
        lines += ["", f"Faults of {row.name}:", *(f"  {count} × {why}" for why, count in reasons)]
        if others := row.faults - sum(count for _, count in reasons):
            lines.append(f"  {others} more")
    return lines


def _games(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MOST_GAMES):
        raise argparse.ArgumentTypeError(f"a whole number from 1 to {MOST_GAMES}, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text.strip().removesuffix("s").replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"a number above 0, such as 0.5, not {text!r}")
    return seconds
