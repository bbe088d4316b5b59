"""A position's whole solution: every move that wins in time, each met by a longest defence."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from ttt import GameState, Move

Line = tuple[Move, ...]

_DEFENCES_COMPARED = 6


class WinFinder(Protocol):
    """`moves` counts the winner's own."""

    def wins(self, game: GameState, moves: int) -> bool:
        """Whether the mover can force a win within so many moves."""

    def winning_moves(self, game: GameState, moves: int) -> Iterator[Move]:
        """All that do, where there is no quicker win."""

    def defences(self, game: GameState) -> list[Move]:
        """All that may matter, with those that look like a defence first."""

    def choices(self, game: GameState) -> int:
        """How many moves a player has to think about."""


def win_length(finder: WinFinder, game: GameState, most: int) -> int | None:
    return next((moves for moves in range(1, most + 1) if finder.wins(game, moves)), None)


def lines_from(
    finder: WinFinder, game: GameState, winning: list[Move], moves: int
) -> Iterator[Line]:
    """Each way to the end, from a position whose quickest wins are `winning`, in `moves`."""
    for move in sorted(winning):
        if moves == 1:
            yield (move,)
            continue
        reply, following = _best_defence(finder, game.after(move), moves - 1)
        for line in lines_from(finder, game.after(move).after(reply), following, moves - 1):
            yield (move, reply, *line)


def _best_defence(finder: WinFinder, game: GameState, moves: int) -> tuple[Move, list[Move]]:
    """Of those that last all `moves`, one that leaves few ways to win; and those ways."""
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
