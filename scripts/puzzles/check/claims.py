"""Check everything that the page takes on trust about a forced win."""

from collections.abc import Callable
from typing import Protocol

from scripts.puzzles.check.gomoku import GomokuReferee
from scripts.puzzles.check.minimax import GravityReferee, InfiniteReferee, UltimateReferee
from ttt.puzzles.forced import ForcedWin
from ttt.rules.moves import Move
from ttt.rules.notation import write_moves
from ttt.rules.state import replay


class Referee(Protocol):
    """A referee finds the winning moves of a position by its own search."""

    def winning_moves(self, played: list[Move], moves: int) -> set[Move]:
        """Return every move with which the mover forces a win in at most `moves` of their own."""


REFEREES: dict[str, Callable[[], Referee]] = {
    "infinite": InfiniteReferee,
    "ultimate": UltimateReferee,
    "gomoku": GomokuReferee,
    "gravity": GravityReferee,
}


class FalseClaimError(Exception):
    """This error means that a puzzle's stored solution is wrong."""


def check(puzzle: ForcedWin) -> None:
    """Prove `puzzle`, or raise FalseClaimError with its first fault."""
    for line in puzzle.lines:
        _check_ending(puzzle, line)
    _check_turn(puzzle, REFEREES[puzzle.rules](), [], puzzle.length)


def _check_ending(puzzle: ForcedWin, line: list[Move]) -> None:
    """Check that `line` ends in a win of the right length, by the rules that the page uses."""
    try:
        game = replay(puzzle.rules, puzzle.opening + line)
    except ValueError as error:
        raise FalseClaimError(f"{write_moves(line)} cannot be played. {error}") from None
    if len(line) != 2 * puzzle.length - 1 or not game.last_player_won():
        raise FalseClaimError(f"{write_moves(line)} does not end in a win in {puzzle.length}.")


def _check_turn(puzzle: ForcedWin, referee: Referee, played: list[Move], left: int) -> None:
    """Check that after `played` the puzzle accepts exactly the moves that win in `left`.

    No move may win sooner. That also proves that the defence before it was a longest defence,
    because the attacker's previous move won in time against every defence.
    """
    position, accepted = puzzle.opening + played, set(puzzle.next_moves(played))
    where = f"After {write_moves(played)}" if played else "At the start"
    if left > 1 and (quicker := referee.winning_moves(position, left - 1)):
        raise FalseClaimError(f"{where}, {_named(quicker)} wins sooner than in {left}.")
    winning = referee.winning_moves(position, left)
    if accepted - winning:
        raise FalseClaimError(f"{where}, {_named(accepted - winning)} does not win in {left}.")
    if winning - accepted:
        raise FalseClaimError(f"{where}, {_named(winning - accepted)} also wins in {left}.")
    for move in sorted(accepted) if left > 1 else []:
        defence, *others = puzzle.next_moves([*played, move])
        if others:
            raise FalseClaimError(f"{where}, {_named({move})} has more than one defence.")
        _check_turn(puzzle, referee, [*played, move, defence], left - 1)


def _named(moves: set[Move]) -> str:
    return write_moves([min(moves)])
