"""Play gomoku against itself, then fit ttt/engine/grid/weights.py to all the saved games.

    python -m scripts.fit.grid --games 2000

The neurons, which score a position, are fitted to the results of quiet positions. The appeals,
which order the moves, are fitted by softmax regression to the moves that the search chose.
"""

import itertools
import math
import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax

from scripts.fit.games import (
    ROOT,
    UNSEARCHED,
    Array,
    Turn,
    collect_samples,
    finish,
    labels,
    take_turn,
)
from ttt import GameState
from ttt.engine.grid.evaluation import APPEAL_UNIT, WEIGHED, pairs_of
from ttt.engine.grid.fours import win_by_fours
from ttt.engine.grid.layout import CELL_MASK, Layout
from ttt.engine.grid.lines import DOUBLE_FOUR
from ttt.engine.grid.player import GridSearch
from ttt.engine.grid.position import position_after
from ttt.engine.grid.tree import GridTree
from ttt.engine.search.base import PROVED, UNIT

RULES = GameState("gomoku").rules
PAIRS = len(WEIGHED) * (len(WEIGHED) + 1) // 2
# The pairs of DEAD and ONE come first. They get no weight, so the board's size has no effect.
EMPTY_PAIRS = 3
NEURONS = 8
LONGEST_GAME = 80
SLIPS = 0.08
CANDIDATES = 40


class Sample(NamedTuple):
    """A sample describes one position for the fit.

    `counts` has each side's count of each pair of threats. `choices` has each side's index in CODES
    for the best cell, and then for the other candidates. `label` is the mover's expected score.
    """

    counts: Array
    choices: Array
    label: float


@cache
def layout() -> Layout:
    return Layout(RULES)


def self_play(steps: int, seed: int) -> list[Turn]:
    """Play from a few random moves near the middle, until a win is proved or LONGEST_GAME."""
    chance, tree = random.Random(seed), GridTree(proves=True)
    middle = [row * RULES.cols + col for row in range(4, 11) for col in range(4, 11)]
    turns = [(cell, UNSEARCHED, 0) for cell in chance.sample(middle, chance.randint(1, 5))]
    while len(turns) < LONGEST_GAME and abs(turns[-1][2]) < PROVED:
        search = GridSearch(layout(), tree, [turn[0] for turn in turns])
        list(search.prepare())
        turns.append(take_turn(search, steps, SLIPS, chance))
    return turns


def pair_counts() -> tuple[list[int], Array]:
    """Return the sorted codes below a double four, and each one's count of each pair of threats."""
    crossings = itertools.combinations_with_replacement(reversed(WEIGHED), 4)
    by_code = {sum(four): pairs_of(list(four)) for four in crossings if sum(four) < DOUBLE_FOUR}
    codes = sorted(by_code)
    counts = np.array([np.bincount(by_code[code], minlength=PAIRS) for code in codes], np.float32)
    counts[:, :EMPTY_PAIRS] = 0
    return codes, counts


CODES, COUNTS = pair_counts()


def samples_in(turns: list[Turn]) -> list[Sample]:
    """Return a sample for each searched position with no open three and no win by fours."""
    position, samples = finish(position_after(layout(), [])), []
    for (cell, best, _), label in zip(turns, labels(turns)):
        sides = (position.mine[0], position.theirs[0])
        is_quiet = max(map(max, sides)) < DOUBLE_FOUR
        if best != UNSEARCHED and is_quiet and not finish(win_by_fours(position)):
            ranked = [rank & CELL_MASK for rank in position.ranks(range(layout().size))]
            cells = [best, *[other for other in ranked if other != best][:CANDIDATES]]
            kinds = np.searchsorted(CODES, sides).astype(np.int16)
            samples.append(Sample(COUNTS[kinds].sum(1).ravel(), kinds[:, cells], label))
        position = position.after(cell)
    return samples


def fit(loss: Callable[[Array], tuple[float, Array]], start: Array, penalty: float) -> Array:
    """Return the weights that minimise `loss` plus `penalty` times the sum of their squares."""

    def penalised(weights: Array) -> tuple[float, Array]:
        value, gradient = loss(weights)
        return value + penalty * weights @ weights, gradient + 2 * penalty * weights

    options = {"maxiter": 1500, "maxcor": 30}
    return np.asarray(minimize(penalised, start, jac=True, method="L-BFGS-B", options=options).x)


