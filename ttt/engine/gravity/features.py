"""Number the features, which are the network's inputs. A position has a feature or lacks it.

A *window* is four squares in a row. Side 0 is X and side 1 is O, whoever is to move.

    TURNS + the count of marks
    MARKS + BITS * side + bit        for each mark
    THREATS + BITS * side + bit      for each free square that would complete a line
    WINDOWS + STATES * window + state, for each window that `window_state` gives a state
"""

from ttt.engine.gravity.bits import BOARD, COLUMNS, SQUARES, STEPS, STRIDE, mirrored

BITS = COLUMNS * STRIDE
STATES = 5
# This has each window as a bitboard.
ALL_WINDOWS = [
    window
    for step in STEPS
    for window in [(1 | 1 << step) * (1 | 1 << 2 * step) << bit for bit in range(BITS)]
    if window & BOARD == window
]
TURNS = 0
MARKS = TURNS + SQUARES + 1
THREATS = MARKS + 2 * BITS
WINDOWS = THREATS + 2 * BITS
FEATURES = WINDOWS + STATES * len(ALL_WINDOWS)


def window_state(crosses: int, noughts: int) -> int:
    """Return a window's state, given how many marks of each side it holds.

    The state is 0 if the window is empty, 1 or 2 for that many of X's marks, and 3 or 4 for one or
    two of O's. It is -1 for a window that both sides are in, and for three marks, which count as a
    threat instead.
    """
    if (crosses and noughts) or crosses + noughts > 2:
        return -1
    return 2 + noughts if noughts else crosses


def mirror_of(feature: int) -> int:
    """Return the same feature with left and right swapped."""
    if feature < MARKS:
        return feature
    if feature < WINDOWS:
        col = (feature - MARKS) % BITS // STRIDE
        return feature + STRIDE * (COLUMNS - 1 - 2 * col)
    window, state = divmod(feature - WINDOWS, STATES)
    return WINDOWS + STATES * ALL_WINDOWS.index(mirrored(ALL_WINDOWS[window])) + state
