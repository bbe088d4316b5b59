"""Work that takes longer than a tap, done without holding up the page."""

import asyncio
from typing import TYPE_CHECKING, Any

from pyscript import window
from pyscript.js_modules import host

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Iterator

# With one more step on top, a slice stays well inside the 50 ms that people notice.
_SLICE_SECONDS = 0.008
# Looked up once, because a search reads the clock at every step.
_PERFORMANCE = window.performance


class UnwantedError(Exception):
    """The page has moved on, and a task may stop."""


class DownloadError(Exception):
    """Code did not arrive. The message is for the player."""


def clock() -> float:
    """Seconds since the page opened."""
    return float(_PERFORMANCE.now()) / 1000


def spawn(work: "Awaitable[None]", on_fault: "Callable[[str], None]") -> None:
    """Run `work` in the background. If it fails, `on_fault` gets a sentence for the player."""

    async def run() -> None:
        try:
            await host.nextTask()
            await work
        except UnwantedError:
            pass
        except DownloadError as error:
            on_fault(str(error))
        except Exception:
            on_fault("The game hit an error in its own code. Reload the page to go on.")
            raise

    asyncio.create_task(run())  # noqa: RUF006 - the browser's pending promise holds the task


async def last_of(steps: "Iterator[Any]", wanted: "Callable[[], bool]") -> Any:
    """Run `steps` in slices and return its last value. Raises UnwantedError unless `wanted`."""
    last, pause_at = None, clock() + _SLICE_SECONDS
    for last in steps:  # noqa: B007 - the loop's last value is the result
        if clock() >= pause_at:
            await breathe(wanted)
            pause_at = clock() + _SLICE_SECONDS
    await breathe(wanted)
    return last


async def breathe(wanted: "Callable[[], bool]") -> None:
    """Let the browser draw and take taps. Raises UnwantedError unless `wanted` afterwards."""
    await host.nextTask()
    if not wanted():
        raise UnwantedError
