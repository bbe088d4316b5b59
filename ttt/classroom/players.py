"""Provide the players of a game or a league, which are students' bots and our levels."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.limits import MOVE_SECONDS, seconds_for_move
from ttt.classroom.student import Reply, Student
from ttt.engine.engine import Engine
from ttt.engine.late import LATE_PLAYERS, OPENING_TABLES, module_in
from ttt.rules.catalog import rules_named
from ttt.rules.moves import Move
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

NO_BOT = "The file has no function choose(game), so it is not a bot."
# A page must fetch these modules before a level, or a bot that asks the engine, can play.
PLAYER_MODULES = tuple(name.split(":")[0] for name in LATE_PLAYERS.values())
_SLICE_SECONDS = 0.02
_SLOW_SECONDS = 0.25


class Player(Protocol):
    name: str

    async def move(self, game: GameState, seed: int) -> Move:
        """Return a legal move, or raise FaultError."""

    async def release(self) -> None:
        """Release costly resources, such as a runner. The player can still move afterwards."""


Seconds = Callable[[GameState], float]


def fixed_seconds(chosen: float | None) -> Seconds | None:
    """Return a function that gives every move the `chosen` time, or None if none was chosen."""
    return None if chosen is None else lambda _: chosen


class Bot:
    """A bot plays the moves that a student's function chooses."""

    def __init__(self, student: Student, seconds: Seconds | None, function: str = "choose") -> None:
        """Wrap a student's function. With no `seconds`, a bot that searches gets time to search."""
        self.name = student.name
        self._student, self._seconds, self._function = student, seconds, function

    async def check(self) -> None:
        """Raise FaultError if the file cannot be loaded, or lacks the function."""
        if self._function not in await self._student.load([self._function]):
            raise FaultError(Kind.ERROR, NO_BOT)

    async def move(self, game: GameState, seed: int) -> Move:
        await self.check()
        self._seconds = self._seconds or await self._fair_seconds(game)
        move = legal_move(game, await self._ask(game, seed, self._seconds(game)), self._function)
        if isinstance(move, FaultError):
            raise move
        return move

    async def release(self) -> None:
        await self._student.close()

    async def _fair_seconds(self, game: GameState) -> Seconds:
        """Choose the time limit. On 3×3, a bot that searches gets more than a bot that hangs.

        A search is quick on a board that is nearly full, and an endless loop is not.
        """
        if seconds_for_move(game) != MOVE_SECONDS:
            nearly_full = GameState.from_moves("a1 b2 b1 c1 a3 a2 c2", game.rules.name)
            reply = await self._ask(nearly_full, 0, seconds_for_move(nearly_full))
            await self.release()  # The bot must not remember a game that was never played.
            if not reply.is_runaway:
                return lambda game: max(seconds_for_move(game), MOVE_SECONDS)
        return lambda _: MOVE_SECONDS

    async def _ask(self, game: GameState, seed: int, seconds: float) -> Reply:
        moves = write_moves(game.moves)
        request = {"call": self._function, "arguments": ["game"], "reads": "move", "board": {}}
        case = {"game": moves, "rules": game.rules.name, "seed": moves}
        replies = self._student.ask(
            self._function, request | {"seed": seed}, [case], [seconds], self._student.show
        )
        return [reply async for reply in replies][0]  # noqa: RUF015


class RememberedBot(Bot):
    """This bot caches each move or fault that was slow to come, and does not ask for it again.

    A class of uncached minimax bots would otherwise spend hours on the same empty board.
    """

    def __init__(self, student: Student, seconds: Seconds | None) -> None:
        super().__init__(student, seconds)
        self._slow: dict[object, Move | FaultError] = {}

    async def move(self, game: GameState, seed: int) -> Move:
        outcome = self._slow.get(game.key())
        if outcome is None:
            await self.check()  # Loading the file does not count as thinking.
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
    """A level plays the moves of our own engine."""

    def __init__(self, name: str, level: str, seconds: float) -> None:
        self.name = name
        self._level, self._seconds = level, seconds
        self._engine = Engine(time.monotonic)

    async def move(self, game: GameState, seed: int) -> Move:
        paused = time.monotonic()
        for move in self._engine.think(game, self._level, seed, self._seconds):
            best = move
            if time.monotonic() - paused > _SLICE_SECONDS:
                await asyncio.sleep(0)  # This lets a page draw, and respond to Stop.
                paused = time.monotonic()
        return best

    async def release(self) -> None:
        """Do nothing, since the engine's tables are worth keeping."""


def openings_module(rules: str) -> str:
    """Return the name of the module with Expert's opening table for a game, or ""."""
    return module_in(OPENING_TABLES, rules_named(rules))


def legal_move(game: GameState, reply: Reply, function: str) -> Move | FaultError:
    """Return the move in a bot's reply if it is legal, and otherwise return the fault."""
    if reply.fault:
        return reply.fault
    name = reply.answer.get("value") if isinstance(reply.answer, dict) else ""
    try:
        return game.after(str(name)).moves[-1]
    except ValueError as error:
        return FaultError(Kind.NONSENSE, f"{function} returned an illegal move. {error}")
