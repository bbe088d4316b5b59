"""Small pictures: of each named game for the picker, and of a position for the list of games."""

from ttt.rules.notation import LETTERS
from ttt.rules.position import Rules
from ttt.rules.ultimate import SIDE
from ttt.web.markup import escape

_CROSS = "m-.25-.25.5.5m0-.5-.5.5"
_RING = "m-.28 0a.28.28 0 0 0 .56 0a.28.28 0 0 0-.56 0"
_HASH = '<path d="M8.5 2v20m7-20v20M2 8.5h20M2 15.5h20"/>'
_DRAWINGS = {
    "classic": (
        _HASH + '<circle class="o" cx="19.2" cy="4.8" r="2"/>'
        '<path class="x" d="m3 3 3.5 3.5m0-3.5L3 6.5m7.3 3.8 3.5 3.5m0-3.5-3.5 3.5'
        'M17.5 17.5 21 21m0-3.5L17.5 21"/>'
    ),
    "ultimate": (
        '<path d="M8 1v22m8-22v22M1 8h22M1 16h22"/>'
        '<path stroke-width=".3" d="M3 1v22M5.5 1v22M10.7 1v22M13.3 1v22M18.5 1v22M21 1v22'
        'M1 3h22M1 5.5h22M1 10.7h22M1 13.3h22M1 18.5h22M1 21h22"/>'
        '<path class="x" stroke-width="2" d="m9.5 9.5 5 5m0-5-5 5"/>'
        '<circle class="o" stroke-width="2" cx="4.2" cy="4.2" r="2.5"/>'
    ),
    "gomoku": (
        '<path stroke-width=".3" d="M4 1v22M8 1v22m4-22v22m4-22v22m4-22v22'
        'M1 4h22M1 8h22M1 12h22M1 16h22M1 20h22"/>'
        '<path class="x" stroke-width="3.5" d="M4 20h0m4-4h0m4-4h0m4-4h0m4-4h0"/>'
        '<path class="o" stroke-width="3.5" d="M8 8h0m4 0h0m4 8h0m-4 0h0"/>'
    ),
    "misere": (
        _HASH + '<circle class="x" stroke-width="2" cx="12" cy="12" r="10"/>'
        '<path class="x" stroke-width="2" d="m5 5 14 14"/>'
    ),
}


def picture(name: str) -> str:
    """A game without a drawing of its own gets an empty grid."""
    drawing = _DRAWINGS.get(name, _HASH)
    return f'<svg class="picture" viewBox="0 0 24 24" aria-hidden="true">{drawing}</svg>'


def position_picture(rules: Rules, moves: str, count: int) -> str:
    """The board after `count` of `moves`.

    Replacing text makes the path, so that a long game costs little more than a short one.
    """
    for col, letter in enumerate(LETTERS[: rules.cols]):
        moves = moves.replace(letter, f"|M{col} ")
    squares = escape(moves).split("|")[1 : count + 1]
    rows, cols, step = rules.rows, rules.cols, SIDE if rules.family == "ultimate" else 1
    is_dense = max(rows, cols) > 6
    grid = [f"M{col - 0.5} .5v{rows}" for col in range(step, cols, step)]
    grid += [f"M-.5 {row + 0.5}h{cols}" for row in range(step, rows, step)]
    html = '<path class="rule" d="' + "".join(grid) + '"/>'
    for style, shape, own in (("x", _CROSS, squares[::2]), ("o", _RING, squares[1::2])):
        # On a dense board X is a square and O a dot, so that they differ by more than colour.
        path = ("h.01" if is_dense else shape).join(own + [""])
        html += f'<path class="{style}" d="{path}"/>'
    style = "picture position" + " dense" * is_dense
    return f'<svg class="{style}" viewBox="-.5 .5 {cols} {rows}" aria-hidden="true">{html}</svg>'
