"""Explain a move in ultimate by what it does to its board and where it sends the opponent."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import GUESS, QUIET_WIN, SAVE_BOARD, TAKE_BOARD, Advice, Hint
from ttt.engine.verdict import LOSS, TIE
from ttt.rules.grid import lines_through
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.ultimate import SIDE, board_name, board_of, board_picked_by
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState


def ultimate_hint(game: "GameState", assessment: "Assessment") -> Hint:
    advice = Advice(game, assessment, assessment.best)
    opponent = advice.opponent
    board, cell = board_of(advice.move), board_picked_by(advice.move)
    small, results = _cells_of(game, board), game.small_boards()
    saves = _put(small, cell, opponent)
    takes = _put(small, cell, advice.player)
    if takes and _put(results, board, advice.player):
        return advice.win_now(say("You can win right now, by taking a third small board in a row."))
    if not takes and not _has_room(small):
        results[board.row][board.col] = DRAW
    if advice.outcome == LOSS:
        return advice.plain()
    facts = dict(advice.facts, place=board_name(board))
    idea = say("Think about where your move sends {opponent}.", **facts)
    if takes:
        kind, idea = TAKE_BOARD, say("You can take a small board.")
        action = say("Play {square} to take the {place} board.", **facts)
    elif saves:
        kind, action = (
            SAVE_BOARD,
            say("Play {square} to block {opponent} in the {place} board.", **facts),
        )
        idea = say(
            "{opponent} needs only one more mark to take a small board. Get there first.", **facts
        )
    elif advice.wins:
        kind, action = QUIET_WIN, say("Play {square}.", **facts)
        idea = joined(say("You can force a win."), idea)
    elif advice.outcome == TIE:
        return advice.plain()
    else:
        kind, action = GUESS, say("Try {square}.", **facts)
    return advice.hint(kind, idea, joined(action, _sending(results, cell, opponent)))


def _sending(results: list[list[str]], target: Move, opponent: str) -> str:
    """Say in words where the move sends the opponent. Return "" if it closes the last board."""
    boards = [Move(row, col) for row in range(SIDE) for col in range(SIDE)]
    choices = [board for board in boards if results[board.row][board.col] == EMPTY]
    if target in choices or len(choices) == 1:
        place = board_name(target if target in choices else choices[0])
        return say("It sends {opponent} to the {place} board.", opponent=opponent, place=place)
    return say("It lets {opponent} play in any open board.", opponent=opponent) if choices else ""


def _cells_of(game: "GameState", board: Move) -> list[list[str]]:
    top, left = board.row * SIDE, board.col * SIDE
    return [row[left : left + SIDE] for row in game.board[top : top + SIDE]]


def _put(cells: list[list[str]], cell: Move, mark: str) -> bool:
    """Write `mark` into `cells`, and say whether that makes a line."""
    cells[cell.row][cell.col] = mark
    return bool(lines_through(cells, cell, SIDE))


def _has_room(cells: list[list[str]]) -> bool:
    return any(EMPTY in row for row in cells)
