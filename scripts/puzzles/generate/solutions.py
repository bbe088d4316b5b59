"""Work out a whole solution: every move that wins in time, each met by a longest defence."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from ttt import GameState, Move

Line = tuple[Move, ...]

_DEFENCES_COMPARED = 6


class WinFinder(Protocol):
    """A win finder searches one game for forced wins. `moves` counts only the winner's moves."""

    def wins(self, game: GameState, moves: int) -> bool:
        """Say whether the mover can force a win within `moves`."""

    def winning_moves(self, game: GameState, moves: int) -> Iterator[Move]:
        """Yield every move that wins within `moves`. The position must have no quicker win."""

    def defences(self, game: GameState) -> list[Move]:
        """Return every reply that may matter. Those that look like a defence come first."""

    def choices(self, game: GameState) -> int:
        """Return how many moves a player has to think about."""


def win_length(finder: WinFinder, game: GameState, most: int) -> int | None:
    """Return the length of the mover's quickest win, or None if there is none within `most`."""
    return next((moves for moves in range(1, most + 1) if finder.wins(game, moves)), None)


def lines_from(
    finder: WinFinder, game: GameState, winning: list[Move], moves: int
) -> Iterator[Line]:
    """Yield each line of the solution. `winning` are the quickest wins, which take `moves`."""
    for move in sorted(winning):
        if moves == 1:
            yield (move,)
            continue
        reply, following = _best_defence(finder, game.after(move), moves - 1)
        for line in lines_from(finder, game.after(move).after(reply), following, moves - 1):
            yield (move, reply, *line)


def _best_defence(finder: WinFinder, game: GameState, moves: int) -> tuple[Move, list[Move]]:
    """Return a reply that lasts all `moves` and leaves few winning moves, and those moves."""
    longest = (
        reply
        for reply in finder.defences(game)
        if moves == 1 or not finder.wins(game.after(reply), moves - 1)
    )
    options = [
        (reply, list(finder.winning_moves(game.after(reply), moves)))
        for reply in islice(longest, _DEFENCES_COMPARED)
    ]
    return min(options, key=lambda option: len(option[1]))
