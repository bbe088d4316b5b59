"""The whole idea: the game is plain Python, and the page only calls it and shows it."""

from typing import Any

from pyscript import document, when

from ttt import DRAW, GameState, IllegalMoveError, Move


def start(game: GameState) -> None:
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


def draw(game: GameState, refusal: str = "") -> None:
    for cell in document.querySelectorAll("#board button"):
        cell.textContent = game.board[int(cell.dataset.row)][int(cell.dataset.col)]
    winner = game.winner()
    standing = {None: f"{game.current_player} to move", DRAW: "Draw"}.get(winner, f"{winner} wins")
    document.querySelector("#status").textContent = f"{standing}. {refusal}"


start(GameState())
