"""Setting a position up by placing marks. It need not be possible until it is done."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.rules.diagram import is_drawable
from ttt.rules.marks import EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, write_moves
from ttt.rules.state import GameState
from ttt.sentences import say
from ttt.web.activity import Caption, Exercise
from ttt.web.model import Button, Card
from ttt.web.scene import Scene
from ttt.web.study.sheets import paste_sheet
from ttt.web.study.studying import study_link

if TYPE_CHECKING:
    from ttt.web.intents import Handlers

_IN_TURN = ""
_NEXT_BRUSH = {_IN_TURN: X, X: O, O: _IN_TURN}


class SettingUp:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "set_up": self._open,
            "change_brush": self._change_brush,
            "clear_marks": self._clear,
        }

    def _open(self, bookmark: str) -> None:
        """From the position shown, or from a bookmark's rules and marks."""
        scene, game = self._scene, self._scene.activity.game
        if bookmark:
            try:
                scene.activity = _from_bookmark(*bookmark.split(":"))
            except (TypeError, ValueError):
                pass  # The player's game is there.
        elif is_drawable(game.rules):
            record, empty = scene.tab.match.record, GameState(game.rules.name)
            # Analysis of a live game waits for the end.
            board = (empty if record.is_live and not record.result else game).board
            marks = {move: board[move.row][move.col] for move in empty.legal_moves()}
            scene.activity = SetUp(game.rules.name, marks)
            scene.notes.arrival = say("Set up a position.")
        else:
            sheet = scene.sheet = paste_sheet(game.rules)
            sheet.problem = say(
                "In {game} the order of the moves matters, so marks cannot be placed freely."
                " Paste the moves, or play them in a study.",
                game=words.title(game.rules),
            )

    def _change_brush(self, _: str) -> None:
        activity = self._scene.activity
        if isinstance(activity, SetUp):
            activity.change(activity.marks, _NEXT_BRUSH[activity.brush])

    def _clear(self, _: str) -> None:
        activity = self._scene.activity
        if isinstance(activity, SetUp):
            activity.change({}, activity.brush)


class Sketch(GameState):
    """Marks that no moves have made. Its player is the one whose mark a tap would place."""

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


class SetUp(Exercise):
    is_players_turn = True

    def __init__(self, rules: str, marks: dict[Move, str]) -> None:
        self.marks = {move: marks[move] for move in marks if marks[move] != EMPTY}
        self._rules = rules
        self._earlier: list[dict[Move, str]] = []
        self.change(self.marks, _IN_TURN)

    @property
    def bookmark(self) -> str:
        own = [[move for move in self.marks if self.marks[move] == mark] for mark in (X, O)]
        return f"set_up {self._rules}:{write_moves(own[0])}:{write_moves(own[1])}"

    def reached(self) -> GameState:
        """Raises ValueError, naming why no game does."""
        return GameState.from_board(self.game.board, self._rules)

    def change(self, marks: dict[Move, str], brush: str) -> None:
        if marks != self.marks:
            self._earlier.append(self.marks)
        self.marks, self.brush = marks, brush
        self.game = Sketch(self._rules, marks, brush)
        try:
            moves, self._flaw = list(self.reached().moves), ""
        except ValueError as error:
            moves, self._flaw = [], str(error)
        self.link = study_link(self._rules, moves, len(moves), len(moves))

    def play(self, move: Move) -> None:
        marks = dict(self.marks)
        if not marks.pop(move, ""):
            marks[move] = self.game.current_player
        self.change(marks, self.brush)

    def undo(self) -> bool:
        if not self._earlier:
            return False
        self.marks = self._earlier.pop()
        self.change(self.marks, self.brush)
        return True

    def caption(self) -> Caption:
        caption = Caption(say("Set-up"), say("Set up a position"))
        caption.can_undo, caption.names_squares = bool(self._earlier), True
        caption.no_hint, caption.no_link = say("Press Done first."), self._flaw
        how = say("Tap a square to place a mark, or to remove one.")
        brush = say("Only {mark}", mark=self.brush) if self.brush else say("X, O in turn")
        buttons = [
            Button(brush, "change_brush"),
            Button(say("Clear"), "clear_marks").only_if(bool(self.marks)),
            Button(say("Cancel"), "leave"),
            Button(say("Done"), "study_set_up", main=True),
        ]
        caption.card = Card(how, buttons)
        return caption


def _from_bookmark(rules: str, x: str, o: str) -> SetUp:
    game = GameState(rules)
    marks = {move: mark for mark, text in ((X, x), (O, o)) for move in read_moves(text)}
    return SetUp(rules, {move: marks[move] for move in game.legal_moves() if move in marks})
