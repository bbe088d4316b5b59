"""Tell a screen reader, on request, the last move or the lines through a square."""

from ttt import words
from ttt.rules.grid import DIRECTIONS
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name
from ttt.rules.state import GameState
from ttt.sentences import as_sentence, joined, listed, say
from ttt.web.scene import Feature

_DIRECTION_NAMES = (say("Row"), say("Column"), say("Falling diagonal"), say("Rising diagonal"))


class Speech(Feature):
    def on_say_last(self) -> None:
        game = self._scene.activity.game
        if not game.moves:
            self._scene.speak(say("No move has been played yet."))
            return
        row, col = game.moves.top()
        where, standing = words.where_to_play(game.regions()), as_sentence(words.standing(game))
        if where:
            # Translators: {where} is "in the {place} board" or "in any open board".
            standing = say("{mark} to move {where}.", mark=game.current_player, where=where)
        place = say("Row {row}, column {column}.", row=row + 1, column=col + 1)
        self._scene.speak(joined(words.last_move(game), place, standing, words.next_to_go(game)))

    def on_say_lines(self, square: str) -> None:
        game = self._scene.activity.game
        lines = _lines_around(game, read_moves(square)[0])
        start = say("Through {square}.", square=square)
        self._scene.speak(joined(start, lines, _closed(game), words.next_to_go(game)))


def _lines_around(game: GameState, square: Move) -> str:
    """Describe each line through `square`, as far as a winning line could reach."""
    board, rules, region = game.board, game.rules, words.region_of(game.regions(), square)
    sentences = []
    for name, (down, across) in zip(_DIRECTION_NAMES, DIRECTIONS):
        steps = range(1 - rules.run, rules.run)
        cells = [Move(square.row + n * down, square.col + n * across) for n in steps]
        cells = [one for one in cells if 0 <= one.row < rules.rows and 0 <= one.col < rules.cols]
        cells = [cell for cell in cells if not region or cell in region.cells]
        if len(cells) >= rules.run:
            marks = [board[row][col] for row, col in cells]
            said = listed([mark.strip() or say("empty") for mark in marks])
            said = say("all empty") if set(marks) == {EMPTY} else said
            ends = {"first": square_name(cells[0]), "last": square_name(cells[-1])}
            facts = dict(ends, direction=name, marks=said)
            sentences.append(say("{direction}, {first} to {last}: {marks}.", **facts))
    return joined(*sentences)


def _closed(game: GameState) -> str:
    closed = [
        region.name + " " + (say("drawn") if region.result == DRAW else region.result)
        for region in game.regions()
        if region.result
    ]
    return say("Closed boards: {boards}.", boards=listed(closed)) if closed else ""
