"""Explain a move in infinite, where only a side's two newest marks outlast its next move."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import UNSTOPPABLE, Advice, Hint
from ttt.engine.small.masks import cells_in, finishing_cells
from ttt.engine.verdict import LOSS, WIN, Verdict
from ttt.rules.infinite import MOVE_LIMIT, ON_BOARD
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.sentences import say

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState


def infinite_hint(game: "GameState", assessment: "Assessment") -> Hint:
    advice, moves = Advice(game, assessment, assessment.best), list(game.moves)
    left = MOVE_LIMIT - len(moves)
    if advice.verdict == Verdict(WIN, 1):
        return advice.win_now(say("You can win right now. Look at your two newest marks."))
    if advice.outcome == LOSS:
        return advice.plain()
    if left >= 2 and advice.move == _third_square(moves[-3:]):
        return advice.block()
    moves.append(advice.move)
    threat = _third_square(moves[-3:]) if left >= 3 else None
    if threat and threat not in moves[-ON_BOARD:]:
        return advice.force(threat)
    if not threat or advice.verdict != Verdict(WIN, 3):
        return advice.plain()
    facts = dict(advice.facts, threat=square_name(threat))
    idea = say("Make a line that needs the square of {opponent}'s oldest mark.", **facts)
    reason = say(
        "Play {square}. {opponent}'s mark at {threat} then vanishes, and you win there.", **facts
    )
    return Hint(advice.move, reason, idea, UNSTOPPABLE)


def _third_square(last_three: list[Move]) -> Move | None:
    """Return the square, taken or not, that is in line with the first and last of three moves.

    Return None if there is no such square.
    """
    if len(last_three) < 3:
        return None
    pair = sum([1 << 3 * row + col for row, col in (last_three[0], last_three[2])])
    cells = cells_in(finishing_cells(pair))
    return Move(*divmod(cells[0], 3)) if cells else None
