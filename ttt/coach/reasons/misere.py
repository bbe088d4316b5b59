"""Reasons in misère, where a square is safe if it makes no line."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import HOLD, LOST, OUTLAST, TRAP, Advice, Hint
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState


def misere_hint(game: "GameState", assessment: "Assessment") -> Hint:
    advice = Advice(game, assessment, assessment.best)
    square, opponent = advice.square, advice.opponent
    before, free = threats_in(game), len(game.legal_moves())
    unsafe = len(before.lines(advice.player))
    if unsafe == free:
        idea = "You have no safe square left, so you lose whatever you do."
        return Hint(advice.move, f"{idea} Even {square} makes three in a row.", idea, LOST)
    if advice.outcome == LOSS:
        return advice.lost(f"Try {square}: it makes no line, and no move holds out longer.")
    if advice.wins and len(before.after(advice.move, advice.player).lines(opponent)) == free - 1:
        reason = f"Play {square} to trap {opponent}, who then has to make three in a row."
        return Hint(advice.move, reason, f"You can leave {opponent} with no safe square.", TRAP)
    if advice.wins:
        return advice.hint(
            OUTLAST,
            f"You can win. Make no line, and leave {opponent} the squares that make one.",
            f"Play {square}, and {opponent} will run out of safe squares first.",
        )
    hold = advice.plain()
    reason = f"{hold.reason} With care, you never have to make three in a row."
    return Hint(advice.move, reason if free > 1 else hold.reason, hold.idea, HOLD)
