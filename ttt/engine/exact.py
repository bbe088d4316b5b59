"""Rank the moves of a solved game, in which every move has a verdict."""

from typing import TYPE_CHECKING

from ttt.engine.verdict import MOST_LINES, SCORES, Line, Survey, merit

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ttt.engine.request import Request
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move


class ExactPlayer:
    """An exact player needs only `assess` to rank moves and to continue lines of play."""

    def assess(self, request: "Request") -> "Iterator[Assessment | None]":
        """Yield at each step, and finally yield an Assessment with a verdict on every move."""
        raise NotImplementedError

    def rank(self, request: "Request") -> "Generator[None, None, Survey]":
        known = None
        for known in self.assess(request):  # noqa: B007 - the loop's last value is the result
            yield None
        assert known
        best, verdicts, _ = known
        ranked = sorted(
            [(merit(verdicts[one]), one == best, -one.row, -one.col, one) for one in verdicts]
        )
        moves = [ranked.pop()[-1] for _ in ranked[:MOST_LINES]]
        return Survey(known, [Line([one], SCORES[verdicts[one].outcome]) for one in moves])

    def expect(
        self, request: "Request", outcome: str | None
    ) -> "Generator[None, None, Move | None]":
        return (yield from self.rank(request)).assessment.best
