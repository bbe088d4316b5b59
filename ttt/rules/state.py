"""Define `GameState`, the class through which a program plays any of the games.

It keeps the stack of moves and makes the checks that all games share. It leaves what differs
between games, such as who has won, to a `Position` (see position.py).
"""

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
    """A game state is one game in progress or finished: its rules and the moves played.

    `rules` is `classic`, `infinite`, `misere`, `gomoku`, `ultimate`, `gravity`, or a size such as
    `4x5-4` (4 rows, 5 columns, 4 in a row). Any other name raises ValueError. X moves first.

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

    # Some methods import a module only when they are called, so that the page starts sooner.
    @classmethod
    def from_moves(cls, text: str, rules: str = "classic") -> "Self":
        """Build a game from a list of moves, such as `b2a1c3` or `1. b2 a1 2. c3`.

        In `gravity`, the list may give columns from 1 to 7, such as `4453`. Raises ValueError if a
        move is unreadable or illegal.
        """
        from ttt.rules.transcript import WrittenMoves

        return WrittenMoves(text).game(rules, lambda name, moves: _played(cls(name), moves))

    @classmethod
    def from_text(cls, text: str, rules: str | None = None) -> "Self":
        """Build a game from a list of moves, a drawn board, a link or an SGF record.

        Without `rules`, use the rules that the text names, or else the first of `classic`,
        `ultimate`, `gomoku` and `gravity` in which it is legal. Raises ValueError if none fits.

        >>> GameState.from_text("(;GM[4]SZ[15];B[hh];W[ih])")
        GameState.from_moves('h8 i8', rules='gomoku')
        """
        from ttt.rules.reader import source_of

        return source_of(text, rules).game(rules, lambda name, moves: _played(cls(name), moves))

    @classmethod
    def from_board(cls, rows: "str | Iterable[Iterable[Any]]", rules: str = "classic") -> "Self":
        """Build a game that reaches a board such as `["X-O", "-X-", "---"]`.

        The order of the moves is made up. Raises ValueError if no game has that board.
        """
        from ttt.rules.diagram import moves_to_reach

        game = cls(rules)
        return _played(game, moves_to_reach(rows, game.rules))

    @property
    def rules(self) -> Rules:
        """Return the rule set, which has a `name`, `rows` and `cols`."""
        return self._position.rules

    @property
    def board(self) -> list[list[str]]:
        """Return a copy of the cells, in which `board[row][col]` is "X", "O" or " "."""
        return [list(row) for row in self._position.cells]

    @property
    def moves(self) -> MoveStack:
        """Return a copy of the stack of moves played."""
        return MoveStack(self._moves)

    @property
    def current_player(self) -> str:
        """Return the mark of the player to move, "X" or "O"."""
        return O if len(self._moves) % 2 else X

    @property
    def marks_kept(self) -> int:
        """Return how many marks each side keeps in `infinite`, or 0 where all marks stay."""
        return self._position.marks_kept

    @property
    def marks_fall(self) -> bool:
        """Say whether a player chooses only a column, as in `gravity`."""
        return self._position.marks_fall

    def landing(self, move: "Sequence[int] | str") -> Move:
        """Return the square on which a mark comes to rest if it is put at `move`.

        Where marks fall, that is the lowest free square of the column, or the top of a full one.
        In other games it is `move` itself.

        >>> GameState.from_moves("d6", "gravity").landing("d1")
        Move(row=4, col=3)
        """
        return self._position.landing(on_board(move, self.rules))

    def add_move(self, move: "Sequence[int] | str") -> None:
        """Play a move for the current player. Give a Move, a (row, col) pair or a name like "b2".

        A refused move changes nothing. It raises GameOverError, OutOfRangeError, OccupiedError
        or WrongBoardError, checked in that order. In `gravity`, a square with an empty square
        below it raises their base class, IllegalMoveError.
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
            if self.cues().get(move) == FADING:
                taken = joined(taken, say("It goes only after you move."))
            raise OccupiedError(taken)
        position.check(move)
        position.place(move, O if len(moves) % 2 else X)
        moves.push(move)

    def undo_last(self) -> bool:
        """Take back the latest move, even in a finished game. Return False if there is none."""
        if not self._moves:
            return False
        self._position.lift(self._moves.pop())
        return True

    def copy(self) -> "Self":
        """Return a copy that can be played without changing this game."""
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():  # A subclass may have attributes of its own.
            setattr(twin, name, value)
        twin._position, twin._moves = self._position.copy(), MoveStack(self._moves)
        return twin

    def after(self, move: "Sequence[int] | str") -> "Self":
        """Return a copy with `move` played. It raises the same errors as `add_move`."""
        twin = self.copy()
        twin.add_move(move)
        return twin

    def key(self) -> "Hashable":
        """Return a key for a cache. Games with equal keys have the same moves and results ahead."""
        position = self._position
        marks = "".join(["".join(row) for row in position.cells])
        return position.rules.name, marks, self.current_player, position.winner or position.memory()

    def legal_moves(self) -> list[Move]:
        """Return every move that `add_move` would accept, in row order."""
        return self._position.legal_moves() if self._position.winner is None else []

    def winner(self) -> str | None:
        """Return "X", "O" or DRAW if the game is over, and None while it goes on."""
        return self._position.winner

    def winning_lines(self) -> list[tuple[Move, ...]]:
        """Return every line that ended the game. In ultimate, these are lines of small boards."""
        return self._position.lines

    def last_player_won(self) -> bool:
        """Say whether the player who moved last has won. In misère that never happens."""
        return self._position.winner == other(self.current_player)

    def has_open_line(self) -> bool:
        """Say whether either player could still make a line. If not, play goes on to a draw."""
        return self._position.has_open_line()

    def small_boards(self) -> list[list[str]]:
        """Return the results of ultimate's small boards, or an empty list in any other game.

        There are three rows of "X", "O", DRAW, or " " for a board that is still open.
        """
        return self._position.small_boards()

    def regions(self) -> list[Region]:
        """Return the parts of the board that are won as a whole: ultimate's small boards."""
        return self._position.regions()

    def strokes(self) -> list[tuple[Move, Move]]:
        """Return the two end cells of each line that ended the game, for drawing a stroke."""
        return self._position.strokes()

    def cues(self) -> dict[Move, str]:
        """Return the cells to highlight, each with a cue from position.py, such as FADING."""
        return self._position.cues()

    def __str__(self) -> str:
        divider = "\n" + "-" * (2 * self.rules.cols - 1) + "\n"
        return divider.join(["|".join(row) for row in self._position.cells])

    def __repr__(self) -> str:
        from ttt.rules.picture import as_code

        return as_code(self._position, list(self._moves))

    def _repr_html_(self) -> str:
        """Return the board as an HTML table, which a Jupyter notebook shows."""
        from ttt.rules.notebook import as_html

        return as_html(self._position, list(self._moves))

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, memo: "dict[int, object]") -> "Self":
        """Copy the game quickly. Students search with `deepcopy`, which by default is slow."""
        from copy import deepcopy

        twin = memo[id(self)] = self.copy()
        for name in self.__dict__.keys() - {"_position", "_moves"}:
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin


def replay(rules: str, moves: "Iterable[Move]") -> GameState:
    """Return the game after `moves`. Raises ValueError, which names the first illegal move."""
    return _played(GameState(rules), moves)


def _played(game: "_Game", moves: "Iterable[Move]") -> "_Game":
    """Play `moves` in `game` and return it. Raises ValueError at the first illegal move."""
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
