"""The ways into a study: from the board, a bookmark, a link, or a list of moves."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.coach.review import Review
from ttt.match.link import link_from, read_fields
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, Record
from ttt.match.tab import CannotOpenError
from ttt.rules.catalog import rules_named
from ttt.rules.errors import IllegalMoveError
from ttt.rules.notation import is_number, read_moves, write_moves
from ttt.rules.state import GameState, replay
from ttt.sentences import joined, say
from ttt.web.activity import Exercise
from ttt.web.links import refuse_link
from ttt.web.scene import Scene
from ttt.web.study.session import Session, id_for_study
from ttt.web.study.setup import SetUp
from ttt.web.study.sheets import paste_sheet
from ttt.web.study.studying import Studying

if TYPE_CHECKING:
    from ttt.web.intents import Handlers


class Studies:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._tab = scene, scene.tab
        self._latest: tuple[object, Review | None] = None, None  # So that it is judged but once.
        self.handlers: Handlers = {
            "review": self._review,
            "study": self._study,
            "try_move": self._try_move,
            "resume_review": self._resume,
            "follow": self._follow,
            "study_link": self._open_link,
            "study_moves": self._open_moves,
            "study_set_up": self._open_set_up,
        }

    def _review(self, _: str) -> None:
        match = self._tab.match
        if match.record.result and self._scene.shows_game:
            match.look_at(len(match.line))
            self._open(is_review=True).session.leads = True

    def _study(self, _: str) -> None:
        """Whatever is on the board."""
        activity, record = self._scene.activity, self._tab.match.record
        if isinstance(activity, SetUp):
            self._open_set_up("")
        elif isinstance(activity, Exercise):
            self._open_copy(activity.game, PRACTICE, len(activity.game.moves))
        elif record.is_live and not record.result:
            self._scene.notes.refusal = say("In a live game, analysis waits for the end.")
        else:
            self._studying()

    def _try_move(self, square: str) -> None:
        move = read_moves(square)[0]
        try:
            self._scene.activity.game.after(move)
        except IllegalMoveError as error:
            self._scene.notes.refusal = str(error)
            return
        self._studying().play(move)
        self._scene.note_moment()

    def _resume(self, bookmark: str) -> None:
        """The first release left only the game's id."""
        game_id, kind, shown, start, line = (bookmark.split() + [""] * 5)[:5]
        # An untouched board has a new id after a reload.
        if game_id != self._tab.match.record.id and self._tab.match.is_begun:
            try:
                self._tab.resume(game_id)
            except CannotOpenError as error:
                self._scene.notice = str(error)
                return
        record = self._tab.match.record
        if not record.result and (kind != "study" or record.is_live):
            return
        lines = self._open(is_review=kind != "study").session.lines
        try:
            if line:
                lines.show_text(line, int(shown), int(start))
            elif shown:
                lines.look_at(int(shown))
        except ValueError:
            pass  # The game itself is there.

    def _follow(self, square: str) -> None:
        """Step into the best line that starts with `square`."""
        outlook = self._scene.notes.outlook
        for choice in outlook.choices if outlook else []:
            if choice.square == square:
                session = self._studying().session
                lines, moves = session.lines, read_moves(f"{square} {choice.rest}")
                lines.show(lines.path + moves, lines.shown + 1, lines.shown)
                session.title = joined(
                    say("How play may go after {square}.", square=square), choice.spoken
                )

    def _open_link(self, fragment: str) -> None:
        try:
            fields = read_fields(fragment)
            match = link_from(fields).match
        except ValueError as error:
            refuse_link(self._scene, error)
            return
        placed = int(fields["placed"]) if is_number(fields.get("placed", "")) else 0
        studying = self._open_copy(replay(match.record.rules, match.line), VIEWED, placed)
        studying.look_at(match.record.shown)

    def _open_moves(self, boxes: str) -> None:
        """What was pasted; and on a second line the game, if it is not the one on the board."""
        text, _, name = boxes.partition("\n")
        rules = rules_named(name) if name else self._scene.activity.game.rules
        try:
            game = GameState.from_moves(text, rules.name)
            if not game.moves:
                raise ValueError(say("It has no moves."))
        except ValueError as error:
            sheet = self._scene.sheet = paste_sheet(rules, text)
            refusal = say("That is no link, and no game of {game}.", game=words.title(rules))
            sheet.problem = joined(refusal, str(error))
            return
        self._open_copy(game, PRACTICE, 0)

    def _open_set_up(self, _: str) -> None:
        activity = self._scene.activity
        if isinstance(activity, SetUp):
            try:
                game = activity.reached()
            except ValueError as error:
                refusal = say("No game reaches this position.")
                self._scene.notes.refusal = joined(refusal, str(error))
                return
            self._open_copy(game, PRACTICE, len(game.moves))

    def _open_copy(self, game: GameState, origin: str, placed: int) -> Studying:
        """As a game that never counts. The same one again is the same record, with its lines."""
        record = Record(game.rules.name)
        record.origin, record.placed = origin, min(placed, len(game.moves))
        record.moves, record.shown = write_moves(game.moves), len(game.moves)
        record.id = id_for_study(record)
        held = self._tab.held(record.id)
        if held and held.moves == record.moves:
            self._tab.resume(held.id)
        else:
            record.id = self._tab.library.new_id() if held else record.id
            self._tab.show(Match(record))
        self._scene.sheet = None
        return self._open(is_review=False)

    def _studying(self) -> Studying:
        activity = self._scene.activity
        return activity if isinstance(activity, Studying) else self._open(is_review=False)

    def _open(self, is_review: bool) -> Studying:
        scene, match, record = self._scene, self._tab.match, self._tab.match.record
        key, review = (record.rules, record.moves, record.placed, record.result), self._latest[1]
        if not review or key != self._latest[0]:
            game, placed = replay(record.rules, match.line), min(record.placed, len(match.line))
            review = Review(game, record.result, placed)
            self._latest = key, review
        studying = scene.activity = Studying(scene, Session(record, review, is_review))
        scene.notes.arrival = say("Review.") if is_review else say("Study.")
        return studying
