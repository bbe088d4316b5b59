"""Set up a position by placing marks. The position need not be legal until Done is pressed."""

from collections.abc import Sequence

from ttt.match.library import Library
from ttt.rules.catalog import rules_named
from ttt.rules.marks import EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, write_moves
from ttt.rules.position import Rules
from ttt.rules.squares import on_board
from ttt.rules.state import GameState
from ttt.sentences import say
from ttt.web.activity import SET_UP, ActivityView, Exercise
from ttt.web.model import STANDING, Button, Card
from ttt.web.study.studying import study_link

_IN_TURN = ""
_NEXT_BRUSH = {_IN_TURN: X, X: O, O: _IN_TURN}


class Sketch(GameState):
    """A sketch is a board of freely placed marks, with no moves behind them.

    Its current player is the side whose mark a tap would place.
    """

    def __init__(self, rules: str, marks: dict[Move, str], brush: str) -> None:
        super().__init__(rules)
        self._marks = marks
        held = list(marks.values())
        self._brush = brush or (O if held.count(X) > held.count(O) else X)

    @property
    def board(self) -> list[list[str]]:
        cells = [[EMPTY] * self.rules.cols for _ in range(self.rules.rows)]
        for move, mark in self._marks.items():
            cells[move.row][move.col] = mark
        return cells

    @property
    def current_player(self) -> str:
        return self._brush

    def legal_moves(self) -> list[Move]:
        return sorted({self.landing(one) for one in _squares(self.rules) if one not in self._marks})

    def landing(self, move: "Sequence[int] | str") -> Move:
        """Return the square that a tap means. A tap on a mark means that mark's own square."""
        row, col = on_board(move, self.rules)
        while self.marks_fall and self._is_free(row, col) and self._is_free(row + 1, col):
            row += 1
        return Move(row, col)

    def _is_free(self, row: int, col: int) -> bool:
        return row < self.rules.rows and Move(row, col) not in self._marks


class SetUp(Exercise):
    """This activity lets the player place and remove marks.

    Each change is saved as a draft, so the marks can be brought back after the player has left. The
    `brush` is the mark that a tap places, or "" for X and O in turn.
    """

    kind, is_players_turn = SET_UP, True

    def __init__(self, library: Library, rules: str, marks: dict[Move, str]) -> None:
        self.marks = {move: marks[move] for move in marks if marks[move] != EMPTY}
        self._library, self._rules = library, rules
        self._earlier: list[dict[Move, str]] = []
        self._show(self.marks, _IN_TURN)

    @property
    def bookmark(self) -> str:
        own = [[move for move in self.marks if self.marks[move] == mark] for mark in (X, O)]
        return f"set_up {self._rules}:{write_moves(own[0])}:{write_moves(own[1])}"

    def reached(self) -> GameState:
        """Return a game that reaches this position, or raise ValueError to say why none does."""
        return GameState.from_board(self.game.board, self._rules)

    def change(self, marks: dict[Move, str]) -> None:
        self._earlier.append(self.marks)
        self._show(marks, self.brush)
        self._keep_draft()

    def next_brush(self) -> None:
        self._show(self.marks, _NEXT_BRUSH[self.brush])

    def _show(self, marks: dict[Move, str], brush: str) -> None:
        self.marks, self.brush = marks, brush
        self.game = Sketch(self._rules, marks, brush)
        try:
            moves, self._flaw = list(self.reached().moves), ""
        except ValueError as error:
            moves, self._flaw = [], str(error)
        self.link = study_link(self._rules, moves, len(moves), len(moves))

    def _keep_draft(self) -> None:
        if self.marks:
            self._library.change_settings(draft=self.bookmark)

    def play(self, move: Move) -> None:
        marks = dict(self.marks)
        if not marks.pop(move, ""):
            marks[move] = self.game.current_player
        elif self.game.marks_fall:  # The marks above the removed mark fall.
            marks = {
                Move(row + (col == move.col and row < move.row), col): mark
                for (row, col), mark in marks.items()
            }
        self.change(marks)

    def undo(self) -> bool:
        if not self._earlier:
            return False
        self._show(self._earlier.pop(), self.brush)
        self._keep_draft()
        return True

    def view(self) -> ActivityView:
        view = ActivityView(say("Set-up"), say("Set up a position"))
        view.can_undo, view.names_squares = bool(self._earlier), True
        view.no_hint, view.no_link = say("Press Done first."), self._flaw
        how = say("Tap a square to place a mark, or to remove one.")
        brush = say("Only {mark}", mark=self.brush) if self.brush else say("X, O in turn")
        buttons = [
            Button(brush, "change_brush"),
            Button(say("Clear"), "clear_marks").only_if(bool(self.marks)),
            Button(say("Done"), "study", main=True),
        ]
        view.card, view.headline = Card(how, buttons), STANDING  # It names the next mark.
        view.actions, view.way_out = ("undo", "share"), Button(say("Cancel"), "leave")
        return view


def set_up_from(library: Library, rules: str, x: str, o: str) -> SetUp:
    """Return a set-up with X on the squares listed in `x`, and O on those in `o`."""
    squares = _squares(rules_named(rules))
    marks = {move: mark for mark, text in ((X, x), (O, o)) for move in read_moves(text)}
    return SetUp(library, rules, {one: marks[one] for one in squares if one in marks})


def marks_on(game: GameState) -> dict[Move, str]:
    board = game.board
    return {move: board[move.row][move.col] for move in _squares(game.rules)}


def _squares(rules: Rules) -> list[Move]:
    return [Move(row, col) for row in range(rules.rows) for col in range(rules.cols)]
