"""Start a runner in a child process, and carry the referee's requests and its replies."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any

import ttt

_START = (
    "import sys; sys.path.insert(0, sys.argv.pop());"
    " from ttt.classroom.commands.child import main; main()"
)
_LONGEST_REPLY = 2_000_000
# Waking for each of a thousand replies costs more than the replies do, so they are left to gather.
_IMMEDIATE_REPLIES, _GATHERING_SECONDS = 30, 0.004


class _Replies(asyncio.SubprocessProtocol):
    def __init__(self, on_reply: Callable[[str], None]) -> None:
        self.ended = asyncio.Event()
        self._on_reply, self._rest = on_reply, b""
        self.since_request = 0

    def connection_made(self, transport: Any) -> None:
        self._pipe: asyncio.ReadTransport = transport.get_pipe_transport(1)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            self._on_reply(line.decode(errors="replace"))
        if len(self._rest) > _LONGEST_REPLY:
            self._rest = b""
            self._on_reply("")
        self.since_request += len(lines)
        if lines and self.since_request > _IMMEDIATE_REPLIES:
            self._pipe.pause_reading()
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._pipe.resume_reading)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._on_reply("")

    def process_exited(self) -> None:
        self.ended.set()


class ProcessChannel:
    def __init__(
        self,
        transport: asyncio.SubprocessTransport,
        replies: _Replies,
        folder: TemporaryDirectory[str],
    ) -> None:
        self._transport, self._replies, self._folder = transport, replies, folder

    def send(self, request: str) -> None:
        pipe, self._replies.since_request = self._transport.get_pipe_transport(0), 0
        if pipe and not pipe.is_closing():
            pipe.write(request.encode() + b"\n")  # type: ignore[attr-defined]

    async def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._transport.kill()
            else:
                os.killpg(self._transport.get_pid(), signal.SIGKILL)  # Its children end too.
        try:
            await self._replies.ended.wait()
        finally:
            self._transport.close()
            self._folder.cleanup()


async def start_process(on_reply: Callable[[str], None]) -> ProcessChannel:
    folder = TemporaryDirectory(ignore_cleanup_errors=True)  # A program writes its files here.
    transport, replies = await asyncio.get_running_loop().subprocess_exec(
        lambda: _Replies(on_reply),
        # With -P, a classmate's random.py in this folder does not stand in for Python's own.
        *(sys.executable, "-P", "-c", _START, str(Path(ttt.__file__).parent.parent)),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": folder.name},
        start_new_session=True,  # Ctrl-C is for the referee.
    )
    return ProcessChannel(transport, replies, folder)
