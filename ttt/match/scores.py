"""The score. Each result is stored under its game's id, so no game can count twice.

A point outlasts its game, and is what remains of one that the library has let go.
"""

from typing import Any, NamedTuple

from ttt.match.fields import DamagedError, field, parse
from ttt.match.record import PLAYED, Record
from ttt.match.store import Store
from ttt.rules.marks import DRAW

# From the side of the first seat.
Score = NamedTuple("Score", [("won", int), ("lost", int), ("drawn", int)])
NO_SCORE = Score(0, 0, 0)


def point_of(record: Record) -> "dict[str, Any]":
    """Empty for a game that does not count, or not yet."""
    if not record.result or record.origin != PLAYED:
        return {}
    outcome = {DRAW: "drawn", record.you: "won"}.get(record.result, "lost")
    return {"score": record.score_name, outcome: 1}


def read_point(point: object) -> tuple[str, Score]:
    """Which score it goes to, and what it adds. Raises DamagedError."""
    counts = [field(point, outcome, 0) for outcome in ("won", "lost", "drawn")]
    return field(point, "score", ""), Score(*counts)


class Scores:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._totals: dict[str, Score] | None = None

    def total(self, name: str) -> Score:
        if self._totals is None:
            self._totals = _totals(self._store.census("point:"))
        return self._totals.get(name, NO_SCORE)

    def point(self, game_id: str) -> "dict[str, Any]":
        return self._store.read("point:" + game_id)

    def points(self) -> "dict[str, dict[str, Any]]":
        points = {game_id: self.point(game_id) for game_id in self._store.names("point:")}
        return {game_id: point for game_id, point in points.items() if point}

    def put(self, game_id: str, point: "dict[str, Any]") -> None:
        """An empty point takes the game's result out of the score."""
        self._store.write("point:" + game_id, point)
        self.recount()

    def withdraw(self, game_id: str) -> None:
        """A write, since a removal would not wait behind the game's when storage is full."""
        self._store.write_text("point:" + game_id, "{}")
        self.recount()

    def recount(self) -> None:
        self._totals = None


def _totals(census: list[tuple[str, int]]) -> dict[str, Score]:
    totals: dict[str, Score] = {}
    for text, times in census:
        try:
            name, point = read_point(parse(text))
        except DamagedError:
            continue
        before = totals.get(name, NO_SCORE)
        totals[name] = Score(*[had + times * more for had, more in zip(before, point)])
    return totals
