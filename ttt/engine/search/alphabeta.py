"""Alpha-beta, as every unsolved game searches: negamax with a transposition table.

Say that a's reply leaves us 30. Then b is worth a look only until one reply to it holds us to 30
or less, and its other replies are never seen. So the order of moves is everything:

- The best move of the last visit, from the transposition table, goes first.
- Each later move is only asked whether it beats the best so far, by a null window, and less
  deeply the later it comes (late move reductions). If it does, it is searched again in full.

A game adds `after`. Its positions never change, so a search can be dropped anywhere.
"""

from typing import TYPE_CHECKING, Any

from ttt.engine.search.base import PROVED, TABLE_SIZE, WON

if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence

    from ttt.engine.search.base import Scoring

    # The moves to try, best first; the depth that each uses up; the score of those left out, and
    # whether that is a guess.
    Choices = tuple[list[int], Sequence[int], int, bool]

# Depth is counted in parts of a move, since some moves deserve less of it than others.
PLY = 4
# The depth of an entry that rests on no guess.
_EXACT = 10_000
_UNKNOWN = (0, -WON, WON, -1)


class AlphaBeta:
    """What it learns of a position holds in any game that reaches it, so it may be kept."""

    def __init__(self) -> None:
        self.guesses = 0
        # The depth searched, a lower and an upper bound on the score, and the best move.
        self._transpositions: dict[Hashable, tuple[int, int, int, int]] = {}

    def after(self, position: Any, move: int, depth: int, alpha: int, beta: int) -> "Scoring":
        """The mover's score for `move`, or a bound on it if that is outside alpha to beta.

        `depth` is left for what follows. To go on, it tries `recall`, and then `search`.
        """
        raise NotImplementedError

    def recall(self, key: "Hashable", depth: int, alpha: int, beta: int) -> int | None:
        """What `search` would give, if the table knows. Only equal positions may share a key."""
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
        """The move and score of a win that an earlier search has proved."""
        _, lower, _, move = self._transpositions.get(key, _UNKNOWN)
        return (move, lower) if lower >= PROVED else None

    def search(
        self, position: Any, key: "Hashable", choices: "Choices", depth: int, alpha: int, beta: int
    ) -> "Scoring":
        """The mover's score, or a bound on it if that is outside alpha to beta."""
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
