"""Play tic-tac-toe in a web page, with Python in place of JavaScript.

The game is a plain Python object that knows nothing of the page. Each click handler changes the
game, and then `draw` copies the game to the page.
"""

from typing import Any

from pyscript import document, when

from ttt import DRAW, GameState, IllegalMoveError, Move


def start(game: GameState) -> None:
    """Connect the page's buttons to `game`, and draw it for the first time."""

    @when("click", "#board button")
    def play(event: Any) -> None:
        cell = event.target.dataset
        try:
            game.add_move(Move(int(cell.row), int(cell.col)))
            draw(game)
        except IllegalMoveError as error:
            draw(game, str(error))

    @when("click", "#undo")
    def undo() -> None:
        game.undo_last()
        draw(game)

    draw(game)


def draw(game: GameState, message: str = "") -> None:
    """Show the marks and the state of the game, followed by `message`."""
    for cell in document.querySelectorAll("#board button"):
        cell.textContent = game.board[int(cell.dataset.row)][int(cell.dataset.col)]
    winner = game.winner()
    if winner is None:
        status = f"{game.current_player} to move"
    else:
        status = "Draw" if winner == DRAW else f"{winner} wins"
    document.querySelector("#status").textContent = f"{status}. {message}"


start(GameState())
