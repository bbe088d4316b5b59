"""The referee's end of the line to one student's file. It keeps the time, and believes nothing."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, Protocol

from ttt.classroom import limits
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.files import StudentFile
from ttt.classroom.text import harmless
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

_START_SECONDS = 120.0
# Time is counted in ticks, so that a closed lid or Ctrl-Z does not use it up.
_TICK_SECONDS = 0.5
_MOST_CHARACTERS = 3000
_LEFT_OUT = f"\n[Only the first {limits.SHOWN_CHARACTERS:,} characters are shown.]\n"


class Channel(Protocol):
    """To a runner, in a process or a worker."""

    def send(self, request: str) -> None: ...

    async def close(self) -> None:
        """End it, whatever it is doing."""


# Starts a runner. Its argument is to be called with each reply, and with "" if the runner ends.
Connect = Callable[[Callable[[str], None]], Awaitable[Channel]]


class Student:
    """Starts a runner when one is needed, and another after that has had to be ended."""

    def __init__(
        self,
        file: StudentFile,
        connect: Connect,
        show: Callable[[str], None] = lambda printed: None,
        seed: int = 0,
    ) -> None:
        self.name = file.name
        self._file, self._connect, self._show, self._seed = file, connect, show, seed
        self._line: Channel | None = None
        self._replies: asyncio.Queue[str] = asyncio.Queue()
        self._functions: list[str] = []
        self._cannot_load = FaultError(Kind.ERROR, file.problem) if file.problem else None
        self._room = limits.SHOWN_CHARACTERS

    async def functions(self) -> list[str]:
        """Those of `winner` and `choose` that the file defines. Raises FaultError."""
        await self._loaded()
        return self._functions

    async def answers(
        self,
        function: str,
        games: Sequence[GameState],
        seconds: Callable[[GameState], float],
        seed: int,
    ) -> AsyncIterator[str | FaultError]:
        """One for each game. A caller that stops early must `close` before it asks again."""
        asked_on = None
        for index, game in enumerate(games):
            try:
                line = await self._loaded()
                if line is not asked_on:  # All at once, since a round trip costs more than most.
                    rest = [write_moves(one.moves) for one in games[index:]]
                    request = {"call": function, "rules": game.rules.name, "games": rest}
                    line.send(json.dumps(request | {"seed": seed}))
                    asked_on = line
                answer: str | FaultError = str(await self._reply(function, seconds(game)))
            except FaultError as fault:
                answer = fault
            yield answer

    async def close(self) -> None:
        line, self._line = self._line, None
        if line:
            await line.close()

    async def _loaded(self) -> Channel:
        if self._cannot_load:
            raise self._cannot_load.with_traceback(None)
        if self._line:
            return self._line
        self._replies = asyncio.Queue()  # So that nothing comes from an earlier runner.
        line = self._line = await self._connect(self._replies.put_nowait)
        try:
            await self._reply("Starting Python", _START_SECONDS)
            line.send(json.dumps({"load": self._file.text, "seed": self._seed}))
            names = await self._reply("The code outside the functions", limits.LOAD_SECONDS)
        except FaultError as fault:
            self._cannot_load = fault
            await self.close()
            raise
        self._functions = names if isinstance(names, list) else []
        return line

    async def _reply(self, what: str, seconds: float) -> Any:
        try:
            return await self._answer_within(what, seconds)
        except FaultError as fault:
            if fault.kind is Kind.RUNAWAY:
                await self.close()
            raise

    async def _answer_within(self, what: str, seconds: float) -> Any:
        left = seconds
        while left > 0:
            began = time.monotonic()
            message = await self._next_message(min(left, _TICK_SECONDS))
            left -= min(time.monotonic() - began, 4 * _TICK_SECONDS)
            match message:
                case None:
                    pass
                case {"answer": answer}:
                    return answer
                case {"printed": str(text)}:
                    self._print(text)
                case {
                    "fault": [
                        Kind.NONSENSE | Kind.ERROR | Kind.RUNAWAY as kind,
                        str(why),
                        int(at),
                        str(trace),
                    ]
                }:
                    why, trace = (
                        harmless(why[:_MOST_CHARACTERS]),
                        harmless(trace[:_MOST_CHARACTERS]),
                    )
                    raise FaultError(Kind(kind), " ".join(why.split("\n")), at, trace)
                case _:
                    raise FaultError(Kind.RUNAWAY, "It ended its own Python, or crashed it.")
        raise FaultError(
            Kind.RUNAWAY, f"{what} took more than {seconds:g} s. Is there an endless loop?"
        )

    async def _next_message(self, seconds: float) -> object:
        """None if nothing comes."""
        try:
            if self._replies.empty():
                async with asyncio.timeout(seconds):
                    return json.loads(await self._replies.get())
            return json.loads(self._replies.get_nowait())
        except TimeoutError:
            return None
        except (ValueError, RecursionError):
            return {}

    def _print(self, text: str) -> None:
        if self._room >= 0:
            self._show(harmless(text[: self._room]) + _LEFT_OUT * (len(text) > self._room))
            self._room -= len(text)
