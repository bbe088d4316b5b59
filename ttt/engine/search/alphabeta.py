"""Search by alpha-beta, in its negamax form, with a transposition table.

Suppose that move a scores 30 after the best reply. Once any reply holds move b to 30 or less, b
cannot be better, so its other replies are skipped. The search is quickest if good moves come first:

- The transposition table remembers each position's best move, which is tried first the next time.
- A later move is only tested for whether it beats the best so far (a null window). The later it
  comes, the shallower that test is (late move reductions). If it passes, it is searched in full.

A game's subclass adds `after`. Positions are immutable, so a search can be abandoned at any step.
"""

from typing import TYPE_CHECKING, Any

from ttt.engine.dice import Dice
from ttt.engine.search.base import PROVED, TABLE_SIZE, WON

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterator, Sequence

    from ttt.engine.search.base import Scoring

    # Choices are the moves to try, best first; the depth that each uses up; the score of the moves
    # left out; and whether that score is a guess.
    Choices = tuple[list[int], Sequence[int], int, bool]

# Depth is counted in quarters of a ply, so that a move can use up more or less than a whole ply.
PLY = 4
# This is the depth of a table entry that depends on no guess.
_EXACT = 10_000
_UNKNOWN = (0, -WON, WON, -1)
# The lowest bits of a mark's key are a hash of this size (see `add_keys`).
_HASH_BITS = 30
# This leaves room for the sum of a full board's hashes.
_FIRST_OWN_BIT = 40


class AlphaBeta:
    """This is the base class of each game's tree search, and it owns the transposition table.

    An entry holds for any game that reaches its position, so a tree may be kept between requests.
    """

    def __init__(self) -> None:
        self.guesses = 0
        # An entry has the depth searched, a lower and an upper bound on the score, and the best
        # move.
        self._transpositions: dict[Hashable, tuple[int, int, int, int]] = {}

    def after(self, position: Any, move: int, depth: int, alpha: int, beta: int) -> "Scoring":
        """Return the mover's score for `move`, or a bound if that is outside alpha to beta.

        `depth` is the depth that is left after the move. To search deeper, an implementation tries
        `recall`, and then calls `search`.
        """
        raise NotImplementedError

    def recall(self, key: "Hashable", depth: int, alpha: int, beta: int) -> int | None:
        """Return what `search` would return if the table knows it, or else None.

        Only equal positions may share a key.
        """
        entry = self._transpositions.get(key)
        if entry:
            searched, lower, upper, _ = entry
            if lower >= beta or upper <= alpha or lower == upper:
                is_certain = searched == _EXACT or lower >= PROVED or upper <= -PROVED
                if is_certain or searched >= depth:
                    self.guesses += not is_certain
                    return lower if lower >= beta else upper
        return None

    def known_win(self, key: "Hashable") -> tuple[int, int] | None:
        """Return the move and score of a win that an earlier search has proved, if any."""
        _, lower, _, move = self._transpositions.get(key, _UNKNOWN)
        return (move, lower) if lower >= PROVED else None

    def search(
        self, position: Any, key: "Hashable", choices: "Choices", depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """Search `choices`, and return the mover's score or a bound outside alpha to beta."""
        (moves, costs, best, is_guess), table = choices, self._transpositions
        guesses, favourite = self.guesses, table.get(key, _UNKNOWN)[3]
        if favourite in moves:
            moves.insert(0, moves.pop(moves.index(favourite)))
        floor, is_first, full = alpha, True, depth - costs[0]
        for move, cost in zip(moves, costs):
            score = WON
            if not is_first and full > 0 and (cost > costs[0] or beta > floor + 1):
                score = yield from self.after(position, move, depth - cost, floor, floor + 1)
            if score > floor:
                score = yield from self.after(position, move, full, floor, beta)
            is_first = False
            if score > best:
                best = score
            if score > floor:
                floor, favourite = score, move
            if best >= beta:
                break
        self.guesses += is_guess
        if len(table) >= TABLE_SIZE:
            table.clear()
        searched = _EXACT if guesses == self.guesses else depth
        lower, upper = best if best > alpha else -WON, best if best < beta else WON
        table[key] = (searched, lower, upper, favourite)
        return best


def add_keys(keys: tuple[list[int], ...], cells: int) -> "Iterator[None]":
    """Fill in the key of a mark by side and cell, continuing any abandoned call.

    A position's key in the transposition table is the sum of the keys of its marks. Each of those
    has a bit of its own, so no two positions share a key and no collision can cause a false proof.
    The lower bits hold a random (Zobrist) number, because MicroPython hashes only the low bits.
    """
    for cell in range(len(keys[0]), cells):
        zobrist = Dice(cell).below(1 << 2 * _HASH_BITS)
        for side, number in enumerate(divmod(zobrist, 1 << _HASH_BITS)):
            keys[side].append(1 << _FIRST_OWN_BIT + 2 * cell + side | number)
        if not cell % 4:
            yield None
