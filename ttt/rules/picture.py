"""Write the `repr` of a game.

This module is apart from state.py so that the page compiles it only when it is used.
"""

from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS, square_name
from ttt.rules.position import Position


def as_code(position: Position, moves: list[Move]) -> str:
    """Return code that rebuilds the game. A board with regions is also drawn, in a comment."""
    squares = " ".join([square_name(move) for move in moves])
    code = f"GameState.from_moves('{squares}', rules='{position.rules.name}')"
    tops, lefts = borders(position)
    if not tops:
        return code

    def across(texts: list[str], gap: str, border: str) -> str:
        parts = [(border if col in lefts else gap) + text for col, text in enumerate(texts)]
        return "".join(parts)[1:]

    cols = position.rules.cols
    lines = ["  " + across(list(LETTERS[:cols]), " ", "   ")]
    for row, marks in enumerate(position.cells):
        lines += ["  " + across(["-"] * cols, "-", "-+-")] * (row in tops)
        lines.append(f"{row + 1} " + across([mark.strip() or "." for mark in marks], " ", " | "))
    return "\n# ".join([code] + lines)


def borders(position: Position) -> tuple[set[int], set[int]]:
    """Return the rows and the columns that have a region's border before them."""
    corners = [region.cells[0] for region in position.regions()]
    return {row for row, _ in corners if row}, {col for _, col in corners if col}
