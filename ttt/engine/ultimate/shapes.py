"""What the marks in one small board are worth, worked out once for each arrangement."""

from typing import TYPE_CHECKING

from ttt.engine.small.masks import CELLS, FULL, LINES, cells_in, finishing_cells, has_line

if TYPE_CHECKING:
    from collections.abc import Iterator

    # The cell, the odds of the mover and of the other side after it, and the key of the result.
    Step = tuple[int, int, int, int]

# The odds of a small board that is already won.
SURE = 256
# More than a second's search meets, and few enough for MicroPython to collect garbage quickly.
MOST_SHAPES = 2500
# In a side's status: it has won the board, or can do so with one move.
_TAKEN = 1
_WITHIN_REACH = 1 << 9

# A side's odds of winning a small board are its strength there, as a share of the sum of that,
# half the other's strength, and _DOUBT. The weights were fitted to the results of self-play.
_EMPTY_LINE = 12
_BEGUN_LINE = 30
_FINISHING_CELLS = (0, 147) + (258,) * 8
_DOUBT = 303
# The percentages of its best move's gain, and of the harm it does, credited to the side to move.
_GAIN_CREDIT = 16
_HARM_CREDIT = 52


class Shape:
    """One arrangement. Each attribute is a pair: for X, then for O."""

    def __init__(
        self, odds: tuple[int, int], steps: "list[tuple[Step, ...]]", status: list[int]
    ) -> None:
        self.odds = odds
        # Each side's moves, best first. None are left on a closed board.
        self.steps = tuple(steps)
        self.status = tuple(status)
        self.initiative = (self._initiative(0), self._initiative(1))

    def _initiative(self, side: int) -> tuple[int, int]:
        if not self.steps[side]:
            return 0, 0
        _, mine, theirs, _ = self.steps[side][0]
        gain, harm = mine - self.odds[side], self.odds[1 - side] - theirs
        return gain * _GAIN_CREDIT // 100, harm * _HARM_CREDIT // 100


class Shapes:
    """A bounded store. A key is X's marks shifted by nine bits, then O's."""

    def __init__(self) -> None:
        self.known: dict[int, Shape] = {}
        # These are indexed by one side's marks. Sets of lines are masks too.
        self.finishing: list[int] = []
        self._complete: list[bool] = []
        self._size, self._touched, self._crowded = [0], [0], [0]
        for cell in CELLS:
            lines = sum([1 << index for index in range(8) if LINES[index] >> cell & 1])
            self._crowded += [old | new & lines for old, new in zip(self._crowded, self._touched)]
            self._touched += [old | lines for old in self._touched]
            self._size += [size + 1 for size in self._size]

    def prepare(self) -> "Iterator[None]":
        """Fill in the tables that take too long for one step."""
        while len(self.finishing) <= FULL:
            marks = len(self.finishing)
            self.finishing.append(finishing_cells(marks))
            self._complete.append(has_line(marks))
            if not marks % 16:
                yield None

    def of(self, key: int) -> Shape:
        """The shape with this key."""
        shape = self.known.get(key)
        if not shape:
            if len(self.known) >= MOST_SHAPES:
                self.known.clear()
            shape = self.known[key] = self._work_out(key >> 9, key & FULL)
        return shape

    def is_won_by(self, key: int, side: int) -> bool:
        """Whether `side` has a line, without the cost of working the shape out."""
        return self._complete[key & FULL if side else key >> 9]

    def _work_out(self, xs: int, os: int) -> Shape:
        won = self._complete[xs] or self._complete[os]
        free = 0 if won else FULL ^ xs ^ os
        steps, status = [], []
        for side, mine, theirs in ((0, xs, os), (1, os, xs)):
            ranked = []
            for cell in cells_in(free):
                after = mine | 1 << cell
                good, bad = self._odds(after, theirs)
                key = theirs << 9 | after if side else after << 9 | theirs
                ranked.append((bad - good, (cell, good, bad, key)))
            steps.append(tuple([step for _, step in sorted(ranked)]))
            reach = _WITHIN_REACH if self.finishing[mine] & free else 0
            status.append(_TAKEN if self._complete[mine] else reach)
        return Shape(self._odds(xs, os), steps, status)

    def _odds(self, mine: int, theirs: int) -> tuple[int, int]:
        if self._complete[mine]:
            return SURE, 0
        if self._complete[theirs]:
            return 0, SURE
        ours, others = self._strength(mine, theirs), self._strength(theirs, mine)
        return (
            SURE * ours // (ours + others // 2 + _DOUBT),
            SURE * others // (others + ours // 2 + _DOUBT),
        )

    def _strength(self, mine: int, theirs: int) -> int:
        size, touched, blocked = self._size, self._touched[mine], self._touched[theirs]
        return (
            _EMPTY_LINE * (8 - size[touched | blocked])
            + _BEGUN_LINE * size[touched & ~self._crowded[mine] & ~blocked]
            + _FINISHING_CELLS[size[self.finishing[mine] & ~theirs]]
        )
