"""Reasons in ultimate: what a move does to its small board, and where it sends the opponent."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import GUESS, QUIET_WIN, SAVE_BOARD, TAKE_BOARD, Advice, Hint
from ttt.engine.verdict import LOSS, TIE
from ttt.rules.grid import lines_through
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.ultimate import SIDE, board_name, board_of, board_picked_by

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState


def ultimate_hint(game: "GameState", assessment: "Assessment") -> Hint:
    advice = Advice(game, assessment, assessment.best)
    square, opponent = advice.square, advice.opponent
    board, cell = board_of(advice.move), board_picked_by(advice.move)
    small, results = _cells_of(game, board), game.small_boards()
    saves = _put(small, cell, opponent)
    takes = _put(small, cell, advice.player)
    if takes and _put(results, board, advice.player):
        return advice.win_now("You can win right now, by taking a third small board in a row.")
    if not takes and not _has_room(small):
        results[board.row][board.col] = DRAW
    if advice.outcome == LOSS:
        return advice.plain()
    sending = _sending(results, cell, opponent)
    name = f"the {board_name(board)} board"
    if takes:
        idea = "You can take a small board."
        return advice.hint(TAKE_BOARD, idea, f"Play {square} to take {name}.{sending}")
    if saves:
        idea = f"{opponent} needs only one more mark to take a small board. Get there first."
        return advice.hint(
            SAVE_BOARD, idea, f"Play {square} to block {opponent} in {name}.{sending}"
        )
    idea = f"Think about where your move sends {opponent}."
    if advice.wins:
        return advice.hint(QUIET_WIN, f"You can force a win. {idea}", f"Play {square}.{sending}")
    if advice.outcome == TIE:
        return advice.plain()
    return advice.hint(GUESS, idea, f"Try {square}.{sending}")


def _sending(results: list[list[str]], target: "Move", opponent: str) -> str:
    """A sentence with a space before it, or nothing when the move closes the last board."""
    if results[target.row][target.col] == EMPTY:
        return f" It sends {opponent} to the {board_name(target)} board."
    return f" It lets {opponent} play in any open board." if _has_room(results) else ""


def _cells_of(game: "GameState", board: "Move") -> list[list[str]]:
    top, left = board.row * SIDE, board.col * SIDE
    return [row[left : left + SIDE] for row in game.board[top : top + SIDE]]


def _put(cells: list[list[str]], cell: "Move", mark: str) -> bool:
    """Write `mark` into `cells`, and say whether that makes a line."""
    cells[cell.row][cell.col] = mark
    return bool(lines_through(cells, cell, SIDE))


def _has_room(cells: list[list[str]]) -> bool:
    return any(EMPTY in row for row in cells)
