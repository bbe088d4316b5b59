"""What lies over the cells: winning lines, the aim, and ultimate's small boards."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.ultimate import SIDE, board_of
from ttt.web.dom import icon

if TYPE_CHECKING:
    from ttt.rules.state import GameState
    from ttt.web.dom import Painter
    from ttt.web.scene import Notes, Scene

# How far a strike runs past the middle of its end cells, in cells.
_OVERSHOOT = 0.36
_DRAWN = '<svg class="tie" viewBox="0 0 24 24"><path d="M7 9.5h10m-10 5h10"/></svg>'


def draw_overlay(paint: "Painter", scene: "Scene", notes: "Notes") -> None:
    game = scene.game
    rows, cols = game.rules.rows, game.rules.cols
    results = game.small_boards()
    scale = SIDE if results else 1
    shapes = [_strike(line, scale, rows * cols > 36) for line in game.winning_lines()]
    if notes.aimed:
        shapes.append(_crosshair(notes.aimed, rows, cols, game.current_player.lower()))
    paint.attribute("lines", "viewBox", f"0 0 {cols} {rows}")
    paint.html("lines", "".join(shapes))
    considered = (notes.aimed or notes.pointed) if scene.is_players_turn else None
    paint.html("small-boards", _small_boards(game, considered) if results else "")


def boards_after(game: "GameState", move: Move) -> tuple[set[Move], str]:
    """Where `move` would send the opponent, as small boards and in words; nowhere if illegal."""
    if not game.small_boards():
        return set(), ""
    try:
        game.add_move(move)
    except IllegalMoveError:
        return set(), ""
    sent = _playable_boards(game), words.where_to_play(game)
    game.undo_last()
    return sent


def _playable_boards(game: "GameState") -> set[Move]:
    return {board_of(move) for move in game.legal_moves()}


def _small_boards(game: "GameState", considered: Move | None) -> str:
    playable = _playable_boards(game)
    targets = boards_after(game, considered)[0] if considered else set()
    boxes = []
    for row, results in enumerate(game.small_boards()):
        for col, result in enumerate(results):
            styles, picture = [game.current_player.lower()], ""
            if result != EMPTY:
                styles.append("closed")
                picture = _DRAWN if result == DRAW else icon(result.lower(), result.lower())
            if Move(row, col) in playable:
                styles.append("playable")
            if Move(row, col) in targets:
                styles.append("target")
            boxes.append(f'<div class="{" ".join(styles)}">{picture}</div>')
    return "".join(boxes)


def _strike(line: tuple[Move, ...], scale: int, dense: bool) -> str:
    first, last = line[0], line[-1]
    down, across = line[1].row - first.row, line[1].col - first.col
    start = (first.col + 0.5 - across * _OVERSHOOT, first.row + 0.5 - down * _OVERSHOOT)
    end = (last.col + 0.5 + across * _OVERSHOOT, last.row + 0.5 + down * _OVERSHOOT)
    path = " ".join([f"{value * scale:.2f}" for value in start + end])
    width = 0.14 if dense else 0.05
    return f'<path class="strike" pathLength="1" stroke-width="{width}" d="M{path}"/>'


def _crosshair(aimed: Move, rows: int, cols: int, style: str) -> str:
    row, col = aimed
    return (
        f'<path class="crosshair {style}" d="M0 {row}.5h{cols}M{col}.5 0v{rows}"/>'
        f'<rect class="reticle {style}" x="{col}" y="{row}" width="1" height="1" rx=".15"/>'
    )
