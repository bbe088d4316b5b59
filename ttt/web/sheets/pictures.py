"""Draw SVG pictures: icons for the games and the menu, and small boards that show a position."""

from ttt.rules.catalog import empty_position
from ttt.rules.marks import EMPTY, X
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS
from ttt.rules.position import FADING, Rules
from ttt.rules.state import GameState
from ttt.rules.ultimate import SIDE
from ttt.web.markup import escape, icon
from ttt.web.present.board import board_style

_CROSS = "m-.25-.25.5.5m0-.5-.5.5"
_RING = "m-.28 0a.28.28 0 0 0 .56 0a.28.28 0 0 0-.56 0"
_HASH = '<path d="M8.5 2v20m7-20v20M2 8.5h20M2 15.5h20"/>'
_SPEAKER = '<path class="gold" d="M3 9v6h4l5 4.5v-15L7 9z"/>'
# The front door shows these before Python has started, so they are symbols of index.html.
_SYMBOLS = ("classic", "infinite", "ultimate", "gomoku", "gravity", "misere", "daily")
_DRAWINGS = {
    "puzzles": (
        '<path class="gold" d="M3 7h4.6a3 3 0 1 1 4.8 0H17v4.6a3 3 0 1 1 0 4.8V21H3v-4.6'
        'a3 3 0 1 0 0-4.8z"/>'
    ),
    "games": (
        '<path d="M7 7V4a1 1 0 0 1 1-1h12a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1h-3"/>'
        '<rect x="3" y="7" width="14" height="14" rx="1"/>'
        '<path class="x" d="m5.5 9.5 4 4m0-4-4 4"/><circle class="o" cx="12.5" cy="16.5" r="2.2"/>'
    ),
    "sound": _SPEAKER + '<path d="M15 9a4 4 0 0 1 0 6m3-9a8.5 8.5 0 0 1 0 12"/>',
    "muted": _SPEAKER + '<path stroke-width="2" d="m15.5 9 6 6m0-6-6 6"/>',
    "study": (
        '<circle cx="10" cy="10" r="7.5"/><path stroke-width="2.5" d="m16 16 5 5"/>'
        '<path class="x" stroke-width="1.8" d="m7 7 6 6m0-6-6 6"/>'
    ),
    "set-up": '<path class="gold" d="m3 21 1.5-6L16 3.5 20.5 8 9 19.5zm1.5-6L9 19.5"/>',
    "settings": (
        '<circle cx="12" cy="12" r="7"/><circle class="o" cx="12" cy="12" r="2.8"/>'
        '<circle cx="12" cy="12" r="8.7" stroke-width="3" stroke-linecap="butt"'
        ' pathLength="16" stroke-dasharray="1" stroke-dashoffset=".5"/>'
    ),
    "help": (
        '<circle cx="12" cy="12" r="10"/>'
        '<path class="o" stroke-width="2"'
        ' d="M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 1.9m0 3.5h0"/>'
    ),
    "workshop": (
        '<path class="o" stroke-width="1.8" d="m7 7-5 5 5 5M17 7l5 5-5 5"/><path d="m14 4-4 16"/>'
    ),
}


def picture(name: str) -> str:
    """Return the icon of a game or a menu entry. An unknown name gets an empty grid."""
    if name in _SYMBOLS:
        return icon(name, "picture")
    drawing = _DRAWINGS.get(name, _HASH)
    return f'<svg class="picture" viewBox="0 0 24 24" aria-hidden="true">{drawing}</svg>'


def position_picture(rules: Rules, moves: str, count: int) -> str:
    """Return a small picture of the board after the first `count` of `moves`.

    The SVG path is made by replacing text in `moves`, so a long game costs little more than a short
    game.
    """
    for col, letter in enumerate(LETTERS[: rules.cols]):
        moves = moves.replace(letter, f"|M{col} ")
    squares = escape(moves).split("|")[1 : count + 1]
    position, is_dense = empty_position(rules), max(rules.rows, rules.cols) > 6
    html = _ruling(rules, SIDE if position.small_boards() else 1, "rule")
    for style, shape, own in (("x", _CROSS, squares[::2]), ("o", _RING, squares[1::2])):
        # On a dense board X is a square and O a dot, so that they differ by more than colour.
        path = ("h.01" if is_dense else shape).join(own[-position.marks_kept :] + [""])
        html += f'<path class="{style}" d="{path}"/>'
    return _framed(rules, html, "picture position" + " dense" * is_dense)


