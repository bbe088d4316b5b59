"""Play 200 games on one engine, and print the memory of the whole Node process as it goes.

    node tests/run_python.mjs micropython|pyodide benchmarks/engine_memory.py RULES [SECONDS]

Expert plays easy, hard and medium in turn, with SECONDS for each move of either side.
"""

import asyncio
import sys
import time

import js
from slices import Timings, think_in_slices  # type: ignore[import-not-found]

from ttt import GameState
from ttt.engine.engine import Engine
from ttt.levels import LEVELS

GAMES = 200
GAMES_PER_REPORT = 25


async def main(rules: str, seconds: str = "0.01") -> None:
    engine, longest_pause = Engine(time.time), 0.0
    for number in range(1, GAMES + 1):
        game, timings = GameState(rules), Timings()
        while game.winner() is None:
            level = "expert" if (len(game.moves) + number) % 2 else LEVELS[number % 3]
            thinking = engine.think(game, level, number, float(seconds))
            game.add_move(await think_in_slices(thinking, timings))
        longest_pause = max(timings.pauses + [longest_pause])
        if not number % GAMES_PER_REPORT:
            megabytes = js.process.memoryUsage().rss / 1e6
            print(
                f"{number} games: {megabytes:.0f} MB, longest pause {longest_pause * 1000:.0f} ms"
            )
            longest_pause = 0.0


asyncio.create_task(main(*sys.argv[1:]))  # noqa: RUF006 - Node's event loop holds it
