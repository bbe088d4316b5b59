"""Limits on time that follow the device's speed, so a slow or busy one gives the same grade."""

import time

# One round of `_sample_work` takes this long on the machine for which the limits are stated.
_REFERENCE_SECONDS = 0.00015
# This spans many of the system's time slices, so other programs' share of the processor shows.
_MEASURING_SECONDS = 0.15
_MOST_SLOWNESS = 50.0
_MEASUREMENTS = 3  # For one limit, since the load may come and go.


def measure_slowness() -> float:
    """How many times slower than the reference this device runs Python just now. At least 1."""
    began, rounds = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < _MEASURING_SECONDS or not rounds:
        _sample_work(8)
        rounds += 1
    return min(max(spent / rounds / _REFERENCE_SECONDS, 1.0), _MOST_SLOWNESS)


def _sample_work(depth: int) -> int:
    """A small tree search, since that is what takes students' code longest."""
    return max([_sample_work(depth - 1) for _ in "XO"]) if depth else 0


class TimeLimit:
    """The speed is measured only once a third of the time has gone, so quick code never waits."""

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
