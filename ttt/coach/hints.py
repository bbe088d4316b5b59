"""Turn an assessment into a hint, which gives first the idea and then the square."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import Advice, Hint
from ttt.coach.reasons.gravity import gravity_hint
from ttt.coach.reasons.grid import grid_hint
from ttt.coach.reasons.infinite import infinite_hint
from ttt.coach.reasons.misere import misere_hint
from ttt.coach.reasons.ultimate import ultimate_hint
from ttt.engine.verdict import WIN, Verdict
from ttt.rules.errors import GameOverError
from ttt.sentences import say

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState

__all__ = ["Hint", "explain"]

_FAMILIES = {
    "gravity": gravity_hint,
    "grid": grid_hint,
    "infinite": infinite_hint,
    "misere": misere_hint,
    "ultimate": ultimate_hint,
}


def explain(game: "GameState", assessment: "Assessment") -> Hint:
    """Return the hint for `game`, from the last assessment that `Engine.assess` gave for it.

    It searches nothing, so it is quick on any board. It raises GameOverError on a finished game.
    """
    if game.winner() is not None:
        raise GameOverError("The game is over.")
    return _FAMILIES.get(game.rules.family, _bare_hint)(game, assessment)


def _bare_hint(game: "GameState", assessment: "Assessment") -> Hint:
    """Return a hint that says only what is proved, for a family with no reasons of its own."""
    advice = Advice(game, assessment, assessment.best)
    if advice.verdict == Verdict(WIN, 1):
        return advice.win_now(say("You can win with this move."))
    return advice.plain()
