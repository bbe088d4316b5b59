"""Run the engine in slices, as the page does. MicroPython collects garbage only between them."""

import asyncio
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt import Move

SLICE_SECONDS = 0.008


class Timings:
    """This holds the seconds of each search step, each whole move and each pause between slices."""

    def __init__(self) -> None:
        self.steps: list[float] = []
        self.moves: list[float] = []
        self.pauses: list[float] = []


async def think_in_slices(thinking: "Iterator[Move]", timings: Timings) -> "Move":
    """Run `thinking` to its end, record its times, and return its last move."""
    resumed = before = time.time()
    total = 0.0
    for move in thinking:  # noqa: B007 - the last is the answer
        now = time.time()
        timings.steps.append(now - before)
        total += now - before
        if now - resumed >= SLICE_SECONDS:
            resumed = await _pause(timings)
        before = time.time()
    timings.moves.append(total)
    await _pause(timings)
    return move


async def _pause(timings: Timings) -> float:
    start = time.time()
    # After sleep(0), MicroPython carries on without returning to JavaScript.
    await asyncio.sleep(0.001)
    timings.pauses.append(time.time() - start)
    return time.time()
