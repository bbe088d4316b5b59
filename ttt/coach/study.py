"""A position that the engine has looked at, in the phrases that review and puzzles share."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.analysis import describe, proved_outcome
from ttt.coach.hints import Hint, explain
from ttt.coach.reasons import common
from ttt.engine.verdict import LOSS, TIE, WIN, Assessment
from ttt.levels import is_solved
from ttt.rules.notation import square_name

if TYPE_CHECKING:
    from collections.abc import Generator

    from ttt.engine.engine import Engine
    from ttt.rules.state import GameState

# `outcome` is what best play gives the mover, or None if that is not proved.
Study = NamedTuple(
    "Study",
    [("assessment", Assessment), ("hint", Hint), ("outcome", "str | None"), ("exact", bool)],
)

_MERITS = {
    common.WIN_NOW: "wins at once",
    common.BLOCK: "blocks the line",
    common.FORK: "makes a fork: two ways to win at once",
    common.STOP_FORK: "stops the fork",
    common.FORCE: "forces a reply",
    common.TRAP: "leaves the other side no safe square",
    common.TAKE_BOARD: "takes a small board",
    common.SAVE_BOARD: "blocks a line in its small board",
}
_RESULTS = {WIN: "keeps the win", TIE: "holds the draw"}


def study(game: "GameState", engine: "Engine", seconds: float) -> "Generator[None, None, Study]":
    """Use with `yield from`, and leave `game` alone until it is done."""
    for assessment in engine.assess(game, seconds):  # noqa: B007 - the last is the answer
        yield None
    hint = explain(game, assessment)
    yield None
    # The coach sees a win in hand, a fork and a double threat for itself, however short the time.
    outcome = WIN if hint.kind in (common.WIN_NOW, common.FORK) else None
    if hint.kind == common.LOST:
        outcome = LOSS
    return Study(
        assessment, hint, outcome or proved_outcome(game, assessment), is_solved(game.rules)
    )


def merit(position: Study) -> str:
    """What the best move does, such as `stops the fork`."""
    deed, result = _MERITS.get(position.hint.kind), _RESULTS.get(position.outcome or "")
    if deed and result and position.hint.kind == common.FORCE:
        return f"{deed} and {result}"
    return deed or result or "looks stronger"


def best_reply(position: Study) -> str:
    """What the player to move can do, such as `make a fork at c1`."""
    move, kind = position.hint.move, position.hint.kind
    square = square_name(move)
    if kind == common.WIN_NOW:
        return f"win at {square}"
    if kind == common.FORK:
        return f"make a fork at {square}"
    if kind == common.TAKE_BOARD and position.outcome is None:
        return f"take a small board at {square}"
    deed = f"block at {square}" if kind == common.BLOCK else f"play {square}"
    verdict = position.assessment.verdicts.get(move)
    if verdict and verdict.outcome == WIN:
        return f"{deed} and {describe(verdict, position.exact)}"
    return f"{deed} and hold the draw" if position.outcome == TIE else deed
