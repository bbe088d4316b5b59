"""Represent a position on a grid by the threats that each side would make on each cell."""

from typing import TYPE_CHECKING

from ttt.engine.grid.lines import FOUR

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable

    from ttt.engine.grid.layout import Layout

    # One side's threats are each cell's code, the cells that make a four or better, and the worth
    # of all the codes.
    Threats = tuple[list[int], list[int], int]


class SearchPosition:
    """A search position is immutable. `mine` are the mover's threats, and `turn` counts moves."""

    __slots__ = ("key", "layout", "lines", "mine", "theirs", "turn")

    def __init__(
        self,
        layout: "Layout",
        lines: list[int],
        key: int,
        turn: int,
        mine: "Threats",
        theirs: "Threats",
    ) -> None:
        self.layout = layout
        self.lines = lines
        self.key = key
        self.turn = turn
        self.mine = mine
        self.theirs = theirs

    def after(self, cell: int) -> "SearchPosition":
        """Return the position after a move on `cell`.

        A search spends most of its time here, so the work is inline.
        """
        layout, side, lines = self.layout, self.turn & 1, self.lines[:]
        worth_of = layout.tables.worth
        (mine, my_fours, my_worth), (theirs, their_fours, their_worth) = self.mine, self.theirs
        mine, theirs = mine[:], theirs[:]
        my_fours = [four for four in my_fours if four != cell] if my_fours else []
        my_worth -= worth_of[mine[cell]]
        their_worth -= worth_of[theirs[cell]]
        spoils_a_four = theirs[cell] >= FOUR
        mine[cell] = theirs[cell] = 0
        for number, mark, stride, effects, spot in layout.crossings[side][cell]:
            line = lines[number]
            lines[number] = line + mark
            gains, losses, _ = effects.get(line) or layout.lines.work_out(line, spot)
            for away, change in gains:
                near = cell + away * stride
                old = mine[near]
                new = mine[near] = old + change
                my_worth += worth_of[new] - worth_of[old]
                if new >= FOUR > old:
                    my_fours.append(near)
            for away, change in losses:
                near = cell + away * stride
                old = theirs[near]
                new = theirs[near] = old + change
                their_worth += worth_of[new] - worth_of[old]
        if spoils_a_four:
            their_fours = [four for four in their_fours if theirs[four] >= FOUR]
        return SearchPosition(
            layout,
            lines,
            self.key + layout.keys[side][cell],
            self.turn + 1,
            (theirs, their_fours, their_worth),
            (mine, my_fours, my_worth),
        )

    def passed(self) -> "SearchPosition":
        """Return the position after a null move (a pass), which shows the other side's threats."""
        return SearchPosition(
            self.layout, self.lines, self.key + 1, self.turn + 1, self.theirs, self.mine
        )

    def ranks(self, cells: "Iterable[int]") -> list[int]:
        """Return each cell's appeal and tag as one number, highest first."""
        mine, theirs, layout = self.mine[0], self.theirs[0], self.layout
        attack, defence, tags = layout.tables.attack, layout.tables.defence, layout.tags
        ranked = [attack[mine[cell]] + defence[theirs[cell]] + tags[cell] for cell in cells]
        ranked.sort(reverse=True)
        return ranked

    def fives_after(self, cell: int) -> list[int]:
        """Return the further cells on which the mover could make a five, after playing `cell`."""
        fives = []
        for number, _, stride, effects, spot in self.layout.crossings[self.turn & 1][cell]:
            line = self.lines[number]
            for away in (effects.get(line) or self.layout.lines.work_out(line, spot))[2]:
                fives.append(cell + away * stride)
        return fives


def position_after(layout: "Layout", played: list[int]) -> "Generator[None, None, SearchPosition]":
    """Build a position line by line, which in a long game is quicker than move by move."""
    yield from layout.prepare()
    lines, key = [0] * len(layout.cells_of), 0
    for turn, cell in enumerate(played):
        key += layout.keys[turn & 1][cell]
        for crossing in layout.crossings[turn & 1][cell]:
            lines[crossing[0]] += crossing[1]
        if not turn % 16:
            yield None
    sides = []
    for side in (len(played) & 1, ~len(played) & 1):
        codes = [0] * layout.size
        for line, cells in zip(lines, layout.cells_of):
            for cell, threat in zip(cells, layout.lines.threats(line, side, len(cells))):
                codes[cell] += threat
            yield None
        fours = [cell for cell, code in enumerate(codes) if code >= FOUR]
        sides.append((codes, fours, sum([layout.tables.worth[code] for code in codes])))
    return SearchPosition(layout, lines, key, len(played), sides[0], sides[1])
