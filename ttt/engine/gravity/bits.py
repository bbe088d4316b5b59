"""Find threats and safe moves with bitboards, which hold a set of squares in one integer.

A square is bit `7 * column + height`, and heights count from 0 at the bottom. The spare bit above
each column keeps lines from wrapping. scripts/gravity/ compiles the functions of bitboards with
Numba, so those functions use only integers.
"""

from ttt.rules.moves import Move

COLUMNS, HEIGHT, STRIDE = 7, 6, 7
SQUARES = COLUMNS * HEIGHT
FIRST_COLUMN = (1 << HEIGHT) - 1
BOTTOM = sum([1 << STRIDE * col for col in range(COLUMNS)])
BOARD = BOTTOM * FIRST_COLUMN
_ABOVE = BOTTOM << HEIGHT
# These are the first, third and fifth rows from the bottom.
ODD_ROWS = BOTTOM * 0b010101
# These steps lead from a square to its neighbour: up, across, and along the two diagonals.
STEPS = (1, STRIDE, STRIDE - 1, STRIDE + 1)

# `follow_up` returns one of these for the side that is not to move. HOLDS means at least a draw.
NOTHING, HOLDS, WINS = 0, 1, 2


def bit_of(move: Move) -> int:
    return STRIDE * move.col + HEIGHT - 1 - move.row


def bitboards(moves: list[Move]) -> tuple[int, int]:
    """Return the bitboards of X's marks and of O's."""
    squares = [1 << bit_of(move) for move in moves]
    return sum(squares[::2]), sum(squares[1::2])


def playable(filled: int) -> int:
    """Return the lowest free square of each column."""
    return (filled + BOTTOM) & BOARD


def threats_of(marks: int, filled: int) -> int:
    """Return the free squares, playable or not, that would complete a line of `marks`."""
    found = marks << 1 & marks << 2 & marks << 3
    for step in (STRIDE, STRIDE - 1, STRIDE + 1):
        before, after = marks << step, marks >> step
        found |= before & marks << 2 * step & (after | marks << 3 * step)
        found |= after & marks >> 2 * step & (before | marks >> 3 * step)
    return found & (BOARD ^ filled)


def safe_moves(filled: int, their_threats: int) -> int:
    """Return the playable squares after which the opponent cannot win at once."""
    moves = (filled + BOTTOM) & BOARD
    urgent = moves & their_threats
    if urgent & (urgent - 1):
        return 0
    return (urgent or moves) & ~(their_threats >> 1)


def follow_up(mine: int, theirs: int, their_threats: int, is_x_to_move: bool) -> int:
    """Return the result that the opponent secures by always playing on top of the mover's mark.

    With X to move, that gives O the even rows and X the odd ones. With O to move, X needs a threat
    on an odd row that cannot be played yet. X then takes the odd rows of that column, and the even
    rows of the rest. Playable squares that do not fit this pattern come in pairs, so the opponent
    answers one with another.
    """
    rows = ODD_ROWS
    filled = mine | theirs
    if not is_x_to_move:
        odd = their_threats & ODD_ROWS & ~(filled + BOTTOM)
        if not odd:
            return NOTHING
        column = FIRST_COLUMN
        while not odd & column:
            column <<= STRIDE
        rows ^= column
    free = BOARD ^ filled
    offered = free & (rows | filled + BOTTOM)
    # The game ends at the lowest threat that the opponent gets, so nothing above it is played.
    stops = their_threats & ~offered | _ABOVE
    best = mine | offered & (stops ^ stops - BOTTOM)
    for step in (STRIDE, STRIDE - 1, STRIDE + 1, 1):
        pairs = best & best >> step
        if pairs & pairs >> 2 * step:
            return NOTHING
    if stops != _ABOVE:
        return WINS
    best = theirs | free ^ offered
    for step in (STRIDE, STRIDE - 1, STRIDE + 1):
        pairs = best & best >> step
        if pairs & pairs >> 2 * step:
            return WINS
    return HOLDS


def mirrored(squares: int) -> int:
    """Return the same squares with left and right swapped."""
    image = 0
    for _ in range(COLUMNS):
        image = image << STRIDE | squares & (1 << STRIDE) - 1
        squares >>= STRIDE
    return image
