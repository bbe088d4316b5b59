"""Sets a position on a grid up for searching, and says how each level plays it."""

from typing import TYPE_CHECKING

from ttt.engine.grid.board import APPEAL_SHIFT, CELL_MASK, Board
from ttt.engine.grid.fours import FourHunter, defences
from ttt.engine.grid.layout import Layout
from ttt.engine.grid.lines import Patterns
from ttt.engine.grid.tree import POOL_SIZE, Tree
from ttt.engine.search.base import DEEPEST, WON, Effort
from ttt.engine.search.player import SearchPlayer

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Scoring
    from ttt.rules.position import Rules

# Each hunt for continuous fours: its own moves, its steps, and whether it is focused.
_HUNTS = ((3, 200, True), (5, 400, True), (8, 1000, True), (16, 1000, True), (9, 4000, False))
_CHILD_SEES_WIN = 80
_CHILD_SEES_THREAT = 60
_CHILD_LOOKS_AROUND = 50
_CELLS_PER_STEP = 24


class GridSearch:
    """A Search of a grid."""

    unit = 150

    def __init__(self, layout: Layout, patterns: Patterns, played: list[int]) -> None:
        self.guesses = 0
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self.others_score: int | None = None
        self._board = Board(layout, patterns)
        self._played = played
        self._pool: list[int] = []

    def prepare(self) -> "Iterator[None]":
        board = self._board
        yield from board.layout.prepare()
        yield from board.load(self._played)
        self._tree = Tree(board)
        self._threats = board.threats()
        free = [cell for cell in range(board.layout.size) if not board.marks[cell]]
        for start in range(0, len(free), _CELLS_PER_STEP):
            yield None
            ranks = board.ranks(self._pool + free[start : start + _CELLS_PER_STEP])
            self._pool = [rank & CELL_MASK for rank in ranks[:POOL_SIZE]]
        yield None
        self._choose_options()
        chosen = {cell for cell, _ in self.options}
        self.others = [cell for cell in free if cell not in chosen]

    def impulse(self, dice: "Dice") -> int:
        """Often plays beside its own last mark without a look at the rest of the board."""
        (wins, _), (their_wins, _) = self._threats
        if wins and dice.chance(_CHILD_SEES_WIN):
            return dice.pick(wins)
        if their_wins and dice.chance(_CHILD_SEES_THREAT):
            return dice.pick(their_wins)
        cells = self._pool
        if len(self._played) > 1 and not dice.chance(_CHILD_LOOKS_AROUND):
            ranks = self._board.ranks(self._board.layout.around(self._played[-2]))
            cells = [rank & CELL_MASK for rank in ranks] or cells
        return dice.pick(cells[:6])

    def shortcut(self) -> "Generator[None, None, tuple[int, int] | None]":
        for moves, steps, focused in _HUNTS:
            win = yield from FourHunter(self._board, steps, focused).hunt(self._threats, moves)
            if win:
                return win[0], WON - win[1]
        return None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        while len(self._board.played) > len(self._played):
            self._board.lift()
            yield None
        pool = (self._pool, len(self._played))
        score = yield from self._tree.after(cell, depth - 1, alpha, beta, pool)
        self.guesses = self._tree.guesses
        return score

    def _choose_options(self) -> None:
        """Wins; or else blocks; or else answers to an open three; or else the appealing cells."""
        (wins, fours), (their_wins, their_fours) = self._threats
        if wins:
            self.options = [(cell, WON - 1) for cell in wins]
        elif their_wins:
            self.options = [(cell, 2 - WON if len(their_wins) > 1 else 0) for cell in their_wins]
            self.others_score = 2 - WON
        else:
            cells, stops = set(self._pool), defences(their_fours)
            if stops is not None:
                cells = stops | set(fours) or {self._pool[0]}
                self.others_score = 4 - WON
            for rank in self._board.ranks(cells):
                cell = rank & CELL_MASK
                doubles = len(fours.get(cell, ())) > 1
                self.options.append((cell, WON - 3 if doubles else rank >> APPEAL_SHIFT))


def make_player(rules: "Rules") -> SearchPlayer:
    layout, patterns = Layout(rules), Patterns(rules.run)
    efforts = {
        "medium": Effort(0, 0, 40),
        "hard": Effort(2, 600, 25),
        # On the smallest boards, perfect play takes too few steps to depend on the clock.
        "expert": Effort(DEEPEST, 400 if layout.size <= 16 else 0, 2),
    }
    return SearchPlayer(rules.cols, lambda played: GridSearch(layout, patterns, played), efforts)
