"""Solve positions of four in a row, then fit ttt/engine/gravity/weights.py to all those saved.

    python -m scripts.gravity.fit --games 50000 --solve-from 13 --epochs 0
    python -m scripts.gravity.fit --games 0

The current network, with noise, chooses a game's first moves, since they are slow to solve.
After that one move in four is random, and the others keep the game's value.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numba import njit

from scripts.gravity import model
from scripts.gravity.solver import (
    WIN,
    Array,
    GravitySolver,
    compiled,
    playable,
    safe_moves,
    threats_of,
    value,
)
from ttt.engine.gravity.bits import COLUMNS, FIRST_COLUMN, STRIDE
from ttt.engine.gravity.features import FEATURES
from ttt.engine.gravity.weights import NEURONS, ROWS

ROOT = Path(__file__).parents[2]
_SLIPS = 0.25
_LAST_TURN = 36
_GAMES_A_JOB = 100
_BATCH = 2048
_RATE, _DECAY, _WARM_UP = 0.004, 0.05, 200
# For the last part of the fit, the network is judged with its weights rounded as they are stored.
_ROUNDED_FROM = 0.6
_HELD_OUT = 50  # One sample in this many is held out, from the end of each file.


@compiled
def _play(
    weights: Array, table: Array, solve_from: int, samples: list[tuple[int, int, int]]
) -> None:
    """Play a game, and add to `samples` the position after each safe move from `solve_from` on.

    A move that leaves the opponent no safe reply gives no sample.
    """
    mine = theirs = 0
    for turn in range(_LAST_TURN):
        filled, is_xs_turn = mine | theirs, turn % 2 == 0
        moves = safe_moves(filled, threats_of(theirs, filled))
        if not moves or threats_of(mine, filled) & playable(filled):
            return
        best, chosen, slips = -np.inf, 0, np.random.random() < _SLIPS
        for col in range(COLUMNS):
            move = moves & FIRST_COLUMN << STRIDE * col
            if not move:
                continue
            crosses, noughts = (mine | move, theirs) if is_xs_turn else (theirs, mine | move)
            goes_on = safe_moves(filled | move, threats_of(mine | move, filled | move)) != 0
            if turn < solve_from:
                odds = model.score(weights, crosses, noughts) * (1 if is_xs_turn else -1)
                merit = max(-2, min(2, odds)) / 1.5
            else:
                merit = worth = WIN - value(theirs, mine | move, table)
                if goes_on:
                    samples.append((crosses, noughts, worth if is_xs_turn else WIN - worth))
            # A game that is ended at the first chance would give few samples.
            appeal = merit * (not slips) + np.random.random() + 0.99 * goes_on
            if appeal > best:
                best, chosen = appeal, move
        mine, theirs = theirs, mine | chosen


@compiled
def _games(weights: Array, table: Array, solve_from: int, seed: int) -> Array:
    np.random.seed(seed)
    samples = [(0, 0, 0)]  # Numba needs to see what a list will hold.
    for _ in range(_GAMES_A_JOB):
        _play(weights, table, solve_from, samples)
    return np.array(samples[1:])


def solved_samples(
    games: int, solve_from: int, seed: int, workers: int, solver: GravitySolver
) -> Array:
    weights, jobs = model.read_weights(ROWS), range(-(-games // _GAMES_A_JOB))
    with ThreadPoolExecutor(workers) as pool:
        parts = pool.map(
            lambda job: _games(weights, solver.table, solve_from, seed << 20 | job), jobs
        )
        return np.concatenate(list(parts))


@njit(nogil=True, fastmath=True)
def _adam(half: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    size, single = half.shape[1], np.float32
    for feature in range(FEATURES):
        own, image = gradient[feature, :size], gradient[model.MIRRORS[feature], size:]
        weights, means, squares = half[feature], mean[feature], square[feature]
        for place in range(size):
            pull = own[place] + image[place]
            means[place] += single(0.1) * (pull - means[place])
            squares[place] += single(0.005) * (pull * pull - squares[place])
            step = means[place] / (np.sqrt(squares[place]) + single(0.01))
            weights[place] -= single(rate) * (step + single(_DECAY) * weights[place])


def fitted(samples: Array, epochs: int) -> tuple[Array, Array]:
    """Fit the network to `samples`, and return its weights as digits and scales."""
    chance = np.random.default_rng(0)
    half = chance.normal(0, 0.03, (FEATURES, NEURONS // 2)).astype(np.float32)
    mean, square, scales = np.zeros_like(half), np.ones_like(half), model.scales_for(half)
    batches = max(1, len(samples) // _BATCH)
    for step in range(epochs * batches):
        done, place = step / (epochs * batches), step % batches * _BATCH
        if not place:
            samples = samples[chance.permutation(len(samples))]
        if step == int(_ROUNDED_FROM * epochs * batches):
            scales = model.scales_for(half)
        is_rounded = done > _ROUNDED_FROM
        seen = model.from_digits(model.digits_for(half, scales), scales) if is_rounded else half
        gradient = np.zeros((FEATURES, NEURONS), np.float32)
        model.add_gradient(model.whole(seen), samples[place : place + _BATCH], gradient)
        _adam(half, gradient, mean, square, _RATE * min(1, step / _WARM_UP) * (1 - done))
    return model.digits_for(half, scales), scales


def rows_of(digits: Array, scales: Array) -> tuple[str, ...]:
    texts = ["".join(np.base_repr(int(one), 32).lower() for one in row[::-1]) for row in digits]
    return tuple(f"{scale:.0f} {text}" for (scale,), text in zip(scales, texts, strict=True))


def source(rows: tuple[str, ...]) -> str:
    """Return the text of weights.py."""
    about = (
        "These are the weights for four in a row. scripts/gravity/fit.py writes this file.\n\n"
        "ROWS has a row for each feature, and network.py says how to read a row.\n"
    )
    lines = "".join(f'    "{row}",\n' for row in rows)
    return f'"""{about}"""\n\n# ruff: noqa: E501\nNEURONS = {NEURONS}\nROWS = (\n{lines})\n'


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=20_000, help="how many games to add")
    parser.add_argument("--solve-from", type=int, default=13, help="solve from this many marks on")
    parser.add_argument("--epochs", type=int, default=12, help="0 only adds the games")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--saved", type=Path, default=ROOT / "saved-games/gravity")
    args = parser.parse_args()
    args.saved.mkdir(parents=True, exist_ok=True)
    if args.games:
        seed = len(list(args.saved.glob("*.npy")))
        fresh = solved_samples(args.games, args.solve_from, seed, args.workers, GravitySolver())
        np.save(args.saved / f"{seed}.npy", fresh)
    if args.epochs:
        files = [np.load(path) for path in sorted(args.saved.glob("*.npy"))]
        parts = [np.split(file, [len(file) - len(file) // _HELD_OUT]) for file in files]
        samples, held_out = [np.concatenate(kind) for kind in zip(*parts, strict=True)]
        rows = rows_of(*fitted(samples, args.epochs))
        weights = model.read_weights(rows)
        right = model.add_gradient(weights, held_out, np.zeros_like(weights)) / len(held_out)
        print(f"{len(samples):,} positions. Of those held out, {right:.1%} get their value.")
        (ROOT / "ttt/engine/gravity/weights.py").write_text(source(rows), newline="\n")


if __name__ == "__main__":
    main()
