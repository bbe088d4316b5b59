"""Turn the engine's verdicts into words and numbers."""

from typing import TYPE_CHECKING

from ttt.engine.verdict import LOSS, TIE, WIN
from ttt.sentences import say, say_count

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment, Verdict
    from ttt.rules.state import GameState


def moves_to_end(verdict: "Verdict") -> int | None:
    """Return how many moves the winner makes, or None for a draw or an unknown length.

    A game of misère ends on the loser's move. A loss there counts the loser's moves, so that it is
    never a loss in 0.
    """
    if verdict.outcome == TIE or verdict.plies is None:
        return None
    return (verdict.plies + 1) // 2


def describe(verdict: "Verdict", exact: bool = True) -> str:
    """Return a verdict in words, such as `win in 2 moves`.

    Unless `exact`, the length is an upper bound, as in `win in at most 2 moves`. `is_solved` says
    which games have exact lengths.
    """
    count = moves_to_end(verdict)
    if count is None:
        return {WIN: say("win"), TIE: say("draw"), LOSS: say("loss")}[verdict.outcome]
    if exact or count == 1:
        win = say_count("win in {count} move", "win in {count} moves", count)
        loss = say_count("loss in {count} move", "loss in {count} moves", count)
    else:
        win = say_count("win in at most {count} move", "win in at most {count} moves", count)
        loss = say_count("loss in at most {count} move", "loss in at most {count} moves", count)
    return win if verdict.outcome == WIN else loss


def proved_outcome(game: "GameState", assessment: "Assessment") -> str | None:
    """Return the mover's outcome with best play, or None if the verdicts do not settle it."""
    outcomes = [verdict.outcome for verdict in assessment.verdicts.values()]
    if WIN in outcomes:
        return WIN
    if not outcomes or len(outcomes) < len(game.legal_moves()):
        return None
    return TIE if TIE in outcomes else LOSS
