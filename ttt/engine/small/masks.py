"""Represent one side's marks on a 3×3 board as nine bits, in which a cell is `3 * row + col`.

This is apart from the solver, because infinite, ultimate and the coach use it too.
"""

FULL = 0o777
CELLS = tuple(range(9))
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)


def has_line(marks: int) -> bool:
    """Say whether `marks` hold three in a row."""
    for line in LINES:  # noqa: SIM110 - a generator here triples the cost of solving
        if marks & line == line:
            return True
    return False


def cells_in(marks: int) -> list[int]:
    """Return the cells whose bits are set, in row order."""
    return [cell for cell in CELLS if marks >> cell & 1]


def finishing_cells(marks: int) -> int:
    """Return a mask of the cells, taken or not, that would complete a line of `marks`."""
    cells = 0
    for line in LINES:
        missing = line & ~marks
        if not missing & (missing - 1):
            cells |= missing
    return cells
