"""Appraise a position, and describe it in the sentences that review and puzzles share."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.analysis import moves_to_end, proved_outcome
from ttt.coach.hints import Hint, explain
from ttt.coach.reasons import common
from ttt.engine.verdict import LOSS, TIE, WIN, Assessment
from ttt.levels import is_solved
from ttt.rules.notation import square_name
from ttt.sentences import joined, say, say_count

if TYPE_CHECKING:
    from typing import Protocol

    from ttt.rules.state import GameState

    class Adviser(Protocol):
        """An adviser gives access to the engine, wherever that runs.

        `pause` lets other work run.
        """

        async def assess(self, game: GameState, seconds: float) -> Assessment: ...

        def seconds_spent(self, game: GameState) -> float:
            """Return the seconds of the longest search of `game` that `assess` may answer from."""

        async def pause(self) -> None: ...


# `outcome` is what best play gives the mover, or None if that is not proved.
Appraisal = NamedTuple(
    "Appraisal",
    [("assessment", Assessment), ("hint", Hint), ("outcome", "str | None"), ("exact", bool)],
)


async def appraise(game: "GameState", engine: "Adviser", seconds: float) -> Appraisal:
    """Assess a position, and add its hint and outcome. Do not change `game` meanwhile."""
    assessment = await engine.assess(game, seconds)
    await engine.pause()
    hint = explain(game, assessment)
    await engine.pause()
    # The coach itself sees an immediate win, a fork and a double threat, however short the time.
    outcome = WIN if hint.kind in (common.WIN_NOW, common.FORK) else None
    if hint.kind == common.LOST:
        outcome = LOSS
    return Appraisal(
        assessment, hint, outcome or proved_outcome(game, assessment), is_solved(game.rules)
    )


def better_move(position: Appraisal) -> str:
    """Return a sentence that names the best move, and says what it does."""
    facts, kind = {"square": square_name(position.hint.move)}, position.hint.kind
    actions = {
        common.WIN_NOW: say("Better was {square}, which wins at once.", **facts),
        common.BLOCK: say("Better was {square}, which blocks the line.", **facts),
        common.FORK: say(
            "Better was {square}, which makes a fork: two ways to win at once.", **facts
        ),
        common.STOP_FORK: say("Better was {square}, which stops the fork.", **facts),
        common.TRAP: say(
            "Better was {square}, which leaves the other side no safe square.", **facts
        ),
        common.UNSTOPPABLE: say(
            "Better was {square}, which makes a threat that cannot be blocked.", **facts
        ),
        common.TAKE_BOARD: say("Better was {square}, which takes a small board.", **facts),
        common.SAVE_BOARD: say(
            "Better was {square}, which blocks a line in its small board.", **facts
        ),
    }
    if kind in actions:
        return actions[kind]
    if kind == common.FORCE:
        win = say("Better was {square}, which forces a reply and keeps the win.", **facts)
        draw = say("Better was {square}, which forces a reply and holds the draw.", **facts)
        unproved = say("Better was {square}, which forces a reply.", **facts)
    else:
        win = say("Better was {square}, which keeps the win.", **facts)
        draw = say("Better was {square}, which holds the draw.", **facts)
        unproved = say("Better was {square}, which looks stronger.", **facts)
    return {WIN: win, TIE: draw}.get(position.outcome or "", unproved)


def chance_given(position: Appraisal, mark: str) -> str:
    """Say in words what the move that led to `position` lets `mark` do."""
    kind, facts = position.hint.kind, {"mark": mark, "square": square_name(position.hint.move)}
    if kind == common.WIN_NOW:
        return say("It gave {mark} the chance to win at {square}.", **facts)
    if kind == common.FORK:
        return say("It gave {mark} the chance to make a fork at {square}.", **facts)
    if kind == common.TAKE_BOARD and position.outcome is None:
        return say("It gave {mark} the chance to take a small board at {square}.", **facts)
    if kind == common.BLOCK:
        chance = say("It gave {mark} the chance to block at {square}.", **facts)
    elif kind == common.PREPARE_FORK:
        chance = say("It let {mark} play {square}, and threaten two ways to win.", **facts)
    elif kind == common.FORCE and not position.exact:
        chance = say("It let {mark} play {square}, which must be blocked.", **facts)
    else:
        chance = say("It gave {mark} the chance to play {square}.", **facts)
    return joined(chance, _prospect(position, mark))


def _prospect(position: Appraisal, mark: str) -> str:
    verdict = position.assessment.verdicts.get(position.hint.move)
    if not verdict or verdict.outcome != WIN:
        return say("That lets {mark} hold the draw.", mark=mark) if position.outcome == TIE else ""
    count = moves_to_end(verdict)
    if count is None:
        return say("That lets {mark} win.", mark=mark)
    if position.exact or count == 1:
        return say_count(
            "That lets {mark} win in {count} move.",
            "That lets {mark} win in {count} moves.",
            count,
            mark=mark,
        )
    return say_count(
        "That lets {mark} win in at most {count} move.",
        "That lets {mark} win in at most {count} moves.",
        count,
        mark=mark,
    )
