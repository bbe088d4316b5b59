"""Convert boards to a course's own format, either as Python values or as printed lines.

The grader holds a board as its "cells", which are nine characters in row order, such as
"X O  X   ". A square is an index into the cells.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from ttt.rules.marks import EMPTY, O, X

SHAPES = ("rows", "strings", "list", "string", "dict")
EMPTY_BOARD = EMPTY * 9
_CELLS = (X, O, EMPTY)
_UNUSED = "#"  # This fills the items of a list that are not squares.


@dataclass(frozen=True)
class BoardFormat:
    """A board format says which Python values a course uses for a board.

    `keys` has each square's index in a list, or its key in a dict. `blanks` has the value that each
    square holds while it is empty.

    >>> BoardFormat("strings", blanks=(".",) * 9).build("X   O    ")
    ['X..', '.O.', '...']
    """

    shape: str = "rows"
    keys: tuple[Any, ...] = tuple(range(9))
    blanks: tuple[Any, ...] = (EMPTY,) * 9
    x: Any = X
    o: Any = O

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "BoardFormat":
        return cls(**{name: as_tuples(value) for name, value in fields.items()})

    @cached_property
    def places(self) -> tuple[Any, ...]:
        """Return each square as the course writes it in a move: a pair, an index or a key."""
        has_rows = self.shape in ("rows", "strings")
        return tuple(divmod(square, 3) for square in range(9)) if has_rows else self.keys

    @cached_property
    def _choices(self) -> list[tuple[Any, ...]]:
        """Return the values that each square may hold, in the order of `_CELLS`."""
        return [(self.x, self.o, blank) for blank in self.blanks]

    @property
    def places_outside(self) -> list[Any]:
        """Return some moves that are just off the board."""
        if isinstance(self.places[0], tuple):
            low, high = min(self.places)[0], max(self.places)[0]
            return [(high + 1, low), (low, high + 1), (low - 1, low), (low, low - 1)]
        if all(isinstance(place, int) for place in self.places):
            return [max(self.places) + 1, min(self.places) - 1]
        return ["nowhere"]

    def mark(self, mark: str) -> Any:
        return self.x if mark == X else self.o

    def build(self, cells: str) -> Any:
        items = [
            self.x if cell == X else self.o if cell == O else blank
            for cell, blank in zip(cells, self.blanks)
        ]
        if self.shape == "rows":
            return [items[:3], items[3:6], items[6:]]
        if self.shape == "strings":
            return ["".join(items[at : at + 3]) for at in (0, 3, 6)]
        by_key = dict(zip(self.keys, items))
        if self.shape == "dict":
            return by_key
        flat = [by_key.get(index, _UNUSED) for index in range(max(self.keys) + 1)]
        return flat if self.shape == "list" else "".join(flat)

    def read(self, board: Any) -> str | None:
        """Return the cells of `board`, or None if it is not a board in this format."""
        try:
            if self.shape in ("rows", "strings"):
                # `[[" "] * 3] * 3` is one row three times over, so a mark would land in each.
                is_shared = self.shape == "rows" and len(set(map(id, board))) < 3
                if is_shared or list(map(len, board)) != [3, 3, 3]:
                    return None
                items = list(chain(*board))
            else:
                items = [board[key] for key in self.keys]
            return "".join([_CELLS[at] for at in map(tuple.index, self._choices, items)])
        except (TypeError, ValueError, LookupError):
            return None


@dataclass(frozen=True)
class BoardDrawing:
    """A board drawing holds the characters with which a course prints a board."""

    blank: str = EMPTY
    x: str = X
    o: str = O
    between_cells: str = ""
    between_rows: str = ""

    def lines(self, cells: str) -> list[str]:
        """Draw `cells` as lines. In `blank`, `{square}` stands for a number from 1 to 9."""
        return list(_drawn(self, cells))


@lru_cache(maxsize=2**13)  # There is room for every position.
def _drawn(drawing: BoardDrawing, cells: str) -> tuple[str, ...]:
    marks = {X: drawing.x, O: drawing.o}
    shown = [
        marks.get(cell) or drawing.blank.replace("{square}", str(number))
        for number, cell in enumerate(cells, 1)
    ]
    rows = [drawing.between_cells.join(shown[at : at + 3]) for at in (0, 3, 6)]
    lines = f"\n{drawing.between_rows}\n".join(rows).split("\n")
    return tuple(line.rstrip() for line in lines if line.strip())


def as_tuples(value: Any) -> Any:
    """Turn lists into tuples at every depth, since the lists of JSON and TOML cannot be keys."""
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def with_mark(cells: str, square: int) -> str:
    """Return the cells after the player to move has taken `square`."""
    return cells[:square] + mover(cells) + cells[square + 1 :]


def mover(cells: str) -> str:
    """Return the mark of the player to move."""
    return X if cells.count(EMPTY) % 2 else O
