"""Add up a match's games, and decide when enough have been played."""

import math
import statistics
from dataclasses import dataclass

# With this bound, the test gives each wrong answer one time in twenty.
_DECISIVE = math.log(0.95 / 0.05)
# The spread of fewer pairs than this cannot be trusted.
_FEWEST_PAIRS = 10
# Pairs that all score alike would otherwise count as infinite evidence.
_LEAST_VARIANCE = 0.01


@dataclass(frozen=True)
class Result:
    """A result holds the first player's points and longest move in seconds, and the game."""

    points: float
    longest: float
    moves: str


# A pair is one opening played from each side. The opening's luck cancels out, so the statistics
# count pairs and not games.
Pair = tuple[Result, Result]


@dataclass(frozen=True)
class Sprt:
    """Wald's sequential probability ratio test decides if the true score is `low` or `high`."""

    low: float
    high: float

    def evidence(self, pairs: list[Pair]) -> float:
        """Return the log-likelihood ratio of `high` to `low`, assuming normal scores of pairs."""
        scores = _scores(pairs)
        if len(scores) < _FEWEST_PAIRS:
            return 0
        lead = statistics.mean(scores) - (self.low + self.high) / 2
        variance = max(statistics.variance(scores), _LEAST_VARIANCE)
        return len(scores) * (self.high - self.low) * lead / variance

    def is_decided(self, pairs: list[Pair]) -> bool:
        return abs(self.evidence(pairs)) >= _DECISIVE


def report(pairs: list[Pair], sprt: Sprt | None) -> str:
    """Describe the match in one line, with the score and its standard error."""
    results, scores = [result for pair in pairs for result in pair], _scores(pairs)
    points = [result.points for result in results]
    text = f"{len(points)} games, won {points.count(1)}, drew {points.count(0.5)}"
    text += f", lost {points.count(0)}"
    if len(scores) > 1:
        error = statistics.stdev(scores) / math.sqrt(len(scores))
        text += f"; score {statistics.mean(scores):.1%} ± {error:.1%}"
        text += f"; longest move {max(result.longest for result in results):.2f} s"
    if sprt:
        evidence = sprt.evidence(pairs)
        nearer = f"nearer {sprt.high if evidence > 0 else sprt.low:.0%}"
        text += f"; {nearer if sprt.is_decided(pairs) else 'undecided'}"
        text += f" (log-likelihood ratio {evidence:.2f} of ±{_DECISIVE:.2f})"
    return text


def _scores(pairs: list[Pair]) -> list[float]:
    return [(first.points + second.points) / 2 for first, second in pairs]
