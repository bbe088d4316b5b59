"""One game: its rules and its stack of moves."""

from typing import TYPE_CHECKING

from ttt.rules.catalog import empty_position, rules_named
from ttt.rules.errors import GameOverError, IllegalMoveError, OccupiedError, OutOfRangeError
from ttt.rules.marks import EMPTY, O, X, other
from ttt.rules.moves import Move, MoveStack
from ttt.rules.notation import square_name
from ttt.rules.position import FADING, Region, Rules
from ttt.rules.squares import on_board
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Sequence
    from typing import Any, Self, TypeVar

    _Game = TypeVar("_Game", bound="GameState")


class GameState:
    """A game of `classic`, `infinite`, `misere`, `gomoku`, `ultimate`, `gravity` or `RxC-K`.

    X moves first. Raises ValueError for any other name.

    >>> game = GameState()
    >>> game.add_move(Move(1, 1))
    >>> game.current_player
    'O'
    >>> game.after("a1")
    GameState.from_moves('b2 a1', rules='classic')
    >>> game.undo_last(), game.undo_last()
    (True, False)
    """

    def __init__(self, rules: str = "classic") -> None:
        self._position = empty_position(rules_named(rules))
        self._moves = MoveStack()

    # The page's start needs none of the modules that are imported within methods.
    @classmethod
    def from_moves(cls, text: str, rules: str = "classic") -> "Self":
        """The game in a list such as `b2a1c3` or `1. b2 a1 2. c3`. Raises ValueError.

        In `gravity`, the list may be of columns from 1 to 7, such as `4453`.
        """
        from ttt.rules.transcript import WrittenMoves

        return WrittenMoves(text).game(rules, lambda name, moves: _played(cls(name), moves))

    @classmethod
    def from_text(cls, text: str, rules: str | None = None) -> "Self":
        """The game in a list of moves, a drawn board, a link or an SGF record.

        Without `rules`, it is the game that the text names, or else the first of `classic`,
        `ultimate`, `gomoku` and `gravity` in which it is legal. Raises ValueError.

        >>> GameState.from_text("(;GM[4]SZ[15];B[hh];W[ih])")
        GameState.from_moves('h8 i8', rules='gomoku')
        """
        from ttt.rules.reader import source_of

        return source_of(text, rules).game(rules, lambda name, moves: _played(cls(name), moves))

    @classmethod
    def from_board(cls, rows: "str | Iterable[Iterable[Any]]", rules: str = "classic") -> "Self":
        """A game that reaches a board such as `["X-O", "-X-", "---"]`. Raises ValueError."""
        from ttt.rules.diagram import moves_to_reach

        game = cls(rules)
        return _played(game, moves_to_reach(rows, game.rules))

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
        return O if len(self._moves) % 2 else X

    @property
    def marks_kept(self) -> int:
        """How many of its newest marks each side keeps. 0 where all stay."""
        return self._position.marks_kept

    @property
    def marks_fall(self) -> bool:
        """Whether a player chooses only a column, as in `gravity`."""
        return self._position.marks_fall

    def landing(self, move: "Sequence[int] | str") -> Move:
        """The square on which a mark comes to rest if it is put at `move`.

        Where marks fall, that is the lowest free square of the column, or the top of a full one.
        In other games it is `move` itself.

        >>> GameState.from_moves("d6", "gravity").landing("d1")
        Move(row=4, col=3)
        """
        return self._position.landing(on_board(move, self.rules))

    def add_move(self, move: "Sequence[int] | str") -> None:
        """Play a Move, a pair or a square's name such as "b2", for the current player.

        A refused move changes nothing. It raises GameOverError, OutOfRangeError, OccupiedError
        or WrongBoardError, checked in that order. A floating square in `gravity` raises their
        base class, IllegalMoveError.
        """
        position, moves = self._position, self._moves
        if position.winner is not None:
            raise GameOverError(say("The game is over."))
        move = on_board(move, position.rules)
        mark = position.cells[move[0]][move[1]]
        if mark != EMPTY:
            taken = say(
                "Square {square} is already taken by {mark}.", square=square_name(move), mark=mark
            )
            if position.marks_fall and position.cells[0][move[1]] != EMPTY:
                taken = say("That column is full.")
            is_fading = self.cues().get(move) == FADING
            raise OccupiedError(joined(taken, say("It goes only after you move.") * is_fading))
        position.check(move)
        position.place(move, O if len(moves) % 2 else X)
        moves.push(move)

    def undo_last(self) -> bool:
        """Take back the latest move, after the end too. False when there is none."""
        if not self._moves:
            return False
        self._position.lift(self._moves.pop())
        return True

    def copy(self) -> "Self":
        """An independent game."""
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():  # A subclass may have more.
            setattr(twin, name, value)
        twin._position, twin._moves = self._position.copy(), MoveStack(self._moves)
        return twin

    def after(self, move: "Sequence[int] | str") -> "Self":
        """A copy with `move` played. Raises as `add_move` does."""
        twin = self.copy()
        twin.add_move(move)
        return twin

    def key(self) -> "Hashable":
        """For a cache: games with equal keys have the same future, however they came about."""
        position = self._position
        marks = "".join(["".join(row) for row in position.cells])
        return position.rules.name, marks, self.current_player, position.winner or position.memory()

    def legal_moves(self) -> list[Move]:
        """Every move that `add_move` would accept, in row order."""
        return self._position.legal_moves() if self._position.winner is None else []

    def winner(self) -> str | None:
        """None while the game goes on, then "X", "O" or DRAW."""
        return self._position.winner

    def winning_lines(self) -> list[tuple[Move, ...]]:
        """Every line that ended the game. In ultimate these are lines of small boards."""
        return self._position.lines

    def last_player_won(self) -> bool:
        """Whether the player who moved last has won. In misère that never happens."""
        return self._position.winner == other(self.current_player)

    def has_open_line(self) -> bool:
        """False once every line is blocked for both players. The game still goes on to its end."""
        return self._position.has_open_line()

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

    def __repr__(self) -> str:
        from ttt.rules.picture import as_code

        return as_code(self._position, list(self._moves))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from ttt.rules.notebook import as_html

        return as_html(self._position, list(self._moves))

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, memo: "dict[int, object]") -> "Self":
        """Students search with `deepcopy`, which by itself is ten times slower."""
        from copy import deepcopy

        twin = memo[id(self)] = self.copy()
        for name in self.__dict__.keys() - {"_position", "_moves"}:
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin


def replay(rules: str, moves: "Iterable[Move]") -> GameState:
    """The game after `moves`. Raises ValueError, naming the first that is illegal."""
    return _played(GameState(rules), moves)


def _played(game: "_Game", moves: "Iterable[Move]") -> "_Game":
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
