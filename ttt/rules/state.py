"""One game: its rules and its stack of moves."""

from typing import TYPE_CHECKING

from ttt.rules.catalog import empty_position, rules_named
from ttt.rules.errors import GameOverError, IllegalMoveError, OccupiedError, OutOfRangeError
from ttt.rules.marks import EMPTY, other, player_of
from ttt.rules.moves import Move, MoveStack
from ttt.rules.notation import square_name
from ttt.rules.position import FADING, Region, Rules
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from collections.abc import Iterable


class GameState:
    """A game of `classic`, `infinite`, `misere`, `gomoku`, `ultimate` or `RxC-K`.

    X moves first. Raises ValueError for any other name.

    >>> game = GameState()
    >>> game.add_move(Move(1, 1))
    >>> game.current_player
    'O'
    >>> game.undo_last(), game.undo_last()
    (True, False)
    """

    def __init__(self, rules: str = "classic") -> None:
        self._position = empty_position(rules_named(rules))
        self._moves = MoveStack()

    @property
    def rules(self) -> Rules:
        """The rule set, with its `name`, `rows` and `cols`."""
        return self._position.rules

    @property
    def board(self) -> list[list[str]]:
        """A copy of the cells: `board[row][col]` is "X", "O" or " "."""
        return [list(row) for row in self._position.cells]

    @property
    def moves(self) -> MoveStack:
        """A copy of the moves played."""
        return MoveStack(self._moves)

    @property
    def current_player(self) -> str:
        """Whose turn it is: "X" or "O"."""
        return player_of(len(self._moves))

    @property
    def marks_kept(self) -> int:
        """How many of its newest marks each side keeps. 0 where all stay."""
        return self._position.marks_kept

    def add_move(self, move: Move) -> None:
        """Play `move` for the current player.

        A refused move changes nothing. It raises GameOverError, OutOfRangeError, OccupiedError
        or WrongBoardError, checked in that order.
        """
        if self._position.winner is not None:
            raise GameOverError(say("The game is over."))
        move = self._on_board(move)
        mark = self._position.cells[move.row][move.col]
        if mark != EMPTY:
            taken = say(
                "Square {square} is already taken by {mark}.", square=square_name(move), mark=mark
            )
            is_fading = self.cues().get(move) == FADING
            raise OccupiedError(joined(taken, say("It goes only after you move.") * is_fading))
        self._position.check(move)
        self._position.place(move, self.current_player)
        self._moves.push(move)

    def undo_last(self) -> bool:
        """Take back the latest move, after the end too. False when there is none."""
        if not self._moves:
            return False
        self._position.lift(self._moves.pop())
        return True

    def legal_moves(self) -> list[Move]:
        """Every move that `add_move` would accept, in row order."""
        return self._position.legal_moves() if self._position.winner is None else []

    def winner(self) -> str | None:
        """None while the game goes on, then "X", "O" or DRAW."""
        return self._position.winner

    def winning_lines(self) -> list[tuple[Move, ...]]:
        """Every line that ended the game. In ultimate these are lines of small boards."""
        return list(self._position.lines)

    def last_player_won(self) -> bool:
        """Whether the player who moved last has won. In misère that never happens."""
        return self._position.winner == other(self.current_player)

    def small_boards(self) -> list[list[str]]:
        """In ultimate, 3 rows of "X", "O", DRAW, or " " for an open board. Otherwise empty."""
        return self._position.small_boards()

    def regions(self) -> list[Region]:
        """The parts of the board that are won as a whole. Most games have none."""
        return self._position.regions()

    def strokes(self) -> list[tuple[Move, Move]]:
        """The cells between which to strike out each line that ended the game."""
        return self._position.strokes()

    def cues(self) -> dict[Move, str]:
        """The cells that are special just now, each with a cue from position.py."""
        return self._position.cues()

    def __str__(self) -> str:
        divider = "\n" + "-" * (2 * self.rules.cols - 1) + "\n"
        return divider.join(["|".join(row) for row in self._position.cells])

    def _on_board(self, move: Move) -> Move:
        """`move` as a Move of two ints, whatever kind of pair and of whole number it came as."""
        row, col = move
        rules = self._position.rules
        if _is_index(row, rules.rows) and _is_index(col, rules.cols):
            return Move(int(row), int(col))
        raise OutOfRangeError(
            f"There is no square at row {row}, column {col}: rows run from 0 to {rules.rows - 1}"
            f" and columns from 0 to {rules.cols - 1}."
        )


def replay(rules: str, moves: "Iterable[Move]") -> GameState:
    """The game after `moves`. Raises ValueError, naming the first that is illegal."""
    game = GameState(rules)
    for number, move in enumerate(moves, 1):
        try:
            game.add_move(move)
        except IllegalMoveError as error:
            why = say("It is off the board.") if isinstance(error, OutOfRangeError) else str(error)
            what = say(
                "Move {number} ({square}) is illegal.", number=number, square=square_name(move)
            )
            raise ValueError(joined(what, why)) from None
    return game


def _is_index(value: int, size: int) -> bool:
    try:
        return 0 <= value < size and value == int(value)
    except TypeError:
        return False
