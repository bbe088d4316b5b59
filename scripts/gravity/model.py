"""Hold the network of ttt/engine/gravity/network.py as an array, with a row for each feature.

Its scores are log odds for X. A sample is X's marks, O's marks, and the exact value for X.
"""

import numpy as np
from numba import njit

from scripts.gravity.solver import DRAW, WIN, Array, compiled, count, threats_of
from ttt.engine.gravity import features
from ttt.engine.gravity.features import BITS, FEATURES, MARKS, STATES, THREATS, TURNS, WINDOWS
from ttt.engine.gravity.network import MIDDLE, NETWORK_UNIT

MIRRORS = np.array([features.mirror_of(feature) for feature in range(FEATURES)])
_ALL_WINDOWS = np.array(features.ALL_WINDOWS)
_window_state = compiled(features.window_state)
_quick = njit(nogil=True, fastmath=True)
# X's log odds of a win are the score minus this. Those of at least a draw are the score plus this.
_DRAW_MARGIN = 0.5
# A sample with a smaller error than this is often skipped, and weighs more when it is not.
_SLIGHT_ERROR = 0.02


@compiled
def present(crosses: int, noughts: int, found: Array) -> int:
    """Put the position's features in `found`, and return their number."""
    filled, size = crosses | noughts, 1
    found[0] = TURNS + count(filled)
    for first, squares in (
        (MARKS, crosses),
        (MARKS + BITS, noughts),
        (THREATS, threats_of(crosses, filled)),
        (THREATS + BITS, threats_of(noughts, filled)),
    ):
        while squares:
            found[size] = first + count((squares & -squares) - 1)
            squares &= squares - 1
            size += 1
    for number, window in enumerate(_ALL_WINDOWS):
        state = _window_state(count(crosses & window), count(noughts & window))
        found[size] = WINDOWS + STATES * number + state
        size += state >= 0
    return size


@_quick
def _forward(weights: Array, found: Array, neurons: Array) -> float:
    neurons[:] = 0
    for feature in found:
        row = weights[feature]
        for place in range(len(neurons)):
            neurons[place] += row[place]
    total = nothing = np.float32(0)
    for place in range(len(neurons) // 2):
        total += max(neurons[2 * place], nothing) - max(neurons[2 * place + 1], nothing)
    return float(total)


@compiled
def score(weights: Array, crosses: int, noughts: int) -> float:
    found, neurons = np.empty(FEATURES, np.int64), np.empty(weights.shape[1], np.float32)
    return _forward(weights, found[: present(crosses, noughts, found)], neurons)


@_quick
def add_gradient(weights: Array, samples: Array, gradient: Array) -> int:
    """Add the gradient of the logistic loss, and return how many samples the network has right."""
    found, neurons = np.empty(FEATURES, np.int64), np.empty(weights.shape[1], np.float32)
    right = 0
    for crosses, noughts, value in samples:
        own = found[: present(crosses, noughts, found)]
        odds = _forward(weights, own, neurons)
        right += value == int(odds > _DRAW_MARGIN) + int(odds > -_DRAW_MARGIN)
        error = 1 / (1 + np.exp(_DRAW_MARGIN - odds)) - (value == WIN)
        error += 1 / (1 + np.exp(-_DRAW_MARGIN - odds)) - (value >= DRAW)
        if abs(error) < _SLIGHT_ERROR * np.random.random():
            continue
        pull = np.float32(np.sign(error) * max(abs(error), _SLIGHT_ERROR))
        for place in range(len(neurons)):
            neurons[place] = (-pull if place & 1 else pull) if neurons[place] > 0 else np.float32(0)
        for feature in own:
            row = gradient[feature]
            for place in range(len(neurons)):
                row[place] += neurons[place]
    return right


def whole(half: Array) -> Array:
    """Return the weights of all the neurons. The second half mirrors the first half."""
    return np.hstack([half, half[MIRRORS]])


def scales_for(half: Array) -> Array:
    """Return a whole scale for each row, at which one digit covers all but its largest weights."""
    reach = np.quantile(np.abs(half), 0.985, axis=1, keepdims=True) * NETWORK_UNIT
    return np.maximum(1, np.round(reach / MIDDLE)).astype(np.float32)


def digits_for(half: Array, scales: Array) -> Array:
    return np.clip(np.round(half * (NETWORK_UNIT / scales)) + MIDDLE, 0, 2 * MIDDLE - 1)


def from_digits(digits: Array, scales: Array) -> Array:
    return (digits - MIDDLE) * (scales / NETWORK_UNIT)


def read_weights(rows: tuple[str, ...]) -> Array:
    """Decode the ROWS of weights.py into an array."""
    scales, texts = zip(*[row.split() for row in rows], strict=True)
    digits = np.array([[int(digit, 32) for digit in reversed(text)] for text in texts], np.float32)
    return whole(from_digits(digits, np.array(scales, np.float32)[:, None]))
