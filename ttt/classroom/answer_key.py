"""Solve every position of the classic game, so that students' answers can be checked."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

from ttt.classroom.board_format import with_mark
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

WIN, TIE, LOSS = 1, 0, -1


@dataclass(frozen=True, eq=False)
class Solved:
    """A solved position knows its result under best play.

    `value` is WIN, TIE or LOSS for the player to move. `plies` is the number of moves that best
    play takes to end the game.
    """

    game: GameState
    cells: str
    value: int
    plies: int
    following: "dict[int, Solved]"  # Each legal square maps to the position after it.

    @cached_property
    def result(self) -> str:
        """Return X, O or DRAW, or EMPTY while the game goes on."""
        return self.game.winner() or EMPTY

    @cached_property
    def moves(self) -> str:
        return write_moves(self.game.moves)

    @cached_property
    def lines(self) -> set[str]:
        """Return the kinds of line that have won, out of "rows", "columns" and "diagonals"."""
        return {
            "rows" if first.row == last.row else "columns" if first.col == last.col else "diagonals"
            for first, *_, last in self.game.winning_lines()
        }

    @cached_property
    def topic(self) -> str:
        """Return the criterion that this position tests in code that detects the game's end."""
        if not self.lines:
            return "draw" if self.result == DRAW else "ongoing"
        return min(self.lines) if EMPTY in self.cells else "ninth_move"

    def keeps_value(self, square: int) -> bool:
        """Say whether a move to `square` is a best move, which leaves the result unchanged."""
        return -self.following[square].value == self.value


def square_of(move: Move) -> int:
    return 3 * move.row + move.col


def move_at(square: int) -> Move:
    return Move(*divmod(square, 3))


@cache
def positions() -> dict[str, Solved]:
    """Return all 5,478 positions by their cells, starting with those with the fewest marks."""
    game = GameState()
    known: dict[str, Solved] = {}

    def solve(cells: str) -> Solved:
        following = {}
        for move in game.legal_moves():
            after = with_mark(cells, square_of(move))
            if after not in known:
                game.add_move(move)
                solve(after)
                game.undo_last()
            following[square_of(move)] = known[after]
        known[cells] = Solved(game.copy(), cells, *_outcome(game, following), following)
        return known[cells]

    solve(EMPTY * 9)
    return {cells: known[cells] for cells in sorted(known, key=lambda one: -one.count(EMPTY))}


@cache
def games_to_every_end() -> list[tuple[int, ...]]:
    """Return the squares of one game for each of the 958 final positions, shortest first.

    A bug may show in only one order of moves. Each game is therefore traced back through the
    positions that have been visited least, and each line is completed from each of its squares.
    """
    earlier: defaultdict[Solved, list[tuple[int, Solved]]] = defaultdict(list)
    for solved in positions().values():
        for square, after in solved.following.items():
            earlier[after].append((square, solved))
    rng, uses, games = random.Random(0), Counter[object](), []
    for end in (solved for solved in positions().values() if not solved.following):
        squares, solved = [], end
        while earlier[solved]:
            finish = (end.result, *end.game.winning_lines()) if solved is end else None
            steps = {(finish, at) if finish else one: (at, one) for at, one in earlier[solved]}
            rarest = min(steps, key=lambda step: (uses[step], rng.random()))
            uses[rarest] += 1
            square, solved = steps[rarest]
            squares.append(square)
        games.append(tuple(reversed(squares)))
    return games


def _outcome(game: GameState, following: dict[int, Solved]) -> tuple[int, int]:
    """Return a position's `value` and `plies`, given the positions that follow it."""
    if not following:
        return TIE if game.winner() == DRAW else LOSS, 0
    value = max(-one.value for one in following.values())
    lengths = [one.plies + 1 for one in following.values() if -one.value == value]
    return value, min(lengths) if value == WIN else max(lengths)
