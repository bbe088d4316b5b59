"""Explain a move on a plain grid, trying reasons in the order that a good player would."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import (
    FORCE,
    FORK,
    PREPARE_FORK,
    STOP_FORK,
    Advice,
    Hint,
    move_to_advise,
)
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS
from ttt.rules.marks import other
from ttt.rules.notation import square_name
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.coach.threats import Threats
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState


def grid_hint(game: "GameState", assessment: "Assessment") -> Hint:
    before = threats_in(game)
    wins, dangers = before.lines(game.current_player), before.lines(other(game.current_player))
    move = move_to_advise(assessment, wins or dangers)
    advice = Advice(game, assessment, move)
    facts = advice.facts
    if wins:
        idea = say("You can win right now. Look for a line that needs one more mark.")
        return advice.win_now(idea)
    if dangers and (len(dangers) > 1 or advice.loses):
        return advice.lost(say("Block at {square} all the same, and hope for a slip.", **facts))
    if advice.outcome == LOSS:
        return advice.plain()
    after = before.after(move, advice.player)
    threats = after.lines(advice.player)
    if len(threats) > 1:
        return _fork(advice, threats, bool(dangers))
    if dangers:
        return advice.block()
    return _planning(advice, before, after, threats)


def _fork(advice: Advice, threats: "list[Move]", blocks: bool) -> Hint:
    """Return the hint for a fork.

    It needs no verdict, because the opponent has no line to finish and cannot block twice.
    """
    facts = dict(advice.facts, one=square_name(threats[0]), other=square_name(threats[1]))
    if blocks:
        idea = say("{opponent} is about to win. Block that line, and you make a fork too.", **facts)
        action = say("Play {square} to block {opponent} and make a fork.", **facts)
    else:
        idea = say("You can make a fork: one move that gives you two ways to win.")
        action = say("Play {square} to make a fork.", **facts)
    then = say("You can then win at {one} or {other}, and {opponent} cannot stop both.", **facts)
    return Hint(advice.move, joined(action, then), idea, FORK)


def _planning(advice: Advice, before: "Threats", after: "Threats", threats: "list[Move]") -> Hint:
    """Return the hint when nobody can win next turn, and the move makes one threat at most."""
    feared = [] if advice.wins else before.forks(advice.opponent)
    remaining = after.forks(advice.opponent) if feared else []
    if feared and not remaining:
        return _stop_fork(advice, feared)
    if threats:
        return _force(advice, threats[0], bool(feared) and threats[0] not in remaining)
    if not advice.is_exact and after.forks(advice.player) and not before.forks(advice.player):
        idea = say("Grow a line, so that you could make a fork next turn.")
        reason = say("Play {square} to get ready for a fork.", **advice.facts)
        return advice.hint(PREPARE_FORK, idea, reason)
    return advice.plain()


def _stop_fork(advice: Advice, feared: "list[Move]") -> Hint:
    facts = dict(advice.facts, fork=square_name(feared[0]))
    if advice.move in feared:
        reason = say(
            "Play {square} to stop a fork: {opponent} could get two ways to win there.", **facts
        )
    else:
        reason = say(
            "Play {square} to stop a fork: {opponent} could get two ways to win at {fork}.", **facts
        )
    return advice.hint(STOP_FORK, joined(_warning(advice), say("Get in the way.")), reason)


def _force(advice: Advice, threat: "Move", delays_fork: bool) -> Hint:
    facts = dict(advice.facts, threat=square_name(threat))
    if not delays_fork:
        return advice.force(threat)
    idea = say("Keep {opponent} busy with a threat of your own.", **facts)
    reason = say(
        "Play {square} to force a reply: {opponent} must block at {threat},"
        " and has no time for a fork.",
        **facts,
    )
    return advice.hint(FORCE, joined(_warning(advice), idea), reason)


def _warning(advice: Advice) -> str:
    return say("{opponent} is ready to make a fork: two ways to win at once.", **advice.facts)
