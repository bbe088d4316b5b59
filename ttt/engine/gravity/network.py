"""Arrange the network's weights so that a move costs four look-ups and four additions.

A *line* here is a whole column, row or diagonal. Its *code* has a digit in base 3 for each square.
A move changes the four lines through its square, and its effect on one line depends only on that
line's code. Each such *change* is therefore worked out once, and cached.
"""

from ttt.engine.gravity.bits import BOARD, STEPS, threats_of
from ttt.engine.gravity.features import (
    ALL_WINDOWS,
    BITS,
    MARKS,
    STATES,
    THREATS,
    WINDOWS,
    mirror_of,
    window_state,
)
from ttt.engine.gravity.weights import NEURONS, ROWS
from ttt.engine.search.base import TABLE_SIZE
from ttt.engine.search.neurons import scorer, vector_of, zero

# A neuron has three digits in base 32. A weight is one digit less MIDDLE, times its row's scale.
NEURON_BITS, MIDDLE = 15, 16
# A score of this much gives X odds of e to 1.
NETWORK_UNIT = 250


class Network:
    """A network holds the weights as vectors of neurons, and caches the changes of each move."""

    def __init__(self) -> None:
        self.score = scorer(NEURONS, NEURON_BITS)
        self._middles = vector_of([MIDDLE] * (NEURONS // 2), NEURON_BITS)
        self._vectors: dict[int, int] = {}
        self.lines: list[list[int]] = []  # Each line lists the bits of its squares.
        self._windows: list[list[int]] = []  # This lists the windows on each line.
        # For each bit, these have the square's four lines, and what an X there adds to the code of
        # each line.
        self.crossings: list[list[int]] = [[] for _ in range(BITS)]
        self.digits: list[list[int]] = [[] for _ in range(BITS)]
        for step in STEPS:
            self._add_lines(step)
        self._forget()

    def _forget(self) -> None:
        """Empty the caches, which would otherwise grow without limit."""
        # This is indexed by side, bit and direction, and then by the line's code before the move.
        self.changes: list[list[list[dict[int, tuple[int, int]]]]] = [
            [[{} for _ in STEPS] for _ in range(BITS)] for _ in range(2)
        ]
        self._threat_vectors: dict[int, int] = {}
        self._kept = 0

    def empty_board(self) -> int:
        return zero(NEURONS, NEURON_BITS)

    def vector(self, feature: int) -> int:
        """Return what `feature` adds to the neurons.

        The second half of the neurons has the same weights as the first, but sees the board in a
        mirror.
        """
        if feature not in self._vectors:
            halves = self._half(feature), self._half(mirror_of(feature))
            self._vectors[feature] = halves[0] + (halves[1] << NEURON_BITS * NEURONS // 2)
        return self._vectors[feature]

    def threat_vector(self, side: int, squares: int) -> int:
        key = 2 * squares + side
        if key not in self._threat_vectors:
            bits = [bit for bit in range(BITS) if squares >> bit & 1]
            vectors = [self.vector(THREATS + BITS * side + bit) for bit in bits]
            self._threat_vectors[key] = sum(vectors)
        return self._threat_vectors[key]

    def change(self, side: int, bit: int, direction: int, code: int) -> tuple[int, int]:
        """Work out and cache what a move at `bit` does to one of its lines.

        Return the vector that it adds to the neurons, and the mover's threats on that line.
        """
        line, marks, rest = self.crossings[bit][direction], [0, 0, 0], code
        for square in self.lines[line]:
            rest, digit = divmod(rest, 3)
            marks[digit] |= 1 << square
        vector = 0 if direction else self.vector(MARKS + BITS * side + bit)
        for window in self._windows[line]:
            squares = ALL_WINDOWS[window]
            if squares >> bit & 1:
                crosses, noughts = [bin(squares & own).count("1") for own in marks[1:]]
                before = window_state(crosses, noughts)
                after = window_state(crosses + 1 - side, noughts + side)
                if before >= 0:
                    vector -= self.vector(WINDOWS + STATES * window + before)
                if after >= 0:
                    vector += self.vector(WINDOWS + STATES * window + after)
        found = vector, threats_of(marks[1 + side] | 1 << bit, marks[1] | marks[2] | 1 << bit)
        self._kept += 1
        if self._kept > TABLE_SIZE:
            self._forget()
        self.changes[side][bit][direction][code] = found
        return found

    def _half(self, feature: int) -> int:
        scale, digits = ROWS[feature].split()
        return int(scale) * (int("00".join(digits), 32) - self._middles)

    def _add_lines(self, step: int) -> None:
        for start in range(BITS):
            if BOARD >> start & 1 and not (start >= step and BOARD >> start - step & 1):
                squares = [start]
                while BOARD >> squares[-1] + step & 1:
                    squares.append(squares[-1] + step)
                for place, bit in enumerate(squares):
                    self.crossings[bit].append(len(self.lines))
                    self.digits[bit].append(3**place)
                mask = sum([1 << bit for bit in squares])
                self.lines.append(squares)
                self._windows.append([n for n, one in enumerate(ALL_WINDOWS) if one & mask == one])
