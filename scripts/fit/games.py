"""Play and save the engine's games against itself, from which its weights are fitted."""

import argparse
import itertools
import json
import random
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from scipy.special import expit

from ttt.engine.search.base import UNIT
from ttt.engine.search.root import Root

if TYPE_CHECKING:
    from ttt.engine.search.base import Search

ROOT = Path(__file__).parents[2]
LOOK_AHEAD = 0.6  # This is the λ of TD(λ): the weight of later turns in a position's label.
# This stands for the search's choice where a move was made at random, with no search.
UNSEARCHED = -1

Array = Any  # This means a NumPy array.
# A turn has the cell played, the cell that the search chose, and the search's score.
Turn = tuple[int, int, int]
_Result = TypeVar("_Result")


def finish(work: Generator[None, None, _Result]) -> _Result:
    """Run a generator to its end, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def take_turn(search: "Search", steps: int, slips: float, chance: random.Random) -> Turn:
    """Search for `steps`, and return the turn.

    With probability `slips`, the move is a random one of the first eight options. A search meets
    poor positions too, so the games must contain some.
    """
    root = Root(search, {cell: 0 for cell, _ in search.options})
    list(itertools.islice(root.score_best_move(), steps))
    best = root.best()
    cell = chance.choice(search.options[:8])[0] if chance.random() < slips else best
    return cell, best, root.proved.get(best, root.score)


def labels(turns: list[Turn]) -> list[float]:
    """Return the mover's expected score at each turn."""
    found: list[float] = []
    for cell, best, score in reversed(turns):
        own = float(expit(score / UNIT))
        later = 1 - found[-1] if found and cell == best else own
        found.append(own + LOOK_AHEAD * (later - own))
    return found[::-1]


def collect_samples(
    description: str,
    rules: str,
    self_play: Callable[[int, int], list[Turn]],
    samples_in: Callable[[list[Turn]], list[_Result]],
) -> list[_Result]:
    """Play the games that the command line asks for, and return the samples of all saved games."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=2000, help="how many games to add")
    parser.add_argument("--steps", type=int, default=200, help="the search steps for each move")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--saved", type=Path, default=ROOT / f"saved-games/{rules}.txt")
    args = parser.parse_args()
    args.saved.parent.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(args.workers) as pool, args.saved.open("a") as file:
        first = len(args.saved.read_text().splitlines())
        for turns in pool.map(partial(self_play, args.steps), range(first, first + args.games)):
            print(json.dumps(turns), file=file, flush=True)
        games = map(json.loads, args.saved.read_text().splitlines())
        return [sample for game in pool.map(samples_in, games, chunksize=50) for sample in game]
