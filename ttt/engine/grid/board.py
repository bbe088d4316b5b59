"""A grid as the patterns of its lines, so that a move costs four look-ups on any size of board."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ttt.engine.grid.layout import Layout
    from ttt.engine.grid.lines import Pattern, Patterns

    # The cells that win at once; and each cell that makes a four, with the cells that then win.
    Threats = tuple[list[int], dict[int, list[int]]]

# A rank is a cell's appeal, shifted by APPEAL_SHIFT, and then its tag.
APPEAL_SHIFT = 15
CELL_MASK = 511


class Board:
    """Sides are 0 for X and 1 for O."""

    def __init__(self, layout: "Layout", patterns: "Patterns") -> None:
        self.layout = layout
        self.played: list[int] = []
        # 0 for an empty cell, and otherwise the side plus one.
        self.marks = bytearray(layout.size)
        self.worth = [0, 0]
        self._patterns = patterns
        self._keys: list[int] = []
        self._lines: list[Pattern] = []
        self._sharp: set[int] = set()

    def load(self, played: list[int]) -> "Iterator[None]":
        """Set up the position after `played`, without working out the patterns on the way."""
        self.played = list(played)
        for turn, cell in enumerate(played):
            self.marks[cell] = turn % 2 + 1
        for line, cells in enumerate(self.layout.lines):
            key = 1
            for cell in reversed(cells):
                key = key * 3 + self.marks[cell]
            pattern = self._patterns.of(key)
            self._keys.append(key)
            self._lines.append(pattern)
            self.worth = [self.worth[0] + pattern.worth[0], self.worth[1] + pattern.worth[1]]
            if pattern.sharp:
                self._sharp.add(line)
            yield None

    def place(self, cell: int) -> None:
        """Make the next move."""
        mark = self.marks[cell] = (len(self.played) & 1) + 1
        self.played.append(cell)
        self._change(cell, mark)

    def lift(self) -> None:
        """Take back the latest move."""
        cell = self.played.pop()
        self._change(cell, -self.marks[cell])
        self.marks[cell] = 0

    def threats(self) -> "tuple[Threats, Threats]":
        """Those of the side to move, and those of the other."""
        threats: tuple[Threats, Threats] = (([], {}), ([], {}))
        for line in self._sharp:
            cells = self.layout.lines[line]
            for side in (0, 1):
                for gap in self._lines[line].gaps[side]:
                    wins, fours = threats[side]
                    first, last = cells[gap[0]], cells[gap[-1]]
                    if first == last:
                        if first not in wins:
                            wins.append(first)
                    elif last not in fours.setdefault(first, []):
                        fours[first].append(last)
                        fours.setdefault(last, []).append(first)
        return (threats[1], threats[0]) if len(self.played) & 1 else threats

    def ranks(self, cells: "Iterable[int]") -> list[int]:
        """The ranks of the empty ones among `cells`, highest first, for the side to move."""
        side, marks, lines, ranks = len(self.played) & 1, self.marks, self._lines, []
        crossings, tags = self.layout.crossings, self.layout.tags
        for cell in cells:
            if not marks[cell]:
                appeal = 0
                for line, place, _ in crossings[cell]:
                    appeal += lines[line].appeal[side][place]
                ranks.append(appeal << APPEAL_SHIFT | tags[cell])
        ranks.sort(reverse=True)
        return ranks

    def _change(self, cell: int, digit: int) -> None:
        keys, lines, known = self._keys, self._lines, self._patterns.known
        x_worth, o_worth = self.worth
        for line, _, power in self.layout.crossings[cell]:
            old = lines[line]
            key = keys[line] = keys[line] + digit * power
            new = lines[line] = known.get(key) or self._patterns.of(key)
            x_worth += new.worth[0] - old.worth[0]
            o_worth += new.worth[1] - old.worth[1]
            if new.sharp:
                self._sharp.add(line)
            elif old.sharp:
                self._sharp.remove(line)
        self.worth[0], self.worth[1] = x_worth, o_worth
