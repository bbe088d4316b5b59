"""What the marks along one row, column or diagonal are worth, worked out once for each pattern.

A window is `run` cells in a row. It is open for a side while it holds none of the other's marks.
As in gomoku, a "four" is a window that lacks one mark, whatever the length of a winning line.
"""

# By how many marks an open window lacks: its worth, and the appeal of adding to it or spoiling it.
_WORTH = (0, 60, 36, 12, 2)
_BUILDING = (0, 400, 44, 32, 8)
_SPOILING = (0, 200, 36, 20, 5)

# More than a second's search meets. MicroPython walks them all at each collection of garbage.
MOST_PATTERNS = 4000


class Pattern:
    """The marks of one line. Each attribute but `sharp` is a pair: for X, then for O.

    `appeal` has a number for each cell, 0 where a mark could never matter. `gaps` has the
    empty cells of each open window that lacks one mark or two; `sharp` says whether there are any.
    """

    def __init__(self, marks: list[int], run: int) -> None:
        worth, size = [0, 0], len(marks)
        # Each window adds its appeal at its first cell, and takes it off again after its last.
        changes = ([0] * (size + 1), [0] * (size + 1))
        gaps: tuple[list[tuple[int, ...]], ...] = ([], [])
        counts = [0, 0, 0]
        for mark in marks[: run - 1]:
            counts[mark] += 1
        for start in range(size - run + 1):
            end = start + run
            counts[marks[end - 1]] += 1
            lacking, xs, os = counts
            counts[marks[start]] -= 1
            if xs and os:
                continue
            side, building, spoiling = 1 if os else 0, 1 + xs + os, 1 + xs + os
            if lacking < min(run, len(_WORTH)):
                worth[side] += _WORTH[lacking]
                building, spoiling = _BUILDING[lacking], _SPOILING[lacking]
            else:
                worth[side] += xs + os > 0
            changes[side][start] += building
            changes[side][end] -= building
            changes[1 - side][start] += spoiling
            changes[1 - side][end] -= spoiling
            if lacking <= 2:
                gaps[side].append(tuple([at for at in range(start, end) if not marks[at]]))
        self.worth = tuple(worth)
        self.appeal = (_running_sums(changes[0]), _running_sums(changes[1]))
        self.gaps = (tuple(gaps[0]), tuple(gaps[1]))
        self.sharp = bool(gaps[0] or gaps[1])


class Patterns:
    """A bounded store. A key is a line in base 3 after a leading 1: 0 empty, 1 X, 2 O."""

    def __init__(self, run: int) -> None:
        self.known: dict[int, Pattern] = {}
        self._run = run

    def of(self, key: int) -> Pattern:
        """The pattern with this key."""
        pattern = self.known.get(key)
        if not pattern:
            if len(self.known) >= MOST_PATTERNS:
                self.known.clear()
            marks, rest = [], key
            while rest > 1:
                marks.append(rest % 3)
                rest //= 3
            pattern = self.known[key] = Pattern(marks, self._run)
        return pattern


def _running_sums(changes: list[int]) -> tuple[int, ...]:
    for index in range(1, len(changes)):
        changes[index] += changes[index - 1]
    return tuple(changes)
