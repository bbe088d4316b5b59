"""Make moves in ultimate, and score each move of a position without a search.

A side's *prospects* are the sum, over the eight lines of boards, of the product of its odds in the
line's three boards. A board's *stake* is the sum, over the lines through it, of the product of the
odds in the other two boards. A move that lifts a board's odds from 50 to 80 adds 30 stakes to the
prospects, so it can be scored without being made.

The score is the mover's prospects, less the other side's, plus the *edge*. The edge is the boards'
own worth and the worth of having the turn. It is of little use in a game that is heading for a
draw, so it is weighted by the stage of the game and by the prospects that both sides have left.

Here a move is `9 * board + cell within it`, and its *rating* is `score * MOVES + move`.
"""

from typing import TYPE_CHECKING

from ttt.engine.small.masks import CELLS, FULL, LINES, cells_in
from ttt.engine.ultimate.boards import WITHIN_REACH
from ttt.engine.ultimate.weights import EDGE_WEIGHTS, FREE_GAIN, FREE_HARM, SAFE_TAKE

if TYPE_CHECKING:
    from collections.abc import Generator

    from ttt.engine.ultimate.boards import SmallBoard, SmallBoards

    # A side has its odds in each board, and its status (see boards.py).
    Side = tuple[list[int], int]
    # A position has the boards; the board to play in, or ANYWHERE; the count of moves; the open
    # boards as a mask; the boards' worth to the mover; the mover; the other side; and the key of
    # the marks. It is a bare tuple, since one is made at every node.
    Position = tuple[tuple[SmallBoard, ...], int, int, int, int, Side, Side, int]

ANYWHERE = 9
MOVES = 81
# Prospects are this many bits finer than a score.
FINENESS = 14
# An edge counts in full at a weight of this many bits.
WEIGHT_BITS = 12
MOVES_A_STAGE = 8
# For each board, this has the other two boards of every line through it.
PARTNERS = [
    [tuple(cells_in(line ^ 1 << board)) for line in LINES if line >> board & 1] for board in CELLS
]


def position_after(store: "SmallBoards", played: list[int]) -> "Generator[None, None, Position]":
    yield from store.prepare()
    keys, boards, side = [number << 18 for number in CELLS], [], len(played) & 1
    for turn, move in enumerate(played):
        keys[move // 9] |= 1 << move % 9 + 9 * (turn & 1)
    for key in keys:
        boards.append(store.of(key))
        yield None
    mine, theirs = [
        ([board.odds[one] for board in boards], sum([board.status[one] for board in boards]))
        for one in (side, 1 - side)
    ]
    target = played[-1] % 9 if played and boards[played[-1] % 9].free else ANYWHERE
    opened = sum([1 << number for number in CELLS if boards[number].free])
    worth = sum([board.worth[side] for board in boards])
    marks = sum([store.keys[turn & 1][move] for turn, move in enumerate(played)])
    return tuple(boards), target, len(played), opened, worth, mine, theirs, marks


def after(store: "SmallBoards", position: "Position", move: int) -> "Position":
    boards, _, turn, opened, worth, (mine, my_status), (theirs, their_status), marks = position
    number, cell, side, other = move // 9, move % 9, turn & 1, ~turn & 1
    old = boards[number]
    key = old.key | 1 << cell + 9 * side
    new = store.known.get(key) or store.of(key)
    mine, theirs = mine[:], theirs[:]
    mine[number], theirs[number] = new.odds[side], new.odds[other]
    if not new.free:
        opened ^= 1 << number
    return (
        boards[:number] + (new,) + boards[number + 1 :],
        cell if opened >> cell & 1 else ANYWHERE,
        turn + 1,
        opened,
        old.worth[side] - new.worth[side] - worth,
        (theirs, their_status - old.status[other] + new.status[other]),
        (mine, my_status - old.status[side] + new.status[side]),
        marks + store.keys[side][move],
    )


def takes_board(store: "SmallBoards", position: "Position", move: int) -> tuple[bool, bool]:
    """Say whether `move` takes its small board, and whether that wins the game."""
    (_, before), (_, status) = position[5], after(store, position, move)[6]
    takes = status & 1 << move // 9
    return bool(takes), bool(takes & store.shapes.finishing[before & FULL])


def rate(store: "SmallBoards", position: "Position", floor: int, enough: int) -> list[int]:
    """Return the ratings of the moves, stopping at the first that scores `enough`.

    A score at or below `floor` is only rough. A move that lets the other side win at once is left
    out.
    """
    boards, target, turn, opened, worth, (mine, _), (theirs, their_status), _ = position
    side, other, mobility, ratings = turn & 1, ~turn & 1, store.mobility, []
    dangers = store.shapes.finishing[their_status & FULL] & their_status >> WITHIN_REACH
    ours, others = _prospects(mine), _prospects(theirs)
    weight = EDGE_WEIGHTS[(turn + 1) // MOVES_A_STAGE]
    for number in store.shapes.cells[opened] if target == ANYWHERE else (target,):
        board, my_stake, their_stake = boards[number], 0, 0
        for first, second in PARTNERS[number]:
            my_stake += mine[first] * mine[second]
            their_stake += theirs[first] * theirs[second]
        my_odds, their_odds = mine[number], theirs[number]
        my_rest, their_rest = ours - my_stake * my_odds, others - their_stake * their_odds
        for cell, move, good, bad, gain, closed in board.steps[side] or store.steps(board, side):
            sent = boards[cell] if cell != number else store.of(board.key | 1 << cell + 9 * side)
            if dangers and _reachable_dangers(store, board, side, cell, sent, dangers):
                continue
            hope = my_rest + my_stake * good >> FINENESS
            fear = their_rest + their_stake * bad >> FINENESS
            if sent.free:
                # Cells that lead to a closed board give the free choice away.
                tempo, their_gain, harm, takers = sent.sent_to[other]
                edge = worth + gain - tempo - mobility[sent.free & (opened ^ closed)]
                if takers and takers & (opened ^ closed):
                    edge -= SAFE_TAKE
                score = hope - fear + (edge * (weight + hope + fear) >> WEIGHT_BITS)
                if score > floor:
                    # Changing the lists and restoring them is quicker than copying them.
                    mine[number], theirs[number], my_pairs, their_pairs = good, bad, 0, 0
                    for first, second in PARTNERS[cell]:
                        my_pairs += mine[first] * mine[second]
                        their_pairs += theirs[first] * theirs[second]
                    mine[number], theirs[number] = my_odds, their_odds
                    score -= their_gain * their_pairs - harm * my_pairs >> FINENESS
            else:
                reach = their_status >> WITHIN_REACH & (opened ^ closed)
                edge = worth + gain - store.free_choice[reach]
                score = hope - fear + (edge * (weight + hope + fear) >> WEIGHT_BITS)
                score -= (FREE_GAIN * fear - FREE_HARM * hope) // 100
            ratings.append(score * MOVES + move)
            if score >= enough:
                return ratings
    return ratings


def _prospects(odds: list[int]) -> int:
    a, b, c, d, e, f, g, h, i = odds
    return e * (a * i + b * h + c * g + d * f) + a * (b * c + d * g) + i * (c * f + g * h)


def _reachable_dangers(
    store: "SmallBoards",
    board: "SmallBoard",
    side: int,
    cell: int,
    sent: "SmallBoard",
    dangers: int,
) -> int:
    """Return the boards in `dangers` that the other side can reach and take after a move."""
    here = 1 << (board.key >> 18)
    if dangers & here and not store.of(board.key | 1 << cell + 9 * side).status[1 - side]:
        dangers ^= here
    return dangers & 1 << cell if sent.free else dangers
