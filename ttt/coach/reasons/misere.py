"""Explain a move in misère, where a square is safe if it makes no line."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import HOLD, LOST, OUTLAST, TRAP, Advice, Hint
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState


def misere_hint(game: "GameState", assessment: "Assessment") -> Hint:
    advice = Advice(game, assessment, assessment.best)
    facts, opponent = advice.facts, advice.opponent
    before, free = threats_in(game), len(game.legal_moves())
    unsafe = len(before.lines(advice.player))
    if unsafe == free:
        idea = say("You have no safe square left, so you lose whatever you do.")
        even = say("Even {square} makes three in a row.", **facts)
        return Hint(advice.move, joined(idea, even), idea, LOST)
    if advice.outcome == LOSS:
        best = say("Try {square}: it makes no line, and no move holds out longer.", **facts)
        return advice.lost(best)
    if advice.wins and len(before.after(advice.move, advice.player).lines(opponent)) == free - 1:
        idea = say("You can leave {opponent} with no safe square.", **facts)
        trap = say(
            "Play {square} to trap {opponent}, who then has to make three in a row.", **facts
        )
        return Hint(advice.move, trap, idea, TRAP)
    if advice.wins:
        idea = say(
            "You can win. Make no line, and leave {opponent} the squares that make one.", **facts
        )
        reason = say("Play {square}, and {opponent} will run out of safe squares first.", **facts)
        return advice.hint(OUTLAST, idea, reason)
    hold = advice.plain()
    care = say("With care, you never have to make three in a row.") if free > 1 else ""
    return Hint(advice.move, joined(hold.reason, care), hold.idea, HOLD)
