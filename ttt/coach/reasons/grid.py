"""Reasons on a plain grid, in the order that a good player looks for them."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import BLOCK, FORCE, FORK, PREPARE_FORK, STOP_FORK, Advice, Hint
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS
from ttt.rules.marks import other
from ttt.rules.notation import square_name

if TYPE_CHECKING:
    from ttt.coach.threats import Threats
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState


def grid_hint(game: "GameState", assessment: "Assessment") -> Hint:
    before = threats_in(game)
    wins, dangers = before.lines(game.current_player), before.lines(other(game.current_player))
    urgent = wins or dangers
    move = urgent[0] if urgent and assessment.best not in urgent else assessment.best
    advice = Advice(game, assessment, move)
    if wins:
        return advice.win_now("You can win right now. Look for a line that needs one more mark.")
    if dangers and (len(dangers) > 1 or advice.loses):
        return advice.lost(f"Block at {advice.square} all the same, and hope for a slip.")
    if advice.outcome == LOSS:
        return advice.plain()
    after = before.after(move, advice.player)
    threats = after.lines(advice.player)
    if len(threats) > 1:
        return _fork(advice, threats, bool(dangers))
    if dangers:
        return advice.hint(
            BLOCK,
            f"{advice.opponent} is about to win. Find the line, and block it.",
            f"Play {advice.square} to block {advice.opponent}, who would win there next turn.",
        )
    return _planning(advice, before, after, threats)


def _fork(advice: Advice, threats: "list[Move]", blocks: bool) -> Hint:
    """Needs no verdict: the opponent has no line to finish, and cannot block twice."""
    opponent = advice.opponent
    deed, idea = "make a fork", "You can make a fork: one move that gives you two ways to win."
    if blocks:
        deed = f"block {opponent} and make a fork"
        idea = f"{opponent} is about to win. Block that line, and you make a fork too."
    reason = (
        f"Play {advice.square} to {deed}."
        f" You can then win at {square_name(threats[0])} or {square_name(threats[1])},"
        f" and {opponent} cannot stop both."
    )
    return Hint(advice.move, reason, idea, FORK)


def _planning(advice: Advice, before: "Threats", after: "Threats", threats: "list[Move]") -> Hint:
    """Nobody can win next turn, and the move makes one threat at most."""
    opponent = advice.opponent
    feared = [] if advice.wins else before.forks(opponent)
    remaining = after.forks(opponent) if feared else []
    warning = f"{opponent} is ready to make a fork: two ways to win at once."
    if feared and not remaining:
        where = "there" if advice.move in feared else f"at {square_name(feared[0])}"
        return advice.hint(
            STOP_FORK,
            f"{warning} Get in the way.",
            f"Play {advice.square} to stop a fork: {opponent} could get two ways to win {where}.",
        )
    if threats:
        reason = (
            f"Play {advice.square} to force a reply:"
            f" {opponent} must block at {square_name(threats[0])}"
        )
        if feared and threats[0] not in remaining:
            idea = f"{warning} Keep {opponent} busy with a threat of your own."
            return advice.hint(FORCE, idea, f"{reason}, and has no time for a fork.")
        return advice.hint(FORCE, f"Make a threat that {opponent} must answer.", f"{reason}.")
    if not advice.is_exact and after.forks(advice.player) and not before.forks(advice.player):
        idea = "Grow a line, so that you could make a fork next turn."
        return advice.hint(PREPARE_FORK, idea, f"Play {advice.square} to get ready for a fork.")
    return advice.plain()
