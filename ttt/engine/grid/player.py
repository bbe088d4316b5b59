"""Set a position on a grid up for searching, and define how each level plays it."""

import math
from typing import TYPE_CHECKING

from ttt.engine.grid.evaluation import APPEAL_SHIFT
from ttt.engine.grid.fours import MOST_FOURS, defences, fives, win_by_fours
from ttt.engine.grid.layout import CELL_MASK, Layout
from ttt.engine.grid.lines import DOUBLE_FOUR
from ttt.engine.grid.position import position_after
from ttt.engine.grid.tree import GridTree
from ttt.engine.search.alphabeta import PLY
from ttt.engine.search.base import DEEPEST, PROVED, WON, Effort
from ttt.engine.search.player import SearchPlayer

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Proving, Scoring
    from ttt.rules.position import Rules


MOST_OPTIONS = 14
# On boards this small, perfect play takes too few steps to depend on the clock.
_SOLVED_SIZE = 16
# The proof search gets twice as many steps at each depth.
_FIRST_PROOF_STEPS = 30
# At this depth there is time to try fours in every order.
_THOROUGH_DEPTH = 5
# benchmarks/calibration.py fits these. The estimates were learnt on gomoku, whose side is three
# winning lines long. With less room, or with longer lines, a lead more often ends in a draw.
_ODDS_UNIT = 950
_AMPLE_ROOM = 3
_CRAMPING = 2.25
_LONGEST_WINNABLE = 5
_ALL_BUT_DRAWN = 10
_EASY_SEES_WIN = 80
_EASY_SEES_THREAT = 60
_EASY_LOOKS_AROUND = 50
_EASY_REACH = 3


class GridSearch:
    """This is the Search of a grid."""

    def __init__(self, layout: Layout, tree: GridTree, played: list[int]) -> None:
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self.others_score: int | None = None
        self._layout = layout
        self.tree = tree
        self._played = played

    def prepare(self) -> "Iterator[None]":
        self._position = yield from position_after(self._layout, self._played)
        yield None
        free = set(range(self._layout.size)) - set(self._played)
        self._ranked = [rank & CELL_MASK for rank in self._position.ranks(free)]
        yield None
        yield from self._choose_options()
        chosen = {cell for cell, _ in self.options}
        self.others = [cell for cell in self._ranked if cell not in chosen]

    def easy_move(self, dice: "Dice") -> int:
        """Usually win or block, and otherwise often look only near the mover's previous mark."""
        wins, dangers = fives(self._position.mine), fives(self._position.theirs)
        if wins and dice.chance(_EASY_SEES_WIN):
            return dice.pick(wins)
        if dangers and dice.chance(_EASY_SEES_THREAT):
            return dice.pick(dangers)
        cells = self._ranked
        if len(self._played) > 1 and not dice.chance(_EASY_LOOKS_AROUND):
            near = self._layout.around(self._played[-2], _EASY_REACH)
            cells = [cell for cell in cells if cell in near] or cells
        return dice.pick(cells[:6])

    def prove_win(self, depth: int, floor: int) -> "Proving":
        """Look for a win, by the cheapest method first.

        If `floor` is already a win, only the search by fours looks for a quicker win.
        """
        position, tree = self._position, self.tree
        known = tree.known_win(position.key)
        if known and known[1] > floor:
            return known
        fours = min(MOST_FOURS, (WON - floor - position.turn - 4) // 2)
        win = (yield from win_by_fours(position, fours)) if fours >= 0 else None
        if not win and fours > 0 and (floor >= PROVED or depth in (_THOROUGH_DEPTH, DEEPEST)):
            win = yield from win_by_fours(position, fours, set())
        if win or not tree.proofs:
            return (win[0], win[1]) if win else None
        steps = 0 if floor >= PROVED else _FIRST_PROOF_STEPS << min(depth, 20)
        proved = yield from tree.proofs[position.turn & 1].win(position, steps)
        return proved if proved and proved[1] > floor else None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        self.tree.start = len(self._played)
        return self.tree.after(self._position, cell, (depth - 1) * PLY, alpha, beta)

    def _choose_options(self) -> "Iterator[None]":
        """Take the first that exist of: wins, blocks, answers to a VCF, and appealing cells."""
        position = self._position
        wins, dangers = fives(position.mine), fives(position.theirs)
        won, lost = WON - position.turn - 1, position.turn + 2 - WON
        if wins:
            self.options = [(cell, won) for cell in wins]
        elif dangers:
            self.options = [(cell, lost if len(dangers) > 1 else 0) for cell in dangers]
            self.others_score = lost
        else:
            cells = self._ranked[:MOST_OPTIONS]
            if not position.turn and position.layout.size > _SOLVED_SIZE:
                cells = [max(position.layout.tags) & CELL_MASK]
            forced = yield from defences(position)
            if forced:
                cells, self.others_score = list(forced[0]) or cells[:1], forced[1]
            for rank in position.ranks(cells):
                cell = rank & CELL_MASK
                doubles = position.mine[0][cell] >= DOUBLE_FOUR
                self.options.append((cell, won - 2 if doubles else rank >> APPEAL_SHIFT))


def make_player(rules: "Rules") -> SearchPlayer:
    layout = Layout(rules)
    efforts = {
        "medium": Effort(0, 0, 200),
        "hard": Effort(1, 600, 2200),
        "expert": Effort(DEEPEST, 400 if layout.size <= _SOLVED_SIZE else 0, 2),
    }
    return SearchPlayer(
        rules.cols,
        lambda tree, played: GridSearch(layout, tree, played),
        efforts,
        GridTree,
        GridTree(proves=True),
        _odds_unit(rules),
    )


def _odds_unit(rules: "Rules") -> float:
    if rules.run > _LONGEST_WINNABLE:
        return _ODDS_UNIT * _ALL_BUT_DRAWN
    room = min(_AMPLE_ROOM, min(rules.rows, rules.cols) / rules.run)
    return _ODDS_UNIT * math.pow(_AMPLE_ROOM / room, _CRAMPING)
