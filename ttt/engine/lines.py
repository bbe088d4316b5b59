"""Continue each of a position's best moves into a line of play.

The search that ranked the moves has filled its tables with what follows them. A very short search
of each later position therefore finds the expected reply, and no search has to record its lines.
"""

from typing import TYPE_CHECKING

from ttt.engine.verdict import LOSS, WIN

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.request import EnginePlayer, Request
    from ttt.engine.verdict import Line, Survey
    from ttt.rules.state import GameState

# A line that proves no win or loss is of little use beyond this length. A drawn 3×3 game fits.
_PLAIN_LENGTH = 9
# Lines reach these lengths however short the time is.
_LEAST_LENGTH = 2
_LEAST_OF_A_PROOF = 5
_SHORT_SEARCHES = 20
# Tables may have lost part of a proof, which then has to be found again.
_SHARE_FOR_A_PROOF = 0.25


def survey(
    player: "EnginePlayer", game: "GameState", request: "Request"
) -> "Iterator[Survey | None]":
    """Yield None at each step, and finally the best moves with their lines.

    The lines grow in turn while there is time, but a proved best line is completed first.
    """
    found = yield from player.rank(request)
    short_search = request.seconds_left / _SHORT_SEARCHES
    growing = [(line, game.after(line.moves[0])) for line in found.lines]
    while growing:
        line, then = growing.pop(0)
        is_decided = line.estimate in (0, 1)
        is_urgent = is_decided and line is found.lines[0]
        length = _length(line, found)
        if not request.has_time:
            length = min(length, _LEAST_OF_A_PROOF if is_urgent else _LEAST_LENGTH)
        if then.winner() is not None or len(line.moves) >= length:
            continue
        first_wins, is_firsts_turn = line.estimate == 1, len(line.moves) % 2 == 0
        outcome = (WIN if first_wins == is_firsts_turn else LOSS) if is_decided else None
        seconds = request.seconds_left * _SHARE_FOR_A_PROOF if is_decided else short_search
        move = yield from player.expect(request.follow_up(line.moves, seconds), outcome)
        if move:
            then.add_move(move)
            line.moves.append(move)
            growing.insert(0 if is_urgent else len(growing), (line, then))
    yield found


def _length(line: "Line", found: "Survey") -> int:
    if line.estimate in (0, 1):
        return found.assessment.verdicts[line.moves[0]].plies or _PLAIN_LENGTH
    return _PLAIN_LENGTH
