"""Compare the scores that `evaluate` predicts with the results of Expert's games.

python -m benchmarks.calibration RULES [--games N] [--first N] [--seconds S] [--workers N]

The last line of output is the factor by which to multiply the game's `odds_unit` to fit these games
best. Fit on one range of openings, and judge on another.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.matches.match import opening
from ttt.coach import evaluate
from ttt.coach.evaluation import RESULTS
from ttt.engine import choose_move

# Neighbouring positions are alike, so most are skipped. An odd stride samples both sides' turns.
_STRIDE = 3
_BANDS = ((0.5, 0.55), (0.55, 0.65), (0.65, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1))


class Prediction(NamedTuple):
    """A prediction holds the score that a position's leader was given, and what they scored."""

    game: int
    given: float
    scored: float


def samples_of(rules: str, seconds: float, number: int) -> list[Prediction]:
    """Play one game, and return its predictions. Proved results need no calibration."""
    game, scores = opening(rules, number), []
    while (winner := game.winner()) is None:
        if len(game.moves) % _STRIDE == number % _STRIDE:
            scores.append(evaluate(game, seconds).score)
        game.add_move(choose_move(game, "expert", number, seconds))
    return [
        Prediction(number, max(score, 1 - score), abs(RESULTS[winner] - (score < 0.5)))
        for score in scores
        if score not in RESULTS.values()
    ]


def band_row(samples: list[Prediction]) -> str:
    """Format one row of the table.

    The standard error is clustered by game, since a game's positions share its result.
    """
    given = sum(one.given for one in samples) / len(samples)
    scored = sum(one.scored for one in samples) / len(samples)
    by_game = dict.fromkeys([one.game for one in samples], 0.0)
    for one in samples:
        by_game[one.game] += one.scored - scored
    error = math.hypot(*by_game.values()) / len(samples)
    return f"{len(samples):9} {len(by_game):5} {given:6.1%} {scored:6.1%} ± {100 * error:.1f}"


def best_factor(samples: list[Prediction]) -> float:
    """Fit the factor by least squares, which a few surprises sway less than the likelihood."""

    def loss(factor: float) -> float:
        return sum(
            (1 / (1 + (1 / one.given - 1) ** (1 / factor)) - one.scored) ** 2 for one in samples
        )

    return min((step / 20 for step in range(4, 201)), key=loss)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules")
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--first", type=int, default=0, help="the number of the first opening")
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move and estimate")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.games)
    with ProcessPoolExecutor(args.workers) as pool:
        games = pool.map(partial(samples_of, args.rules, args.seconds), numbers)
        samples = [sample for game in games for sample in game]
    print("band    positions games  given scored")
    for low, high in _BANDS:
        if band := [one for one in samples if low <= one.given < high]:
            print(f"{f'{low:.0%}-{high:.0%}':8}{band_row(band)}")
    print(f"best factor {best_factor(samples):.2f}")


if __name__ == "__main__":
    main()
