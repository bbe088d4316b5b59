"""Wins by continuous fours, each of which leaves one reply, and the defences to a double four."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Generator

    from ttt.engine.grid.board import Board, Threats

    # Returns the first move of a win, and how many moves by both sides that win takes.
    Hunt = Generator[None, None, tuple[int, int] | None]


def defences(fours: dict[int, list[int]]) -> "set[int] | None":
    """The only cells that can stop every double four in `fours`. None if there is no such threat.

    Any other move loses, unless it makes a four itself.
    """
    cells = None
    for cell, finishers in fours.items():
        if len(finishers) > 1:
            stops = set(finishers + [cell]) if len(finishers) == 2 else {cell}
            cells = stops if cells is None else cells & stops
    return cells


class FourHunter:
    """Hunts for the side to move, which must have no win in hand, for at most `steps` fours.

    A `focused` hunt plays only fours in line with its earlier ones. It misses a few wins, but
    does not drown in the orders of unrelated fours.
    """

    def __init__(self, board: "Board", steps: int, focused: bool) -> None:
        self._board = board
        self._steps = steps
        self._focused = focused
        self._tried: dict[int, int] = {}

    def hunt(
        self,
        threats: "tuple[Threats, Threats]",
        moves: int,
        zone: "set[int] | None" = None,
        path: int = 0,
    ) -> "Hunt":
        """A win within `moves` of the hunter's own, the last included."""
        (_, fours), (their_wins, _) = threats
        if len(their_wins) > 1:
            return None
        cells = [cell for cell in their_wins if cell in fours] if their_wins else list(fours)
        for cell in cells:
            if len(fours[cell]) > 1:
                return cell, 3
        for cell in cells if moves > 2 else ():
            if zone is None or cell in zone or their_wins:
                win = yield from self._try(cell, fours[cell][0], moves - 1, zone, path)
                if win:
                    return cell, win[1] + 2
        return None

    def _try(self, cell: int, block: int, moves: int, zone: "set[int] | None", path: int) -> "Hunt":
        # The same for any order of the same fours. A clash can only hide a win, never invent one.
        path ^= (cell * 367 + block + 1) * 7919 % 999_983 * 1021
        if self._steps <= 0 or self._tried.get(path, 0) >= moves:
            return None
        self._steps -= 1
        self._tried[path] = moves
        board = self._board
        board.place(cell)
        board.place(block)
        yield None
        if self._focused:
            near = board.layout.around(cell)
            zone = zone | near if zone else near
        win = yield from self.hunt(board.threats(), moves, zone, path)
        board.lift()
        board.lift()
        return win
