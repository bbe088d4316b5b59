"""Decide whether a move was a mistake, by comparing it with a better move.

Unless a proof settles the comparison, the better move is searched for at least as long.
"""

from typing import TYPE_CHECKING

from ttt.coach.appraisal import appraise
from ttt.coach.evaluation import RESULTS, seen_by
from ttt.coach.reasons.common import WIN_NOW
from ttt.engine.verdict import OPPOSITES, SCORES
from ttt.levels import THINKING_SECONDS

if TYPE_CHECKING:
    from ttt.coach.appraisal import Adviser, Appraisal
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState

# The review has already seen how the game went on, which is a head start for the move played.
_PLAYED_SECONDS = THINKING_SECONDS / 2
_MOST_CANDIDATES = 3
# This is the score of a position whose every candidate is refuted. 0 would claim a proof.
_ALL_BUT_LOST = 0.02


class Mistake:
    """A Mistake compares `move` with the `better` move. It counts only if its `cost` is large.

    `before` and `after` appraise the positions around the move. A move that ends the game has no
    `after`. `instead` appraises the position after the better move. Without it, the better move
    scores higher only if there is a proof.
    """

    def __init__(
        self,
        game: "GameState",
        move: "Move",
        before: "Appraisal",
        after: "Appraisal | None",
        instead: "Appraisal | None" = None,
    ) -> None:
        self.index, self.player = len(game.moves), game.current_player
        self.move, self.better = move, before.hint.move
        self.before, self.after = before, after
        wins_next = after and after.hint.kind == WIN_NOW and after.hint.move
        # Where marks fall, a move can make the opponent's winning square playable.
        self.plays_under = game.marks_fall and wins_next == (move.row - 1, move.col)
        # `kept` is the player's score with this move, and `had` is the score with the better move.
        self.kept, self.is_proved_after = _worth(game, move, before, after)
        self.had = _worth(game, self.better, before, instead)[0] if instead else self.kept
        self.had = SCORES[before.outcome] if before.outcome else max(self.had, _ALL_BUT_LOST)
        self.is_proved_before = before.outcome is not None or self.had == 1

    @property
    def cost(self) -> float:
        return 0.0 if self.move == self.better else self.had - self.kept


async def check_move(game: "GameState", move: "Move", engine: "Adviser") -> Mistake:
    """Compare `move` with the best move that the engine can find, and return the comparison.

    If a search of the better move refutes it, try the next candidate. The engine keeps what is
    found, so hints gain from it too.
    """
    await engine.assess(game, 0)  # This stores a finding that later proofs can correct.
    after = await _study_after(game, move, engine, _PLAYED_SECONDS)
    seconds = max(THINKING_SECONDS, engine.seconds_spent(game.after(move)))
    before = await appraise(game, engine, THINKING_SECONDS)
    for _ in range(_MOST_CANDIDATES):
        better = before.hint.move
        if before.outcome or better == move:
            break
        instead = await _study_after(game, better, engine, seconds)
        before = await appraise(game, engine, THINKING_SECONDS)
        if before.hint.move == better:
            return Mistake(game, move, before, after, instead)
    return Mistake(game, move, before, after)


async def worth_of(game: "GameState", move: "Move", engine: "Adviser") -> tuple[float, bool]:
    """Return the mover's score after `move`, and whether that score is proved.

    This judges a player's try at a better move, so it searches as long as a hint does.
    """
    before = await appraise(game, engine, THINKING_SECONDS)
    return _worth(game, move, before, await _study_after(game, move, engine, THINKING_SECONDS))


async def _study_after(
    game: "GameState", move: "Move", engine: "Adviser", seconds: float
) -> "Appraisal | None":
    then = game.after(move)
    return None if then.winner() else await appraise(then, engine, seconds)


def _worth(
    game: "GameState", move: "Move", before: "Appraisal", after: "Appraisal | None"
) -> tuple[float, bool]:
    verdict = before.assessment.verdicts.get(move)
    if verdict:
        return SCORES[verdict.outcome], True
    if after is None:
        return seen_by(game.current_player, RESULTS[game.after(move).winner() or ""]), True
    if after.outcome:
        return SCORES[OPPOSITES[after.outcome]], True
    return 1 - after.assessment.estimate, False