def diagram(game: GameState) -> str:
    """Return a full picture of a position, with its regions, fading marks and winning lines."""
    rules, cues, regions = game.rules, game.cues(), game.regions()
    has_stones = "stones" in board_style(game, bool(regions))
    shapes = [
        _crossings(rules) if has_stones and not game.marks_fall else _ruling(rules, 1, "rule")
    ]
    shapes.append(_ruling(rules, SIDE, "rule heavy") if regions else "")
    tray = f"M-.47 .5v{rules.rows - 0.03}h{rules.cols - 0.06}V.5"
    shapes.append(f'<path class="rule heavy" d="{tray}"/>' * game.marks_fall)
    covered = [cell for region in regions if region.result for cell in region.cells]
    for row, marks in enumerate(game.board):
        for col, mark in enumerate(marks):
            is_faint = cues.get(Move(row, col)) == FADING or (row, col) in covered
            place = f"translate({col} {row + 1})"
            shape = _stone(mark, place) if has_stones else _mark(mark, " faint" * is_faint, place)
            shapes.append(shape)
    for _, cells, result, is_playable in regions:
        (top, left), (row, col) = cells[0], cells[len(cells) // 2]
        shapes.append(_mark(result or EMPTY, "", f"translate({col} {row + 1}) scale({SIDE + 1})"))
        frame = f"M{left - 0.5} {top + 0.5}h{SIDE}v{SIDE}h-{SIDE}z"
        shapes.append(f'<path class="{game.current_player.lower()}" d="{frame}"/>' * is_playable)
    for first, last in game.strokes():
        ends = f"M{first.col} {first.row + 1} {last.col} {last.row + 1}"
        shapes.append(f'<path stroke-width=".06" d="{ends}"/>')
    if regions and game.moves:
        row, col = game.moves.top()
        shapes.insert(0, f'<path class="lit" d="M{col - 0.5} {row + 0.5}h1v1h-1z"/>')
    return _framed(rules, "".join(shapes), "position")


def _mark(mark: str, style: str, transform: str) -> str:
    shape = _CROSS if mark == X else _RING
    path = f'<path class="{mark.lower()}{style}" transform="{transform}" d="M0 0{shape}"/>'
    return "" if mark == EMPTY else path


def _stone(mark: str, place: str) -> str:
    disc = f'<path class="{mark.lower()} stone" transform="{place}" d="M0 0h.001"/>'
    return "" if mark == EMPTY else disc + _mark(mark, " on-stone", place + " scale(.7)")


def _crossings(rules: Rules) -> str:
    lines = [f"M{col} 1v{rules.rows - 1}" for col in range(rules.cols)]
    lines += [f"M0 {row + 1}h{rules.cols - 1}" for row in range(rules.rows)]
    return '<path class="rule" d="' + "".join(lines) + '"/>'


def _ruling(rules: Rules, step: int, style: str) -> str:
    lines = [f"M{col - 0.5} .5v{rules.rows}" for col in range(step, rules.cols, step)]
    lines += [f"M-.5 {row + 0.5}h{rules.cols}" for row in range(step, rules.rows, step)]
    return f'<path class="{style}" d="' + "".join(lines) + '"/>'


def _framed(rules: Rules, shapes: str, style: str) -> str:
    """Wrap `shapes` in an SVG element. Columns count from 0, and rows from 1 as in square names."""
    box = f"-.5 .5 {rules.cols} {rules.rows}"
    return f'<svg class="{style}" viewBox="{box}" aria-hidden="true">{shapes}</svg>'
