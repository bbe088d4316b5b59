"""Draw a game as HTML for a notebook.

This module is apart from picture.py so that it stays out of the page's first download.
"""

from ttt.rules.marks import DRAW, O, X, player_of
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS
from ttt.rules.picture import borders
from ttt.rules.position import FADING, IN_LINE, Position

# These colours show on both a light page and a dark one.
_STYLES = {
    X: "color:#e0503c",
    O: "color:#2f83dd",
    IN_LINE: "background:#f2b01e66",
    FADING: "opacity:.4",
}
_CELL = "width:1.8em;height:1.8em;padding:0;text-align:center;font-weight:bold"
_LABEL = 'style="border:0;padding:0 .3em;text-align:center;font-weight:normal;opacity:.7"'
_THIN, _THICK = "1px solid #999", "3px solid #777"


def as_html(position: Position, moves: list[Move]) -> str:
    """Return the board as a table. Its styles are inline, since a notebook drops any others."""
    rules, cues, (tops, lefts) = position.rules, position.cues(), borders(position)
    regions = position.regions()
    tints = {cell: "background:#88888840" for one in regions if one.result for cell in one.cells}
    tints.update(
        {cell: "background:#3fae6a30" for one in regions if one.is_playable for cell in one.cells}
    )

    def cell(square: Move) -> str:
        mark = position.cells[square.row][square.col]
        styles = [_CELL, f"border:{_THIN}", tints.get(square, ""), _STYLES.get(mark, "")]
        styles.append(_STYLES.get(cues.get(square, ""), ""))
        styles += [f"border-top:{_THICK}"] * (square.row in tops)
        styles += [f"border-left:{_THICK}"] * (square.col in lefts)
        styles += ["text-decoration:underline"] * (moves[-1:] == [square])
        style = ";".join([one for one in styles if one])
        return f'<td style="{style}">{mark.strip()}</td>'

    rows = ["".join([f"<th {_LABEL}>{name}</th>" for name in " " + LETTERS[: rules.cols]])]
    for row in range(rules.rows):
        cells = [cell(Move(row, col)) for col in range(rules.cols)]
        rows.append(f"<th {_LABEL}>{row + 1}</th>" + "".join(cells))
    body = "".join([f'<tr style="background:none">{row}</tr>' for row in rows])
    standing = f"{position.winner} wins" if position.winner else f"{player_of(len(moves))} to move"
    caption = f"<caption>{rules.name}: {'Draw' if position.winner == DRAW else standing}</caption>"
    return f'<table style="border-collapse:collapse">{caption}{body}</table>'
