"""Evaluate each small board once, when the search first meets it. Side 0 is X, and 1 is O."""

from typing import TYPE_CHECKING

from ttt.engine.search.alphabeta import add_keys
from ttt.engine.search.base import TABLE_SIZE
from ttt.engine.small.masks import FULL
from ttt.engine.ultimate.shapes import CELL_FEATURES, FEATURES, WON_BOARD, Shapes
from ttt.engine.ultimate.weights import BOARDS, FREE_CHOICE, MOBILITY

if TYPE_CHECKING:
    from collections.abc import Iterator

    # A step has the cell; the move; the mover's odds and the other side's after it; its gain in
    # worth; and the board's bit if the move closes the board.
    Step = tuple[int, int, int, int, int, int]

# There are weights for a corner board, an edge board and the centre board. Each pair says which of
# those a board is, and where its cells go when it is rotated to match.
TURNS = (
    (0, "012345678"), (1, "012345678"), (0, "630741852"),
    (1, "258147036"), (2, "012345678"), (1, "630741852"),
    (0, "258147036"), (1, "876543210"), (0, "876543210"),
)  # fmt: skip
# A board's features add up to five measures for a side. ODDS are its odds of taking the board, and
# WORTH is the board's value apart from those odds. If the side is sent to the board, TEMPO is the
# worth of that turn, and GAIN and HARM are what the turn adds to its odds and to the other side's.
ODDS, WORTH, TEMPO, GAIN, HARM = MEASURES = range(5)
# A side's status has a bit for each board that it has taken, and above those for each that it
# could take with one move.
WITHIN_REACH = 9
_MOST_BOARDS = TABLE_SIZE // 3


class SmallBoard:
    """A small board holds the evaluation of one arrangement of marks in one of the nine places.

    `key` has the board's number, then O's marks and then X's, in nine bits each. Pairs are indexed
    by side.
    """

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
        # Python's cycle collector stops tracking tuples of numbers, which shortens its pauses.
        self.status, self.sent_to = tuple(status), tuple(sent_to)
        # `SmallBoards.steps` fills this in on demand, since most boards are never played in.
        self.steps: list[tuple[Step, ...]] = [(), ()]


class SmallBoards:
    """This store holds the weights, and a bounded cache of evaluated small boards."""

    def __init__(self) -> None:
        self.shapes = Shapes()
        # These are indexed by board, measure and feature.
        self.weights: list[list[list[int]]] = []
        self.keys: tuple[list[int], ...] = ([], [])
        # These are MOBILITY and FREE_CHOICE, indexed by a mask instead of by its count of bits.
        self.mobility: list[int] = []
        self.free_choice: list[int] = []
        self.known: dict[int, SmallBoard] = {}

    def prepare(self) -> "Iterator[None]":
        """Build the tables, continuing from where an abandoned request stopped."""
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
        """Work out and cache the moves of `side` in an open board, best first."""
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
    """Return a board's kind, and for each feature the rotated feature that has its weights."""
    kind, cells = TURNS[number]
    turned = [one - one % 9 + int(cells[one % 9]) for one in range(CELL_FEATURES)]
    return kind, turned + list(range(CELL_FEATURES, FEATURES))


def _total(weights: list[int], features: tuple[int, ...]) -> int:
    return sum([weights[feature] for feature in features])
