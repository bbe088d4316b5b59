"""Cache the assessments of recent positions, so that every feature gets the same answer."""

from typing import TYPE_CHECKING

from ttt.engine.verdict import (
    OPPOSITES,
    SCORES,
    WIN,
    Assessment,
    Line,
    Survey,
    Verdict,
    length,
    merit,
)

if TYPE_CHECKING:
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState

# This is enough for the review of a long game. A position of gomoku may have 200 verdicts.
MOST_FINDINGS = 64


class Findings:
    """The findings hold what searches have learnt about the most recent positions.

    A later search never removes a proof. An estimate is replaced only by that of a search that was
    at least as long.
    """

    def __init__(self) -> None:
        # This maps a position to the seconds for which it was searched, and to its assessment.
        self._found: dict[object, tuple[float, Assessment]] = {}
        self._order: list[object] = []  # MicroPython's dicts do not keep their order.

    def recall(self, game: "GameState", seconds: float) -> Assessment | None:
        """Return the stored assessment if it was searched for at least `seconds`, or else None."""
        searched, assessment = self._found.get(game.key(), (-1, None))
        return assessment if searched >= seconds else None

    def seconds_spent(self, game: "GameState") -> float:
        return self._found.get(game.key(), (0, None))[0]

    def add(self, game: "GameState", seconds: float, news: Assessment) -> Assessment:
        """Merge `news` into what is known of `game`, and return the result.

        `game` is left as it was.
        """
        key, known = game.key(), self.recall(game, 0)
        legal = game.legal_moves()
        if known:
            if self._found[key][0] > seconds:
                seconds, known, news = self._found[key][0], news, known
            news = _with_verdicts(news, known.verdicts, legal)
            self._order.remove(key)
        self._found[key] = (seconds, news)
        self._order.append(key)
        if len(self._order) > MOST_FINDINGS:
            del self._found[self._order.pop(0)]
        if len(game.moves) and news.estimate in (0, 1):
            self._pass_back(game, news.verdicts[news.best])
        return news

    def add_survey(self, game: "GameState", seconds: float, news: Survey) -> Survey:
        """Store a survey, and return it with its lines corrected by what else is known.

        The first line then starts with the same move as the hint.
        """
        known = self.add(game, seconds, news.assessment)
        lines = {known.best: [known.best]}
        ranked = [(True, merit(None), 0, known.best, known.estimate)]
        for place, (moves, estimate) in enumerate(news.lines):
            first, verdict = moves[0], known.verdicts.get(moves[0])
            is_outdated = verdict and first not in news.assessment.verdicts
            lines[first] = [first] if is_outdated else moves
            if first != known.best:
                ranked.append((False, merit(verdict), -place, first, min(estimate, known.estimate)))
        found = []
        for _, _, _, first, estimate in sorted(ranked, reverse=True)[: len(news.lines)]:
            verdict = known.verdicts.get(first)
            found.append(Line(lines[first], SCORES[verdict.outcome] if verdict else estimate))
        return Survey(known, found)

    def _pass_back(self, game: "GameState", verdict: Verdict) -> None:
        """Record the verdict of a won or lost position on the move that led to it."""
        before = game.copy()
        before.undo_last()
        key = before.key()
        if key in self._found:
            seconds, known = self._found[key]
            led_here = Verdict(OPPOSITES[verdict.outcome], verdict.plies and verdict.plies + 1)
            updated = _with_verdicts(known, {game.moves.top(): led_here}, before.legal_moves())
            # If that refutes the best move, its replacement has not been searched at all.
            is_sound = updated.best == known.best or updated.estimate == 1
            self._found[key] = (seconds if is_sound else 0, updated)
            if len(before.moves) and updated.estimate in (0, 1) and updated != known:
                self._pass_back(before, updated.verdicts[updated.best])


def _with_verdicts(
    assessment: Assessment, more: "dict[Move, Verdict]", legal: "list[Move]"
) -> Assessment:
    """Return `assessment` with `more` verdicts added.

    The best move stays the same, unless a proof shows a better move.
    """
    best, verdicts, estimate = assessment.best, dict(assessment.verdicts), assessment.estimate
    for move in more:
        if move not in verdicts or length(more[move]) < length(verdicts[move]):
            verdicts[move] = more[move]

    def preference(move: "Move") -> tuple[tuple[float, int], int]:
        return merit(verdicts.get(move)), -abs(move.row - best.row) - abs(move.col - best.col)

    chosen = max(legal, key=preference)
    verdict = verdicts.get(chosen)
    if verdict and (verdict.outcome == WIN or len(verdicts) == len(legal)):
        estimate = SCORES[verdict.outcome]
    return Assessment(chosen, verdicts, estimate)
