"""Connect the referee to the runner of one student's file.

The referee enforces the time limits, and treats the runner's replies as untrusted.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ttt.classroom import limits
from ttt.classroom.faults import RECURSION_ADVICE, FaultError, Kind
from ttt.classroom.files import StudentFile
from ttt.classroom.text import harmless
from ttt.classroom.time_limit import TimeLimit

CRASHED = "It ended its own Python, or crashed it."
_START_SECONDS = 120.0
# Time is counted in ticks, so that a closed lid or Ctrl-Z does not use it up.
_TICK_SECONDS = 0.5
_CASES_AT_ONCE = 6000  # Cases are batched, since a round trip costs more than most cases do.
_MOST_CHARACTERS = 3000
_MOST_PARTS = 500
_LEFT_OUT = f"\n[Only the first {limits.SHOWN_CHARACTERS:,} characters are shown.]\n"

Json = dict[str, Any]


class Channel(Protocol):
    """A channel carries requests to a runner, which is in a process or a worker."""

    def send(self, request: str) -> None: ...

    async def close(self) -> None:
        """End the runner, even if it is busy."""


# Such a function starts a runner. It calls its argument with each reply, and with "" at the end.
Connect = Callable[[Callable[[str], None]], Awaitable[Channel]]


class Reply(NamedTuple):
    """A reply holds the answer to one case, or the fault that prevented an answer.

    `printed` has one part before each line that the code read, and one after the last.
    """

    answer: Any
    printed: list[str]
    fault: FaultError | None = None

    @property
    def is_runaway(self) -> bool:
        return self.fault is not None and self.fault.kind is Kind.RUNAWAY


@dataclass(frozen=True)
class Inspection:
    """An inspection holds what the file's source code shows.

    It is made before any of the code runs, so it can be trusted.
    """

    defined: list[str]
    reads_input: bool
    # Each broken rule of style maps to a module ("" for the main file), a line and a reason.
    breaches: dict[str, tuple[str, int, str]]


class Student:
    """This object sends cases to one student's file, and collects the replies.

    It starts a runner when it needs one, and starts another if that runner had to be ended.
    """

    def __init__(
        self,
        file: StudentFile,
        connect: Connect,
        show: Callable[[str], None] = lambda printed: None,
        seed: int = 0,
    ) -> None:
        """Prepare to run `file`. `show` gets what the code prints as it loads and as it plays."""
        self.name, self.file = file.name, file
        self._connect, self._show, self._seed = connect, show, seed
        self._channel: Channel | None = None
        self._replies: asyncio.Queue[str] = asyncio.Queue()
        self._found: dict[str, int] | None = None  # It is None until the runner loads the file.
        self._names: list[str] = []
        self._cannot_load = FaultError(Kind.ERROR, file.problem) if file.problem else None
        self._room = limits.SHOWN_CHARACTERS

    async def inspect(self) -> Inspection:
        """Start a new runner, and have it compile the file. Raise FaultError if that fails."""
        await self.close()
        if self._cannot_load:
            raise self._cannot_load.with_traceback(None)
        self._replies = asyncio.Queue()  # A new queue gets nothing from an earlier runner.
        self._channel = await self._connect(self._replies.put_nowait)
        await self._set_up(None, "Starting Python", _START_SECONDS)
        request = {"open": self.file.text, "beside": self.file.beside}
        return Inspection(**await self._set_up(request, "Reading the file", limits.LOAD_SECONDS))

    async def load(self, names: Sequence[str]) -> dict[str, int]:
        """Run the file's top level, and return which of `names` it defines, or raise FaultError.

        Each name maps to the line at which the top level gives it another value, or to 0.
        """
        if not self._channel:
            await self.inspect()
        if self._found is None or not set(names) <= set(self._names):
            self._names, what = sorted({*self._names, *names}), "The code outside the functions"
            request = {"load": self._names, "seed": self._seed}
            found = await self._set_up(request, what, limits.LOAD_SECONDS)
            pairs = found.items() if isinstance(found, dict) else ()
            self._found = {name: line for name, line in pairs if isinstance(line, int)}
        return self._found

    async def ask(
        self,
        what: str,
        request: Json,
        cases: Sequence[Json],
        seconds: Sequence[float],
        watch: Callable[[str], None] | None = None,
    ) -> AsyncIterator[Reply]:
        """Yield one reply for each case, within that case's `seconds`.

        `what` names the code in a message about its time. `watch` gets the output as it comes. A
        caller that stops early must call `close` before it asks again.
        """
        sent_up_to = 0
        for index, limit in enumerate(seconds):
            try:
                if index >= sent_up_to or not self._channel:
                    await self._prepare_for(request)
                    sent_up_to = index + _CASES_AT_ONCE
                    self._send(request | {"cases": cases[index:sent_up_to]})
                reply = await self._reply(what, limit, watch)
            except FaultError as fault:
                reply = Reply(None, [""], fault)
            yield reply

    def show(self, text: str) -> None:
        """Pass printed text on to the `show` callback, up to the limit of shown characters."""
        if self._room >= 0:
            self._show(harmless(text[: self._room]) + _LEFT_OUT * (len(text) > self._room))
            self._room -= len(text)

    async def close(self) -> None:
        channel, self._channel, self._found = self._channel, None, None
        if channel:
            await channel.close()

    async def _prepare_for(self, request: Json) -> None:
        if "run" not in request:
            await self.load(self._names)
        elif not self._channel:
            await self.inspect()

    async def _set_up(self, request: Json | None, what: str, seconds: float) -> Any:
        """Send a request that prepares the runner, and return the answer.

        A fault here would recur in every new runner, so it is remembered.
        """
        if request:
            self._send(request)
        reply = await self._reply(what, seconds, self.show)
        if reply.fault:
            self._cannot_load = reply.fault
            await self.close()
            raise reply.fault
        return reply.answer

    def _send(self, request: Json) -> None:
        if self._channel:
            self._channel.send(json.dumps(request))

    async def _reply(self, what: str, seconds: float, watch: Callable[[str], None] | None) -> Reply:
        printed = [""]
        # Most replies are here already, and need no clock.
        is_here = not self._replies.empty()
        reply = _read_message(self._replies.get_nowait(), printed, watch) if is_here else None
        if reply and not reply.fault:
            return reply
        limit = TimeLimit(seconds)
        while reply is None and not limit.is_over:
            began = time.monotonic()
            message = await self._next_message(min(limit.step, _TICK_SECONDS))
            if message is not None:
                reply = _read_message(message, printed, watch)
            if reply is None:
                limit.spend(min(time.monotonic() - began, 4 * _TICK_SECONDS))
        if reply is None:
            why = f"{what} took more than {seconds:g} s. Is there an endless loop?"
            reply = Reply(None, printed, FaultError(Kind.RUNAWAY, why))
        if reply.is_runaway:
            await self.close()
        return reply

    async def _next_message(self, seconds: float) -> str | None:
        """Return the runner's next message, or None if none comes within `seconds`."""
        if not self._replies.empty():
            return self._replies.get_nowait()
        try:
            async with asyncio.timeout(seconds):
                return await self._replies.get()
        except TimeoutError:
            return None


