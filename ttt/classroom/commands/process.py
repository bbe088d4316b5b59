"""The referee's line to a child process."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import ttt

_START = (
    "import sys; sys.path.insert(0, sys.argv.pop());"
    " from ttt.classroom.commands.child import main; main()"
)
_LONGEST_REPLY = 200_000


class _Replies(asyncio.SubprocessProtocol):
    def __init__(self, hear: Callable[[str], None]) -> None:
        self.ended = asyncio.Event()
        self._hear, self._rest = hear, b""

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            self._hear(line.decode(errors="replace"))
        if len(self._rest) > _LONGEST_REPLY:
            self._rest = b""
            self._hear("")

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._hear("")

    def process_exited(self) -> None:
        self.ended.set()


class ProcessLine:
    def __init__(self, transport: asyncio.SubprocessTransport, replies: _Replies) -> None:
        self._transport, self._replies = transport, replies

    def send(self, request: str) -> None:
        pipe = self._transport.get_pipe_transport(0)
        if pipe and not pipe.is_closing():
            pipe.write(request.encode() + b"\n")  # type: ignore[attr-defined]

    async def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._transport.kill()
            else:
                os.killpg(self._transport.get_pid(), signal.SIGKILL)  # And what it has started.
        try:
            await self._replies.ended.wait()
        finally:
            self._transport.close()


async def start_process(hear: Callable[[str], None]) -> ProcessLine:
    transport, replies = await asyncio.get_running_loop().subprocess_exec(
        lambda: _Replies(hear),
        # With -P, a classmate's random.py in this folder does not stand in for Python's own.
        *(sys.executable, "-P", "-c", _START, str(Path(ttt.__file__).parent.parent)),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONHASHSEED": "0"},  # So that a set has the same order each time.
        start_new_session=True,  # Ctrl-C is for the referee.
    )
    return ProcessLine(transport, replies)
