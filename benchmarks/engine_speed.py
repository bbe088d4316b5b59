"""Time each level's moves and search steps through part of a game, from a cold start.

node tests/run_python.mjs micropython|pyodide benchmarks/engine_speed.py [RULES...]
"""

import asyncio
import sys
import time

from slices import Timings, think_in_slices  # type: ignore[import-not-found]

from ttt import GameState
from ttt.engine.engine import Engine
from ttt.levels import LEVELS

MOVES = {"easy": 30, "medium": 30, "hard": 30, "expert": 5}


async def time_level(rules: str, level: str) -> None:
    engine, game, timings = Engine(time.time), GameState(rules), Timings()
    for seed in range(MOVES[level]):
        if game.winner():
            game = GameState(rules)
        game.add_move(await think_in_slices(engine.think(game, level, seed, 1), timings))
    steps, moves = sorted(timings.steps), timings.moves
    figures = [moves[0], sum(moves) / len(moves), max(moves), steps[len(steps) * 99 // 100]]
    cells = [f"{seconds * 1000:.0f}" for seconds in figures + [steps[-1]]]
    print("|", " | ".join([rules, level] + cells), "|")


async def main() -> None:
    print("| Game | Level | First move, ms | Mean | Longest | 99% of steps | Longest step |")
    print("| --- " * 7 + "|")
    for rules in sys.argv[1:] or ["classic", "ultimate", "gomoku", "19x19-6"]:
        for level in LEVELS:
            await time_level(rules, level)


asyncio.create_task(main())  # noqa: RUF006 - Node's event loop holds it