def fit_worths(samples: list[Sample]) -> tuple[Array, Array, float]:
    """Return the weights by side, pair and neuron, the neurons' biases, and the tempo."""
    wanted = np.array([sample.label for sample in samples])
    counts = np.array([sample.counts for sample in samples])
    # The counts differ a hundredfold, which would slow the fit down unless they were scaled.
    mean, spread = counts.mean(0), counts.std(0) + 1
    rows = np.hstack([(counts - mean) / spread, np.ones((len(counts), 1))]).astype(np.float32)
    signs = np.resize(np.float32([1, -1]), NEURONS)

    def predict(weights: Array) -> tuple[Array, Array]:
        neurons = np.maximum(rows @ weights[:-1].reshape(-1, NEURONS).astype(np.float32), 0)
        return neurons, neurons @ signs + weights[-1]

    def loss(weights: Array) -> tuple[float, Array]:
        neurons, odds = predict(weights)
        value = -(wanted * log_expit(odds) + (1 - wanted) * log_expit(-odds)).sum()
        excess = (expit(odds) - wanted).astype(np.float32)
        return value, np.append(rows.T @ ((neurons > 0) * excess[:, None] * signs), excess.sum())

    start = np.random.default_rng(0).normal(0, 0.05, (rows.shape[1], NEURONS))
    weights = fit(loss, np.append(start * rows.any(0)[:, None], 0), 6)
    error = math.sqrt(np.mean((expit(predict(weights)[1]) - wanted) ** 2))
    print(f"Worths: {len(rows)} positions, with an error of {error:.3f}")
    layer = weights[:-1].reshape(-1, NEURONS) * UNIT
    by_count = (layer[:-1] / spread[:, None]).round()
    return by_count.reshape(2, -1, NEURONS), layer[-1] - mean @ by_count, weights[-1] * UNIT


def fit_appeals(samples: list[Sample]) -> Array:
    """Return each pair's appeal to its own side and to the other side."""
    # In a lost position no move is better than another.
    choices = np.array([sample.choices for sample in samples if sample.label > 0.02], int)
    mine, theirs = choices.transpose(1, 0, 2).copy()

    def log_odds(weights: Array) -> Array:
        attack, defence = weights.reshape(2, -1) @ COUNTS.T
        return log_softmax(attack[mine] + defence[theirs], axis=1)

    def loss(weights: Array) -> tuple[float, Array]:
        odds = log_odds(weights)
        excess = (np.exp(odds) - (np.arange(CANDIDATES + 1) == 0)).ravel()
        by_code = [np.bincount(side.ravel(), excess, len(CODES)) for side in (mine, theirs)]
        return -odds[:, 0].sum(), (np.array(by_code) @ COUNTS).ravel()

    weights = fit(loss, np.zeros(2 * PAIRS), 3)
    first = np.mean(log_odds(weights).argmax(axis=1) == 0)
    print(f"Appeals: {len(mine)} positions, with the best move first in {first:.1%}")
    return weights.reshape(2, -1) * APPEAL_UNIT


def source(samples: list[Sample]) -> str:
    """Fit the weights, and return the text of weights.py."""
    (mover, waiting), biases, tempo = fit_worths(samples)
    table = np.hstack([fit_appeals(samples).T, mover, waiting]).round().astype(int)
    rows = "".join(f'    "{" ".join(map(str, row))}",\n' for row in table)
    return f'''"""These are the weights for grids. scripts/fit/grid.py writes this file.

Each row of PAIRS is for one pair of threats on a cell. It starts with the pair's appeal to its own
side and to the other side. Then comes what the pair adds to each neuron if its side is to move, and
then what it adds if not. The rows are text, because text compiles faster than numbers.
"""

TEMPO = {round(tempo)}
BIASES = {tuple(biases.round().astype(int).tolist())}
PAIRS = (
{rows})
'''


def main() -> None:
    samples = collect_samples(__doc__, "gomoku", self_play, samples_in)
    (ROOT / "ttt/engine/grid/weights.py").write_text(source(samples))


if __name__ == "__main__":
    main()
