"""Let a student's bot play as the opponent in `ttt play`."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ttt.classroom.commands.paths import UsageError, bot_paths, read_files
from ttt.classroom.commands.process import start_process
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.limits import seconds_for_move
from ttt.classroom.players import Bot
from ttt.classroom.student import Student
from ttt.classroom.text import harmless
from ttt.levels import LEVELS
from ttt.rules.moves import Move
from ttt.rules.state import GameState


def bot_file(word: str) -> StudentFile:
    """Read the one bot's file that `word` names, or raise UsageError."""
    paths = bot_paths(word)
    if len(paths) != 1:
        choices = ", ".join(["human", *LEVELS])
        raise UsageError(f"--opponent is {choices} or one bot's file, not {harmless(word)!r}.")
    return read_files(paths, [])[0]


@contextmanager
def running(
    file: StudentFile, seed: int, show: Callable[[str], None]
) -> Iterator[Callable[[GameState], Move]]:
    """Start a bot, and give a function that returns its move or raises FaultError.

    Raise UsageError if the file cannot play.
    """
    bot = Bot(Student(file, start_process, show, seed), seconds_for_move)
    with asyncio.Runner() as loop:
        try:
            try:
                loop.run(bot.check())
            except FaultError as fault:
                raise UsageError(f"{file.name} cannot play. {fault}") from None
            yield lambda game: loop.run(bot.move(game, seed))
        finally:
            loop.run(bot.release())
