"""Work out the threats that a mark would make along one line, once for each pattern.

A window is `run` cells in a row with none of the other side's marks. The names are gomoku's,
whatever the run: a five is a full window, a four lacks one mark, and a three lacks two.

    O X X a b . .        . X X c . . .

For X, a makes a closed three, which lies in one window, and c an open three, which lies in three.
Each kind of threat is a digit in base 5, so the sum over a cell's four lines, its *code*, tells
all that a mark there would make. The best threat comes first: `code >= FOUR` finds any four.
"""

from typing import TYPE_CHECKING

from ttt.engine.search.base import TABLE_SIZE

if TYPE_CHECKING:
    # Each pair has a cell's distance from the move, and what is added to that cell's code.
    Changes = tuple[tuple[int, int], ...]
    # An effect is what a move does to a line. It has the mover's changes, the other side's, and the
    # distances of the cells on which the mover could then make a five.
    Effect = tuple[Changes, Changes, tuple[int, ...]]

DEAD = 0  # The cell is in no window.
ONE = 1
CLOSED_TWO, SPLIT_TWO, OPEN_TWO = 5, 5**2, 5**3
CLOSED_THREE, SPLIT_THREE, OPEN_THREE = 5**4, 5**5, 5**6
FOUR = 5**7
# Two cells would then give a five. It is the same whether they lie on one line or on two.
DOUBLE_FOUR = 2 * FOUR
FIVE = 10 * FOUR

# The row is how many marks the fullest windows would still lack, and the column counts those
# windows.
_THREATS = (
    (FIVE, FIVE, FIVE),
    (FOUR, DOUBLE_FOUR, DOUBLE_FOUR),
    (CLOSED_THREE, SPLIT_THREE, OPEN_THREE),
    (CLOSED_TWO, SPLIT_TWO, OPEN_TWO),
)
_BEGINNINGS = (ONE, CLOSED_TWO, SPLIT_TWO, OPEN_TWO)
# A line is a number in base 4: 0 for an empty cell, 1 for X and 2 for O, first cell lowest.
_LOW_BITS = int("1" * 19, 4)


class Lines:
    """This class works out what moves do to lines, and keeps the results in bounded caches.

    A side's threats depend only on its *stretch*, the part of the line between the other side's
    marks. There are few different stretches, so even a line that was never seen before costs
    little. A stretch is encoded like a line of X's marks, with one more mark to show where it ends.
    """

    def __init__(self, run: int) -> None:
        self._run = run
        self._effects: dict[tuple[int, int, int], dict[int, Effect]] = {}
        self._count = 0
        self._threats: dict[int, list[int]] = {}
        self._changes: dict[int, tuple[Changes, Changes, tuple[int, ...]]] = {}

    def effects(self, spot: tuple[int, int, int]) -> "dict[int, Effect]":
        """Return the cached effects of a mark at `spot`, keyed by the line before the move.

        `spot` is a side, a place on a line, and the line's length.
        """
        return self._effects.setdefault(spot, {})

    def work_out(self, line: int, spot: tuple[int, int, int]) -> "Effect":
        """Return the effect of a mark at `spot` on `line`, and add it to `effects(spot)`."""
        if self._count >= TABLE_SIZE:
            self._count = 0
            for known in self._effects.values():
                known.clear()
        self._count += 1
        side, place, length = spot
        marks, blocks = line >> side & _LOW_BITS, line >> 1 - side & _LOW_BITS
        gains, _, fives = self._changes_at(marks, blocks, place, length)
        _, losses, _ = self._changes_at(blocks, marks, place, length)
        effect = self._effects[spot][line] = (gains, losses, fives)
        return effect

    def threats(self, line: int, side: int, length: int) -> list[int]:
        """Return the threat that `side` would make on each cell of a line."""
        threats, stretch, end = [], 0, 1
        for place in range(length):
            mark = line >> 2 * place & 3
            if mark == 2 - side:
                threats += self._threats_in(stretch | end) + [DEAD]
                stretch, end = 0, 1
            else:
                stretch, end = stretch | end if mark else stretch, end * 4
        return threats + self._threats_in(stretch | end)

    def _changes_at(self, marks: int, blocks: int, place: int, length: int) -> "Effect":
        """Return how a mark on `place` changes the codes of the owner of `marks`.

        The result has the changes if the owner plays there, the changes if the other side does, and
        the fives that the owner's move prepares.
        """
        start, beyond = place, (blocks | 1 << 2 * length) >> 2 * place
        while start and not blocks >> 2 * start - 2 & 1:
            start -= 1
        place -= start
        end = (beyond & -beyond) << 2 * place
        stretch = marks >> 2 * start & end - 1 | end
        changes = self._changes.get(stretch * 19 + place)
        if not changes:
            if len(self._changes) >= TABLE_SIZE:
                self._changes.clear()
            mark, before = 1 << 2 * place, self._threats_in(stretch)
            grown = self._threats_in(stretch | mark)
            cut = self._threats_in(stretch & mark - 1 | mark) + [DEAD]
            cut += self._threats_in(stretch >> 2 * place + 2)
            gains, losses = _differences(before, grown, place), _differences(before, cut, place)
            fives = tuple([away for away, _ in gains if grown[place + away] == FIVE])
            changes = self._changes[stretch * 19 + place] = (gains, losses, fives)
        return changes

    def _threats_in(self, stretch: int) -> list[int]:
        threats = self._threats.get(stretch)
        if threats is None:
            if len(self._threats) >= TABLE_SIZE:
                self._threats.clear()
            threats = self._threats[stretch] = _classify(stretch, self._run)
        return threats


def _classify(stretch: int, run: int) -> list[int]:
    empty, length = [], 0
    while stretch >> 2 * length > 1:
        if not stretch >> 2 * length & 1:
            empty.append(length)
        length += 1
    fewest, windows = [run + 1] * length, [0] * length
    first = last = 0
    gaps: list[int] = []
    for start in range(length - run + 1):
        first += first < len(empty) and empty[first] < start
        while last < len(empty) and empty[last] < start + run:
            last += 1
        if empty[first:last] != gaps:  # Windows with the same gaps are one threat.
            gaps = empty[first:last]
            for place in gaps:
                if len(gaps) < fewest[place]:
                    fewest[place], windows[place] = len(gaps), 1
                elif len(gaps) == fewest[place]:
                    windows[place] += 1
    return [
        _threat(gaps - 1, count, run) if count else DEAD for gaps, count in zip(fewest, windows)
    ]


def _threat(lacking: int, windows: int, run: int) -> int:
    if lacking < len(_THREATS):
        return _THREATS[lacking][min(windows, 3) - 1]
    # A long run has more stages than gomoku has names for, so they share the lowest.
    company = run - 1 - lacking
    return _BEGINNINGS[company and 1 + (company - 1) * 3 // (run - 4)]


def _differences(before: list[int], after: list[int], place: int) -> "Changes":
    changes = [(at - place, new - before[at]) for at, new in enumerate(after)]
    return tuple([change for change in changes if change[0] and change[1]])
