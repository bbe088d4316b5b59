"""Stretch time limits to suit the device, so that a slow or busy device gives the same grade."""

import time

# One round of `_sample_work` takes this long on the machine for which the limits are stated.
_REFERENCE_SECONDS = 0.00015
# This spans many of the system's time slices, so other programs' share of the processor shows.
_MEASURING_SECONDS = 0.15
_MOST_SLOWNESS = 50.0
_MEASUREMENTS = 3  # Each limit measures the speed several times, since the load may change.


def measure_slowness() -> float:
    """Measure how many times slower than the reference this device is, which is at least 1."""
    began, rounds = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < _MEASURING_SECONDS or not rounds:
        _sample_work(8)
        rounds += 1
    return min(max(spent / rounds / _REFERENCE_SECONDS, 1.0), _MOST_SLOWNESS)


def _sample_work(depth: int) -> int:
    """Run a small tree search, since searches take most of the time in students' code."""
    return max([_sample_work(depth - 1) for _ in "XO"]) if depth else 0


class TimeLimit:
    """A time limit counts down in seconds of the reference machine.

    It measures the device only after a third of the time, so quick code never waits for that.
    """

    def __init__(self, seconds: float) -> None:
        self.step = seconds / _MEASUREMENTS
        self._left, self._unmeasured, self._slowness = seconds, 0.0, 1.0

    @property
    def is_over(self) -> bool:
        return self._left <= 0

    def spend(self, seconds: float) -> None:
        self._unmeasured += seconds
        if self._unmeasured >= min(self.step, self._left) * self._slowness:
            self._slowness = measure_slowness()
            self._left -= self._unmeasured / self._slowness
            self._unmeasured = 0.0
