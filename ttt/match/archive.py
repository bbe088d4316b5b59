"""Games that have left the board: a short list to go back to, and a tally of the rest."""

from typing import NamedTuple

from ttt.match.setup import LINK, Setup
from ttt.match.timeline import Record
from ttt.rules.marks import DRAW

MAX_UNFINISHED = 8
MAX_BY_LINK = 24

# From the side of `Setup.you`.
Score = NamedTuple("Score", [("won", int), ("lost", int), ("drawn", int)])
NO_SCORE = Score(0, 0, 0)


def score_name(setup: Setup) -> str:
    """Games share a score when they share opponent and rules."""
    return f"{setup.opponent} {setup.rules}"


def with_result(score: Score, record: Record) -> Score:
    """`score`, plus the result of one more game if it has one that counts."""
    if record.result is None or not record.counts:
        return score
    if record.result == DRAW:
        return Score(score.won, score.lost, score.drawn + 1)
    if record.result == record.setup.you:
        return Score(score.won + 1, score.lost, score.drawn)
    return Score(score.won, score.lost + 1, score.drawn)


def without_result(record: Record) -> Record:
    """`record`, with any result that it has kept out of the score."""
    counts = record.counts and record.result is None
    places = (record.shown, record.played, record.sent)
    return Record(record.setup, record.moves, *places, record.result, counts, record.key)


class Archive:
    """Each game's result is in one place: in `recent`, or else in `tally`."""

    def __init__(self) -> None:
        self.recent: list[Record] = []  # Newest first.
        self.tally: dict[str, Score] = {}

    def add(self, record: Record) -> None:
        """Keep a game that can go on. A finished game by link stays too, so that its link,
        opened again, is known and not counted twice."""
        by_link = record.setup.opponent == LINK
        if record.result is not None and not by_link:
            self._count(record)
            return
        if record.result is None and record in self.recent:
            self.recent.remove(record)
        self.recent.insert(0, record)
        alike = [kept for kept in self.recent if (kept.setup.opponent == LINK) == by_link]
        if len(alike) > (MAX_BY_LINK if by_link else MAX_UNFINISHED):
            oldest = ([kept for kept in alike[1:] if kept.result is not None] or alike)[-1]
            self.recent.remove(oldest)
            self._count(oldest)

    def score(self, setup: Setup, in_hand: list[Record]) -> Score:
        """The score for `setup`, over every game here and those `in_hand`."""
        name = score_name(setup)
        score = self.tally.get(name, NO_SCORE)
        for record in self.recent + in_hand:
            if score_name(record.setup) == name:
                score = with_result(score, record)
        return score

    def forget_results(self) -> None:
        self.tally = {}
        self.recent = [without_result(record) for record in self.recent]

    def _count(self, record: Record) -> None:
        name = score_name(record.setup)
        self.tally[name] = with_result(self.tally.get(name, NO_SCORE), record)
