"""Handle the intents of a study: opening it, moving through it, setting up and playing on."""

from ttt import words
from ttt.coach.review import Review
from ttt.levels import THINKING_SECONDS
from ttt.match.fields import derived_key
from ttt.match.link import link_from
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, Record
from ttt.match.seats import seat_for
from ttt.rules.diagram import is_drawable
from ttt.rules.fragment import read_fields
from ttt.rules.moves import Move
from ttt.rules.notation import is_number, read_moves, square_name, write_moves
from ttt.rules.state import GameState, replay
from ttt.sentences import joined, say
from ttt.web.activity import SET_UP, STUDY
from ttt.web.computer.service import EngineService
from ttt.web.links import refuse_link
from ttt.web.model import Button
from ttt.web.scene import Feature
from ttt.web.sheets.paste_box import paste_sheet
from ttt.web.study.analysis import PositionAnalysis
from ttt.web.study.setup import SetUp, marks_on, set_up_from
from ttt.web.study.sheets import more_sheet, play_on_sheet
from ttt.web.study.state import StudyState
from ttt.web.study.studying import Studying
from ttt.web.tasks import POSITION, Work


class Studies(Feature):
    # This caches the latest review, so that a game is judged only once.
    _reviewed: tuple[object, Review | None] = None, None
    _pasted = ""  # This is the id of the game that was pasted last.

    def on_review(self) -> None:
        match = self._tab.match
        if match.record.result and self._scene.shows_game:
            match.look_at(len(match.line))
            self._open(match, is_review=True, leads=True)

    def on_study(self) -> None:
        """Study the position on the board. The button Done in a set-up asks for this too."""
        scene, activity, record = self._scene, self._scene.activity, self._tab.record
        if activity.kind == SET_UP:
            try:
                game = self._set_up.reached()
            except ValueError as error:
                scene.refuse(joined(say("No game reaches this position."), str(error)))
                return
            self._library.change_settings(draft="")
            self._open_copy(game, PRACTICE, len(game.moves))
        elif activity.hides_game:
            self._open_copy(activity.game, PRACTICE, len(activity.game.moves))
        elif record.is_live and not record.result:
            scene.refuse(say("In a live game, analysis waits for the end."))
        elif activity.kind != STUDY:
            self._open(self._tab.match)
        elif self._study.is_plain:  # A review of 3×3 becomes a full study of the same line.
            old = self._study.lines
            self._open(self._tab.match).lines.show(old.line, old.shown, old.start, old.title)

    def on_try_move(self, square: str) -> None:
        move = read_moves(square)[0]
        self._scene.activity.game.after(move)  # An illegal move is refused before a study opens.
        self._open(self._tab.match).lines.play(move)
        self._scene.mark_fresh()

    def on_resume_review(self, *bookmark: str) -> None:
        """Open a study from its bookmark. An old bookmark may hold only the game's id."""
        game_id, kind, shown, start, line = (bookmark + ("",) * 5)[:5]
        # An untouched board has a new id after a reload.
        must_resume = self._tab.match.is_begun or self._library.get(game_id)
        if must_resume and game_id != self._tab.record.id:
            self._tab.resume(game_id)
        record = self._tab.record
        if not record.result and (kind != "study" or record.is_live):
            return
        lines = self._open(self._tab.match, is_review=kind != "study").lines
        try:
            if line:
                lines.show_text(line, int(shown), int(start))
            elif shown:
                lines.look_at(int(shown))
        except ValueError:
            pass  # The variation is damaged, but the game itself has opened.

    def on_follow(self, square: str) -> None:
        """Step into the best line that starts with `square`."""
        outlook = self._scene.feature(PositionAnalysis, POSITION).outlook
        for choice in [one for one in (outlook.choices if outlook else []) if one.square == square]:
            if self._scene.activity.kind != STUDY:
                self.on_study()
            lines, moves = self._study.lines, read_moves(f"{square} {choice.rest}")
            title = joined(say("How play may go after {square}.", square=square), choice.spoken)
            lines.show(lines.path + moves, lines.shown + 1, lines.shown, title)

    def on_study_link(self, fragment: str, *_: str) -> None:
        try:
            fields = read_fields(fragment)
            match = link_from(fields)
        except ValueError as error:
            refuse_link(self._scene, error)
            return
        placed = int(fields["placed"]) if is_number(fields.get("placed", "")) else 0
        game = replay(match.record.rules, match.line)
        state = self._open_copy(game, VIEWED, min(placed, len(match.line)))
        state.lines.look_at(match.record.shown)

    def on_study_moves(self, rules: str, moves: str, placed: str, again: str) -> None:
        """Study a pasted game. If the text is read `again`, replace the earlier reading."""
        game = replay(rules, read_moves(moves))
        self._open_copy(game, PRACTICE, int(placed), instead=bool(again) and self._shows_pasted)
        self._pasted = self._tab.record.id
        news = say("Read as {game}.", game=words.title(game.rules))
        self._scene.show_message(news, Button(say("Another game"), "read_as"))

    def on_turning_point(self) -> None:
        """Go to the next turning point, or from the last back to the first."""
        lines, indexes = self._study.lines, sorted(self._study.review.mistakes)
        for index in ([one for one in indexes if one > lines.fork] + indexes)[:1]:
            lines.show(lines.played, index)

    def on_show_why(self) -> Work | None:
        """Show the line in which the opponent takes advantage of the mistake on the board."""
        lines, mistake = self._study.lines, self._study.mistake
        if not (mistake and mistake.after):
            return None
        facts = {"mark": mistake.player, "square": square_name(mistake.move)}
        title = say("After {mark} at {square}, see what can happen, move by move.", **facts)
        line = lines.path + [mistake.move, mistake.after.hint.move]
        lines.show(line, mistake.index + 1, mistake.index, title)
        return self._complete_refutation(line)

    def on_reveal(self) -> None:
        self._study.reveal()
        self._scene.renew_position()

    def on_next_move(self) -> Work | None:
        """Step forward in the line. At the end of the line, add the engine's best move."""
        activity = self._scene.activity
        return None if activity.redo() or activity.game.winner() is not None else self._extend()

    def on_to_game(self, count: str = "") -> None:
        lines = self._study.lines
        index = max(lines.placed, min(int(count), len(lines.played))) if count else lines.fork
        lines.show(lines.played, index)
        self._scene.renew_position()

    def on_variation(self, moves: str, *_: str) -> None:
        try:
            self._study.lines.show_text(moves)
        except ValueError as error:
            self._scene.show_problem(joined(say("That line cannot be opened."), str(error)))

    def on_drop_variation(self, moves: str) -> None:
        lines, game_id = self._study.lines, self._tab.record.id
        was_shown = lines.is_kept

        def bring_back() -> None:
            record = self._tab.held(game_id)
            if record:
                record.add_lines([moves])
                self._library.save(record)

        self._tab.keep_lines([text for text in lines.kept if text != moves])
        if was_shown and not lines.is_kept:
            self.on_to_game()
        self._scene.offer_undo(say("The line was removed."), say("Bring the line back"), bring_back)

    def on_study_menu(self) -> None:
        self._scene.open_sheet(more_sheet(self._scene, self._study, self._shows_pasted))

    def on_ask_play_on(self) -> None:
        self._scene.open_sheet(play_on_sheet(self._scene.activity.game))

    def on_play_on(self, opponent: str = "", you: str = "") -> None:
        """Start practice from the position shown. The opponent and mark default to the game's."""
        scene, second = self._scene, seat_for(opponent) if opponent else None
        moves, way_back = list(scene.activity.game.moves), scene.activity.bookmark
        scene.show_game()
        self._tab.practise(moves, second, you, way_back.partition(" ")[2])

    def on_set_up(self, bookmark: str = "", *_: str) -> None:
        """Start from the position shown, or from a bookmark's rules and marks."""
        scene, game, record = self._scene, self._scene.activity.game, self._tab.record
        if bookmark:
            try:
                scene.enter(set_up_from(self._library, *bookmark.split(":")))
            except (TypeError, ValueError):
                pass  # The bookmark is damaged, so the player's game stays on the board.
        elif is_drawable(game.rules):
            # Analysis of a live game waits for the end.
            marks = {} if record.is_live and not record.result else marks_on(game)
            scene.enter(SetUp(self._library, game.rules.name, marks))
            scene.announce(say("Set up a position."))
        else:
            problem = say(
                "In {game} the order of the moves matters, so marks cannot be placed freely."
                " Paste the moves, or play them in a study.",
                game=words.title(game.rules),
            )
            scene.open_sheet(paste_sheet(game.rules), problem)

    def on_change_brush(self) -> None:
        self._set_up.next_brush()

    def on_clear_marks(self) -> None:
        self._set_up.change({})

    @property
    def _shows_pasted(self) -> bool:
        return self._scene.activity.kind == STUDY and self._tab.record.id == self._pasted

    @property
    def _study(self) -> StudyState:
        """Return the open study's state. Only an open study shows the buttons that need it."""
        assert isinstance(self._scene.activity, Studying)
        return self._scene.activity.state

    @property
    def _set_up(self) -> SetUp:
        assert isinstance(self._scene.activity, SetUp)
        return self._scene.activity

    async def _complete_refutation(self, begun: list[Move]) -> None:
        lines, game = self._study.lines, replay(self._tab.record.rules, begun[:-1])
        found = await self._scene.feature(EngineService).survey(game, THINKING_SECONDS / 2)
        for moves, _ in found.lines:
            if moves[0] == begun[-1] and lines.line == begun:
                lines.extend(moves[1:])

    async def _extend(self) -> None:
        lines, engine = self._study.lines, self._scene.feature(EngineService)
        best = (await engine.assess(lines.game, THINKING_SECONDS / 4)).best
        if lines.start is not None:
            lines.extend([best] * (lines.shown == len(lines.line)))
            lines.look_at(lines.shown + 1)

    def _open_copy(
        self, game: GameState, origin: str, placed: int, instead: bool = False
    ) -> StudyState:
        """Study a copy of `game` that does not count for the score.

        The copy's id follows from its moves, so opening the same game again finds the same record,
        with its variations.
        """
        rules, moves = game.rules.name, write_moves(game.moves)
        game_id = derived_key(rules, moves, str(placed))
        record = self._tab.held(game_id)
        if not (record and record.moves == moves):
            game_id = self._library.new_id() if record else game_id
            record = Record(rules, id=game_id, origin=origin, moves=moves, placed=placed)
        match = self._tab.match if record is self._tab.record else Match(record)
        match.look_at(len(game.moves))
        self._scene.close_sheet()
        return self._open(match, instead=instead)

    def _open(
        self, match: Match, is_review: bool = False, leads: bool = False, instead: bool = False
    ) -> StudyState:
        scene, record = self._scene, match.record
        key, review = (record.rules, record.moves, record.placed, record.result), self._reviewed[1]
        if not review or key != self._reviewed[0]:
            game, placed = replay(record.rules, match.line), min(record.placed, len(match.line))
            review = Review(game, record.result, placed)
            self._reviewed = key, review
        state = StudyState(self._tab, record, review, is_review)
        is_done = scene.activity.kind == SET_UP and not self._library.settings.draft
        scene.enter(Studying(scene, state, leads), match, instead=instead or is_done)
        scene.announce(say("Review.") if is_review else say("Study."))
        return state
