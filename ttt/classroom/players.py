"""Who can sit at a board: a student's bot, or one of our levels."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.student import Student
from ttt.engine.engine import Engine
from ttt.rules.moves import Move
from ttt.rules.state import GameState

NO_BOT = "The file has no function choose(game), so it is not a bot."
_SLICE_SECONDS = 0.02
_SLOW_SECONDS = 0.25


class Player(Protocol):
    name: str

    async def move(self, game: GameState, seed: int) -> Move:
        """A legal one. Raises FaultError."""

    async def rest(self) -> None:
        """Give back what is costly to keep. It may still be asked for a move."""


class Bot:
    def __init__(self, student: Student, seconds: Callable[[GameState], float]) -> None:
        self.name = student.name
        self._student, self._seconds = student, seconds

    async def check(self) -> None:
        """Raises FaultError if it cannot play at all."""
        if "choose" not in await self._student.functions():
            raise FaultError(Kind.ERROR, NO_BOT)

    async def move(self, game: GameState, seed: int) -> Move:
        await self.check()
        (answer,) = [
            one async for one in self._student.answers("choose", [game], self._seconds, seed)
        ]
        move = legal_move(game, answer)
        if isinstance(move, FaultError):
            raise move
        return move

    async def rest(self) -> None:
        await self._student.close()


class RememberedBot(Bot):
    """What took it long, be that a move or a fault, is not asked for twice.

    A class of uncached minimaxes would otherwise spend hours on the same empty board.
    """

    def __init__(self, student: Student, seconds: Callable[[GameState], float]) -> None:
        super().__init__(student, seconds)
        self._slow: dict[object, Move | FaultError] = {}

    async def move(self, game: GameState, seed: int) -> Move:
        outcome = self._slow.get(game.key())
        if outcome is None:
            await self.check()  # Its start is no part of its thinking.
            began = time.monotonic()
            try:
                outcome = await super().move(game, seed)
            except FaultError as fault:
                outcome = fault
            if time.monotonic() - began > _SLOW_SECONDS:
                self._slow[game.key()] = outcome
        if isinstance(outcome, FaultError):
            raise outcome
        return outcome


class Level:
    def __init__(self, name: str, level: str, seconds: float) -> None:
        self.name = name
        self._level, self._seconds = level, seconds
        self._engine = Engine(time.monotonic)

    async def move(self, game: GameState, seed: int) -> Move:
        paused = time.monotonic()
        for move in self._engine.think(game, self._level, seed, self._seconds):
            best = move
            if time.monotonic() - paused > _SLICE_SECONDS:
                await asyncio.sleep(0)  # So that a page can draw, and Stop can be heard.
                paused = time.monotonic()
        return best

    async def rest(self) -> None:
        """Its tables are worth keeping."""


def legal_move(game: GameState, answer: str | FaultError) -> Move | FaultError:
    """The referee's own check of what `choose` answered."""
    if isinstance(answer, FaultError):
        return answer
    try:
        return game.after(answer).moves[-1]
    except ValueError as error:
        return FaultError(Kind.NONSENSE, f"choose returned an illegal move. {error}")
