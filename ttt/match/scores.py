"""Keep the score.

Each result is stored as a small object, a "point", under its game's id. That way no game can count
twice. A point stays when its game is removed.
"""

import json
from typing import Any, NamedTuple

from ttt.match.fields import DamagedError, field, parse
from ttt.match.record import PLAYED, Record
from ttt.match.store import Store
from ttt.rules.marks import DRAW

# A tally counts from the side of the first seat.
Tally = NamedTuple("Tally", [("won", int), ("lost", int), ("drawn", int)])
NO_TALLY = Tally(0, 0, 0)


def point_of(record: Record) -> dict[str, Any]:
    """Return the point for a game's result, or {} if the game is unfinished or does not count."""
    if not record.result or record.origin != PLAYED or record.is_unseated:
        return {}
    outcome = {DRAW: "drawn", record.you: "won"}.get(record.result, "lost")
    return {"score": record.score_name, outcome: 1}


def read_point(point: object) -> tuple[str, Tally]:
    """Return the name of the point's score, and what it adds. Raises DamagedError."""
    counts = [field(point, outcome, 0) for outcome in ("won", "lost", "drawn")]
    return field(point, "score", ""), Tally(*counts)


class Scores:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._totals: dict[str, Tally] | None = None

    @property
    def totals(self) -> dict[str, Tally]:
        """Return the tallies by score name. They are summed once, and updated as points change."""
        if self._totals is None:
            self._totals = {}
            for text, times in self._store.count_texts("point:"):
                self._count(text, times)
        return self._totals

    def point(self, game_id: str) -> dict[str, Any]:
        return self._store.read("point:" + game_id)

    def put(self, game_id: str, point: dict[str, Any]) -> None:
        self.swap(game_id, json.dumps(point, separators=(",", ":")))

    def swap(self, game_id: str, text: str) -> str:
        """Store `text` as the game's point, or remove it for "". Return the previous text."""
        before = self._store.text("point:" + game_id)
        self._store.write_text("point:" + game_id, text)
        self._count(before, -1)
        self._count(text, 1)
        return before

    def recount(self) -> None:
        """Forget the sums, since another tab may have changed the points."""
        self._totals = None

    def _count(self, text: str, times: int) -> None:
        if self._totals is None or not text:
            return
        try:
            name, point = read_point(parse(text))
        except DamagedError:
            return
        before = self._totals.get(name, NO_TALLY)
        self._totals[name] = Tally(*[had + times * more for had, more in zip(before, point)])
