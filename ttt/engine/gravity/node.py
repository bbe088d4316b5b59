"""Make moves in four in a row, and rate a position's moves without a search.

Here a move is the bit of its square. A *rating* is `score * BITS + move`, so ratings sort by score.
"""

from typing import TYPE_CHECKING

from ttt.engine.gravity.bits import HOLDS, SQUARES, follow_up, safe_moves
from ttt.engine.gravity.features import BITS, TURNS
from ttt.engine.gravity.network import NETWORK_UNIT
from ttt.engine.search.base import PROVED, UNIT, WON

if TYPE_CHECKING:
    from ttt.engine.gravity.network import Network

    # A position has the mover's marks, the opponent's, the threats of each, the count of marks, the
    # sum of the network's vectors, and the code of each line. It is a bare tuple, since a search
    # makes so many.
    Position = tuple[int, int, int, int, int, int, list[int]]
    # A node has the position; the most that the mover can score; and the ratings of the moves that
    # do not lose at once, best first. If there are no ratings, the mover gets exactly that score.
    Node = tuple[Position, int, tuple[int, ...]]

_SCALE = UNIT // NETWORK_UNIT
_BIT_OF = {1 << bit: bit for bit in range(BITS)}


def after(network: "Network", position: "Position", move: int) -> "Position":
    mine, theirs, my_threats, their_threats, turn, vector, codes = position
    side, square, threats, codes = turn & 1, 1 << move, my_threats, codes[:]
    changes, digits = network.changes[side][move], network.digits[move]
    for way, line in enumerate(network.crossings[move]):
        code = codes[line]
        added, found = changes[way].get(code) or network.change(side, move, way, code)
        vector += added
        threats |= found
        codes[line] = code + (digits[way] << side)
    if threats != my_threats:
        vector += network.threat_vector(side, threats ^ my_threats)
    if their_threats & square:
        their_threats ^= square
        vector -= network.threat_vector(1 - side, square)
    return theirs, mine | square, their_threats, threats, turn + 1, vector, codes


def node_of(network: "Network", position: "Position") -> "Node":
    """Return the node of a position. The mover must have no immediate win."""
    mine, theirs, _, their_threats, turn, _, _ = position
    moves = safe_moves(mine | theirs, their_threats)
    if not moves or turn >= SQUARES - 2:
        return position, 0 if moves or turn == SQUARES else turn + 2 - WON, ()
    ceiling, held = WON - turn - 3, follow_up(mine, theirs, their_threats, not turn & 1)
    if held:
        # The opponent wins with their last move, if not sooner.
        ceiling = 0 if held == HOLDS else SQUARES - (turn & 1) - WON
    if not moves & moves - 1:
        return position, ceiling, (_BIT_OF[moves],)
    ratings = rate(network, position, moves)
    return position, ceiling, () if ratings[0] >= PROVED * BITS else ratings


def rate(network: "Network", position: "Position", moves: int) -> tuple[int, ...]:
    """Return the network's ratings of `moves`, best first.

    If a move leaves the opponent no defence, return only that move, with a winning score. This
    repeats the work of `after` inline, because a search spends most of its time here.
    """
    mine, theirs, my_threats, _, turn, vector, codes = position
    side, filled, score_of, ratings = turn & 1, mine | theirs, network.score, []
    changes, crossings = network.changes[side], network.crossings
    base, scale = vector + network.vector(TURNS + turn + 1), BITS * (-_SCALE if side else _SCALE)
    while moves:
        square = moves & -moves
        moves ^= square
        move = _BIT_OF[square]
        (a, b, c, d), (up, across, falling, rising) = crossings[move], changes[move]
        v1, t1 = up.get(codes[a]) or network.change(side, move, 0, codes[a])
        v2, t2 = across.get(codes[b]) or network.change(side, move, 1, codes[b])
        v3, t3 = falling.get(codes[c]) or network.change(side, move, 2, codes[c])
        v4, t4 = rising.get(codes[d]) or network.change(side, move, 3, codes[d])
        vector, threats = base + v1 + v2 + v3 + v4, my_threats
        if t1 or t2 or t3 or t4:
            threats |= t1 | t2 | t3 | t4
            if threats != my_threats:
                vector += network.threat_vector(side, threats ^ my_threats)
        if threats and not safe_moves(filled | square, threats):
            return ((WON - turn - 3) * BITS + move,)
        ratings.append(score_of(vector) * scale + move)
    ratings.sort(reverse=True)
    return tuple(ratings)
