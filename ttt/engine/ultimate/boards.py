"""Small boards as the search meets them, each judged once. Sides are 0 for X and 1 for O."""

from typing import TYPE_CHECKING

from ttt.engine.search.base import TABLE_SIZE
from ttt.engine.search.keys import add_keys
from ttt.engine.small.masks import FULL
from ttt.engine.ultimate.shapes import CELL_FEATURES, FEATURES, WON_BOARD, Shapes
from ttt.engine.ultimate.weights import BOARDS, FREE_CHOICE, MOBILITY

if TYPE_CHECKING:
    from collections.abc import Iterator

    # The cell; the move; the mover's odds and the other's after it; its gain in worth; and the
    # board's bit if it closes.
    Step = tuple[int, int, int, int, int, int]

# There are weights for a corner, an edge and the centre. For each board: which of those it is,
# and where its cells go when it is turned to match.
TURNS = (
    (0, "012345678"), (1, "012345678"), (0, "630741852"),
    (1, "258147036"), (2, "012345678"), (1, "630741852"),
    (0, "258147036"), (1, "876543210"), (0, "876543210"),
)  # fmt: skip
# What the features of a board add up to: a side's odds of taking it; its worth beside those; and,
# if that side is sent to it, the worth of that turn and what it adds to its odds and the other's.
ODDS, WORTH, TEMPO, GAIN, HARM = MEASURES = range(5)
# A side's status has a bit for each board that it has taken, and above those for each that it
# could take with one move.
WITHIN_REACH = 9
_MOST_BOARDS = TABLE_SIZE // 3


class SmallBoard:
    """`key` is its number, then O's marks, then X's, in nine bits each. Pairs are by side."""

    __slots__ = ("free", "key", "odds", "sent_to", "status", "steps", "worth")

    def __init__(self, key: int, store: "SmallBoards") -> None:
        number, xs, os = key >> 18, key & FULL, key >> 9 & FULL
        views = (store.shapes.features(xs, os), store.shapes.features(os, xs))
        x, o = [[_total(row, view) for row in store.weights[number]] for view in views]
        self.key = key
        self.free = FULL ^ xs ^ os if views[0][0] < WON_BOARD else 0
        self.odds = (x[ODDS], o[ODDS])
        self.worth = (x[WORTH] - o[WORTH], o[WORTH] - x[WORTH])
        status, sent_to = [], []
        for own, view, sums in zip((xs, os), views, (x, o)):
            takers = store.shapes.finishing[own] & self.free
            status.append((1 << WITHIN_REACH if takers else view[0] == WON_BOARD) << number)
            sent_to.append((sums[TEMPO], sums[GAIN], sums[HARM], takers))
        # Tuples of numbers, since those are spared by Python's collector of cycles, and its pauses.
        self.status, self.sent_to = tuple(status), tuple(sent_to)
        # Filled in by `SmallBoards.steps`, since most boards are never played in.
        self.steps: list[tuple[Step, ...]] = [(), ()]


class SmallBoards:
    """A bounded store."""

    def __init__(self) -> None:
        self.shapes = Shapes()
        # By board, measure and feature.
        self.weights: list[list[list[int]]] = []
        self.keys: tuple[list[int], ...] = ([], [])
        # Those weights by a mask, and not by its count.
        self.mobility: list[int] = []
        self.free_choice: list[int] = []
        self.known: dict[int, SmallBoard] = {}

    def prepare(self) -> "Iterator[None]":
        """It carries on from where a dropped request left it."""
        yield from self.shapes.prepare()
        yield from add_keys(self.keys, 81)
        if not self.mobility:
            self.free_choice = [FREE_CHOICE[len(cells)] for cells in self.shapes.cells]
            self.mobility = [MOBILITY[len(cells)] for cells in self.shapes.cells]
        while len(self.weights) < len(TURNS):
            kind, order = turned_features(len(self.weights))
            rows = [[int(word) for word in row.split()] for row in BOARDS[kind]]
            self.weights.append([[row[feature] for feature in order] for row in rows])
            yield None

    def of(self, key: int) -> SmallBoard:
        board = self.known.get(key)
        if not board:
            if len(self.known) >= _MOST_BOARDS:
                self.known.clear()
            board = self.known[key] = SmallBoard(key, self)
        return board

    def steps(self, board: SmallBoard, side: int) -> "tuple[Step, ...]":
        """The moves of `side` in an open board, best first."""
        features, number = self.shapes.features, board.key >> 18
        mine, theirs = board.key >> 9 * side & FULL, board.key >> 9 - 9 * side & FULL
        ranked, odds, worth = [], self.weights[number][ODDS], self.weights[number][WORTH]
        for cell in self.shapes.cells[board.free]:
            own, others = features(mine | 1 << cell, theirs), features(theirs, mine | 1 << cell)
            good, bad = _total(odds, own), _total(odds, others)
            gain = _total(worth, own) - _total(worth, others) - board.worth[side]
            step = (cell, 9 * number + cell, good, bad, gain, (own[0] >= WON_BOARD) << number)
            ranked.append((bad - good - gain // 4, step))
        steps = board.steps[side] = tuple([step for _, step in sorted(ranked)])
        return steps


def turned_features(number: int) -> tuple[int, list[int]]:
    """The kind of a board, and for each of its features the one that has its weights."""
    kind, cells = TURNS[number]
    turned = [one - one % 9 + int(cells[one % 9]) for one in range(CELL_FEATURES)]
    return kind, turned + list(range(CELL_FEATURES, FEATURES))


def _total(weights: list[int], features: tuple[int, ...]) -> int:
    return sum([weights[feature] for feature in features])
