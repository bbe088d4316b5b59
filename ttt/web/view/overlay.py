"""What lies over the cells: winning lines, the aim, and ultimate's small boards."""

from ttt.rules.marks import DRAW
from ttt.rules.moves import Move
from ttt.web.markup import icon
from ttt.web.model import Board, Region
from ttt.web.view.dom import Painter

# How far a strike runs past the middle of its end cells, in cells.
_OVERSHOOT = 0.36
_REGION_SIDE = 3
_DRAWN = '<svg class="tie" viewBox="0 0 24 24"><path d="M7 9.5h10m-10 5h10"/></svg>'


def paint_overlay(paint: Painter, board: Board) -> None:
    rows, cols, mover = board.grid.rows, board.grid.cols, board.mover.lower()
    scale = _REGION_SIDE if board.regions else 1
    shapes = [_strike(line, scale, rows * cols > 36) for line in board.strikes]
    if board.aimed:
        shapes.append(_crosshair(board.aimed, rows, cols, mover))
    paint.attribute("lines", "viewBox", f"0 0 {cols} {rows}")
    paint.html("lines", "".join(shapes))
    paint.html("small-boards", "".join([_region(region, mover) for region in board.regions]))


def _region(region: Region, mover: str) -> str:
    mark, styles, picture = region.result.lower(), mover, ""
    if mark:
        styles += " closed"
        picture = _DRAWN if mark == DRAW else icon(mark, mark)
    styles += " playable" * region.is_playable + " target" * region.is_target
    return f'<div class="{styles}">{picture}</div>'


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
