"""Keep X's score at each position of a game, and correct it with hindsight."""

from typing import TYPE_CHECKING

from ttt.coach.analysis import proved_outcome
from ttt.coach.evaluation import RESULTS, seen_by
from ttt.engine.verdict import SCORES, WIN
from ttt.rules.marks import other, player_of

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState


class Scoresheet:
    """A scoresheet holds the scores. A position's index is the number of moves that led to it."""

    def __init__(self, game: "GameState") -> None:
        self.moves = list(game.moves)
        self.scores: dict[int, float] = {}
        self.proved: set[int] = set()
        self.best: dict[int, Move] = {}
        self.wins_in_hand: dict[int, Move] = {}
        # Each has a score, and whether it is proved.
        self._at_sight: dict[int, tuple[float, bool]] = {}
        result = game.winner()
        if result:
            self.note(len(self.moves), RESULTS[result], True)

    def drop(self, index: int) -> float:
        """Return what the move after `index` cost its player, or 0 until both ends are scored."""
        if index not in self.scores or index + 1 not in self.scores:
            return 0.0
        mover = player_of(index)
        return seen_by(mover, self.scores[index]) - seen_by(mover, self.scores[index + 1])

    def learn(self, game: "GameState", assessment: "Assessment") -> None:
        """Record the assessment of `game`, which must be one of this sheet's positions."""
        index, mover = len(game.moves), game.current_player
        self.best[index], score = assessment.best, seen_by(mover, assessment.estimate)
        if assessment.verdicts.get(assessment.best) == (WIN, 1):
            self.wins_in_hand[index] = assessment.best
        verdict = assessment.verdicts.get(self.moves[index]) if self.moves[index:] else None
        if verdict:
            self.note(index + 1, seen_by(mover, SCORES[verdict.outcome]), True)
        self.note(index, score, proved_outcome(game, assessment) is not None)

    def note(self, index: int, score: float, is_proved: bool) -> None:
        """Record X's score at a position, and update the earlier positions.

        A position is worth at least as much to its mover as the position that followed. An estimate
        never replaces a proof.
        """
        if is_proved or index not in self.proved:
            self._at_sight[index] = score, is_proved
        if is_proved and score == RESULTS[other(player_of(index))] and index < len(self.moves):
            index += 1  # No move gets out of a lost position.
            self._at_sight[index] = score, True
        while index in self._at_sight:
            (score, is_proved), mover = self._at_sight[index], player_of(index)
            later = self.scores.get(index + 1, score)
            if not is_proved and seen_by(mover, later) > seen_by(mover, score):
                score, is_proved = later, later == RESULTS[mover] and index + 1 in self.proved
            self.scores[index] = score
            if is_proved:
                self.proved.add(index)
            index -= 1
