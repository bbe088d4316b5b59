"""Connect the referee to a runner in a worker. workshop/sandbox.js isolates that worker."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

import ttt
from ttt.classroom.limits import MEMORY_MEGABYTES
from ttt.classroom.players import PLAYER_MODULES

_RUNNER = "ttt.classroom.runner.runner"
# These are imported once for all workers. With the coach, a student has the whole public API.
_IMPORTS = (_RUNNER, "ttt.coach", "copy", "dataclasses", "functools", "math", "time")


class SandboxError(Exception):
    """This error means that no worker could be started, which is never a student's fault."""


class SandboxChannel:
    def __init__(self, kit: Any, on_reply: Callable[[str], None]) -> None:
        self._on_reply = create_proxy(on_reply)
        self._worker = host.openSandbox(kit, self._on_reply)

    def send(self, request: str) -> None:
        self._worker.send(request)

    async def close(self) -> None:
        self._worker.close()
        self._on_reply.destroy()


class Sandbox:
    """A sandbox prepares Python at once, while the student reads. That runs none of their code."""

    def __init__(self) -> None:
        self._kit = asyncio.ensure_future(_prepare())

    async def connect(self, on_reply: Callable[[str], None]) -> SandboxChannel:
        """Start a new worker, and return its channel. Raise SandboxError if Python cannot start."""
        kit = await asyncio.shield(self._kit)
        if isinstance(kit, str):
            self._kit = asyncio.ensure_future(_prepare())
            raise SandboxError(f"Python could not start for your code. Try again. ({kit})")
        return SandboxChannel(kit, on_reply)


async def _prepare() -> Any:
    """Return the kit from which workers start, or a text that says what went wrong."""
    try:
        kit = await host.prepareSandbox(_sources(), ", ".join(_IMPORTS), _RUNNER, MEMORY_MEGABYTES)
        # Any program may ask the engine about any game, and a sandbox can fetch nothing.
        # These come last, so that they do not compete with the start of the page.
        for module in PLAYER_MODULES:
            await host.fetchModule(module)
    except Exception as error:
        return str(error)
    kit.sources = _sources()
    return kit


def _sources() -> str:
    """Return every module of ours that the page has so far, as JSON from paths to texts."""
    package = Path(ttt.__file__).parent
    paths = package.rglob("*.py")
    return json.dumps(
        {str(one.relative_to(package.parent)): one.read_text("utf-8") for one in paths}
    )
