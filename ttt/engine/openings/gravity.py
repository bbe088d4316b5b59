"""Look positions up in the opening table, which scripts/gravity/openings.py writes.

The table has a line for each set of column heights. A line has seven digits, a space, and then an
*answer* for each way to colour those squares, in the order of `place_of`. A number among the
answers skips that many positions, which are not in the table. Of a position and its mirror image,
only the one with the lesser place is stored.

    A to G   the mover wins, by that column
    a to g   the mover draws, by that column
    -        the mover loses
"""

from ttt.engine.gravity.bits import COLUMNS, FIRST_COLUMN, HEIGHT, STRIDE, bitboards, mirrored
from ttt.engine.late import Opening
from ttt.engine.openings.table import TABLE
from ttt.engine.verdict import LOSS, TIE, WIN
from ttt.rules.moves import Move

WINNING, DRAWING, LOSING = "ABCDEFG", "abcdefg", "-"


def place_of(crosses: int, noughts: int) -> tuple[str, int]:
    """Return the column heights, and the position's rank among all that have those heights."""
    filled, rank, seen, chosen, ways = crosses | noughts, 0, 0, 0, 1
    heights = [bin(filled >> STRIDE * col & FIRST_COLUMN).count("1") for col in range(COLUMNS)]
    for col, height in enumerate(heights):
        for bit in range(STRIDE * col, STRIDE * col + height):
            # `ways` is `seen` choose `chosen`, so this is the combinatorial number system.
            if crosses >> bit & 1:
                chosen += 1
                rank += ways * (seen - chosen + 1) // chosen
                ways = ways * (seen + 1) // chosen
            else:
                ways = ways * (seen + 1) // (seen + 1 - chosen)
            seen += 1
    return "".join(map(str, heights)), rank


def look_up(moves: list[Move], table: bytes = TABLE) -> Opening | None:
    """Return the entry for the position after `moves`, or None if the table has none."""
    crosses, noughts = bitboards(moves)
    own, image = place_of(crosses, noughts), place_of(mirrored(crosses), mirrored(noughts))
    answer = _answer_at(table, *min(own, image))
    if not answer:
        return None
    if answer == LOSING:
        return Opening(LOSS, None)
    col = DRAWING.index(answer.lower())
    col = col if own <= image else COLUMNS - 1 - col
    return Opening(WIN if answer in WINNING else TIE, Move(HEIGHT - 1 - int(own[0][col]), col))


def _answer_at(table: bytes, heights: str, rank: int) -> str:
    start = table.find(f"\n{heights} ".encode())
    if start < 0:
        return ""
    skipped = 0
    for char in table[start + COLUMNS + 2 : table.find(b"\n", start + 1)].decode():
        if char.isdigit():
            skipped = 10 * skipped + int(char)
            continue
        rank, skipped = rank - skipped - 1, 0
        if rank < 0:
            return char if rank == -1 else ""
    return ""
