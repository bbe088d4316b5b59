"""Says on request what a sighted player sees at a glance."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.rules.grid import DIRECTIONS
from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.ultimate import board_name, board_of
from ttt.web.dom import by_id

if TYPE_CHECKING:
    from ttt.rules.state import GameState
    from ttt.web.app import App

_DIRECTION_NAMES = ("Row", "Column", "Falling diagonal", "Rising diagonal")


class Speech:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._odd = False

    def say_last_move(self, _: str) -> None:
        game = self._app.scene.game
        if not game.moves:
            self._say("No move has been played yet.")
            return
        row, col = game.moves.top()
        where = words.where_to_play(game)
        standing = words.standing(game) + (f" in {where}" if where else "")
        self._say(f"{words.last_move(game)} Row {row + 1}, column {col + 1}. {standing}.")

    def say_lines(self, _: str) -> None:
        game, square = self._app.scene.game, self._app.screen.board.tab_stop
        lines = _lines_around(game, square)
        self._say(f"Through {square_name(square)}. {lines}{_small_boards(game)}")

    def _say(self, text: str) -> None:
        # A live region stays silent unless its text differs from the last.
        self._odd = not self._odd
        by_id("speech").textContent = text + ("\u00a0" if self._odd else "")


def _lines_around(game: "GameState", square: Move) -> str:
    """Each line through `square`, as far as a winning line could reach."""
    board, rules, nested = game.board, game.rules, bool(game.small_boards())
    sentences = []
    for name, (down, across) in zip(_DIRECTION_NAMES, DIRECTIONS):
        steps = range(1 - rules.run, rules.run)
        cells = [Move(square.row + n * down, square.col + n * across) for n in steps]
        cells = [
            cell for cell in cells if 0 <= cell.row < rules.rows and 0 <= cell.col < rules.cols
        ]
        cells = [cell for cell in cells if not nested or board_of(cell) == board_of(square)]
        if len(cells) >= rules.run:
            marks = [board[row][col].strip() or "empty" for row, col in cells]
            said = "all empty" if set(marks) == {"empty"} else ", ".join(marks)
            sentences.append(
                f"{name}, {square_name(cells[0])} to {square_name(cells[-1])}: {said}."
            )
    return " ".join(sentences)


def _small_boards(game: "GameState") -> str:
    closed = [
        f"{board_name(Move(row, col))} {result if result in 'XO' else 'drawn'}"
        for row, results in enumerate(game.small_boards())
        for col, result in enumerate(results)
        if result != EMPTY
    ]
    return f" Closed boards: {', '.join(closed)}." if closed else ""
