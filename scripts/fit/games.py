"""The engine's games against itself, from which its weights are fitted."""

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
LOOK_AHEAD = 0.6  # The λ of TD(λ): how much a position's label trusts what came after it.
# The choice of the search, where a move was made at random and without one.
UNSEARCHED = -1

Array = Any  # NumPy's.
# The cell played, the cell that the search chose, and its score.
Turn = tuple[int, int, int]
_Result = TypeVar("_Result")


def finish(work: Generator[None, None, _Result]) -> _Result:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def take_turn(search: "Search", steps: int, slips: float, chance: random.Random) -> Turn:
    """A search meets poor positions too, so the games must have some: hence `slips`."""
    root = Root(search, {cell: 0 for cell, _ in search.options})
    list(itertools.islice(root.weigh(), steps))
    best = root.best()
    cell = chance.choice(search.options[:8])[0] if chance.random() < slips else best
    return cell, best, root.proved.get(best, root.score)


def labels(turns: list[Turn]) -> list[float]:
    """The mover's expected score at each turn."""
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
    """Adds the games that the command line asks for, and gives the samples of all those saved."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=2000, help="to add to those saved")
    parser.add_argument("--steps", type=int, default=200, help="of search for each move")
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
