"""Paint what lies over and under the cells: winning lines, the aim, regions and grid lines."""

from ttt.rules.marks import DRAW, O, X, other
from ttt.rules.moves import Move
from ttt.web.markup import icon
from ttt.web.model import Board, Grid
from ttt.web.view.dom import Painter

# A winning line runs this far past the middle of its end cells, measured in cells.
_OVERSHOOT = 0.36
_STAR_FROM_EDGE = 3
_COVERS = {
    X: icon("x", "x"),
    O: icon("o", "o"),
    DRAW: '<svg class="tie" viewBox="0 0 24 24"><path d="M7 9.5h10m-10 5h10"/></svg>',
}


def paint_overlay(paint: Painter, board: Board) -> None:
    rows, cols, mover = board.grid.rows, board.grid.cols, board.mover.lower()
    shapes = [_strike(first, last, other(board.mover).lower()) for first, last in board.strokes]
    if board.aimed:
        shapes.append(_crosshair(board.aimed, rows, cols, mover))
    paint.attribute("lines", "viewBox", f"0 0 {cols} {rows}")
    paint.attribute("frame", "data-struck", "" if board.line_wins else None)
    paint.html("lines", "".join(shapes))
    is_free = len([region for region in board.regions if region.is_playable]) > 1
    playable = f"{mover} playable free" if is_free else f"{mover} playable"
    for number, (name, _, result, is_playable) in enumerate(board.regions):
        style = "closed" if result else playable * is_playable
        paint.attribute(f"region-{number}", "class", style + " target" * (name in board.targets))
        paint.html(f"region-{number}", _COVERS.get(result, ""))


def ruling_html(grid: Grid) -> str:
    """Return the SVG of a Go-style board: lines that cross in each cell, and its guide dots."""
    rows, cols = grid.rows, grid.cols
    lines = [f"M.5 {row}.5h{cols - 1}" for row in range(rows)]
    lines += [f"M{col}.5 .5v{rows - 1}" for col in range(cols)]
    near = _STAR_FROM_EDGE
    stars = [(row, col) for row in (near, rows - 1 - near) for col in (near, cols - 1 - near)]
    stars = stars * (min(rows, cols) > 3 * near) + [(rows // 2, cols // 2)] * (rows * cols % 2)
    path, dots = "".join(lines), "".join([f"M{col}.5 {row}.5h0" for row, col in stars])
    return f'<svg viewBox="0 0 {cols} {rows}"><path d="{path}"/><path d="{dots}"/></svg>'


def _strike(first: Move, last: Move, style: str) -> str:
    down, across = [((end > start) - (end < start)) * _OVERSHOOT for start, end in zip(first, last)]
    ends = (first.col - across, first.row - down, last.col + across, last.row + down)
    path = " ".join([f"{value + 0.5:.2f}" for value in ends])
    return f'<path class="strike {style}" pathLength="1" d="M{path}"/>'


def _crosshair(aimed: Move, rows: int, cols: int, style: str) -> str:
    row, col = aimed
    return (
        f'<path class="crosshair {style}" d="M0 {row}.5h{cols}M{col}.5 0v{rows}"/>'
        f'<rect class="reticle {style}" x="{col}" y="{row}" width="1" height="1" rx=".15"/>'
    )