def _read_message(
    text: str, printed: list[str], watch: Callable[[str], None] | None
) -> Reply | None:
    """Add a message's output to `printed`. Return its reply, or None if it has only output."""
    try:
        message = json.loads(text)
        parts = message.get("printed", [""])
    except (ValueError, RecursionError, AttributeError):
        message = parts = None
    if parts == [""] and "answer" in message:
        return Reply(message["answer"], printed)
    if not (isinstance(parts, list) and parts and all(isinstance(part, str) for part in parts)):
        return Reply(None, printed, FaultError(Kind.RUNAWAY, CRASHED))
    printed[-1] = (printed[-1] + parts[0])[: limits.SHOWN_CHARACTERS]
    printed += parts[1 : _MOST_PARTS - len(printed)]
    if watch and any(parts):
        watch("".join(parts))
    match message:
        case {"answer": answer}:
            return Reply(answer, printed)
        case {"fault": [str(kind), str(why), int(line), str(trace), str(raised)]} if kind in list(
            Kind
        ):
            why, trace = harmless(why[:_MOST_CHARACTERS]), harmless(trace[:_MOST_CHARACTERS])
            fault = FaultError(Kind(kind), why.replace("\n", " "), line, trace, raised)
        case {"overflow": True}:
            fault = FaultError(Kind.RUNAWAY, f"Its calls went too deep. {RECURSION_ADVICE}")
        case {"printed": _} if len(message) == 1:
            return None
        case _:
            fault = FaultError(Kind.RUNAWAY, CRASHED)
    return Reply(None, printed, fault)
