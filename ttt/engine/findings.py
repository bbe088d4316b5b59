"""What has been found out about the latest positions, so that all who ask get the same answer."""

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

# Enough for the review of a long game. A position of gomoku may have 200 verdicts.
MOST_FINDINGS = 64


class Findings:
    """A proof is never lost to a later search, and a guess gives way only to a longer one."""

    def __init__(self) -> None:
        # By position: how long it was searched, and what is known.
        self._found: dict[object, tuple[float, Assessment]] = {}
        self._order: list[object] = []  # MicroPython's dicts keep none.

    def recall(self, game: "GameState", seconds: float) -> Assessment | None:
        """What a search of at least `seconds` found, if there has been one."""
        searched, assessment = self._found.get(game.key(), (-1, None))
        return assessment if searched >= seconds else None

    def seconds_spent(self, game: "GameState") -> float:
        return self._found.get(game.key(), (0, None))[0]

    def add(self, game: "GameState", seconds: float, news: Assessment) -> Assessment:
        """Returns all that is now known of `game`, which is left as it was."""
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
        """Its lines are put right by what else is known, so the first starts with the hint."""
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
        """A position that is won or lost settles the move that led to it."""
        before = game.copy()
        before.undo_last()
        key = before.key()
        if key in self._found:
            seconds, known = self._found[key]
            led_here = Verdict(OPPOSITES[verdict.outcome], verdict.plies and verdict.plies + 1)
            updated = _with_verdicts(known, {game.moves.top(): led_here}, before.legal_moves())
            # If that refutes the advice, what takes its place has had no search at all.
            is_sound = updated.best == known.best or updated.estimate == 1
            self._found[key] = (seconds if is_sound else 0, updated)
            if len(before.moves) and updated.estimate in (0, 1) and updated != known:
                self._pass_back(before, updated.verdicts[updated.best])


def _with_verdicts(
    assessment: Assessment, more: "dict[Move, Verdict]", legal: "list[Move]"
) -> Assessment:
    """The best move stays, unless a proof shows a better one."""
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
