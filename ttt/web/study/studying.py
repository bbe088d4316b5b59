"""Run the activity of a study or a review, and schedule the engine's work for it."""

from ttt.coach import comments
from ttt.coach.mistakes import worth_of
from ttt.match.link import write_fragment
from ttt.rules.moves import Move
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState
from ttt.sentences import say
from ttt.web.activity import STUDY, ActivityView, Listener
from ttt.web.computer.service import EngineService
from ttt.web.scene import Scene
from ttt.web.study.analysis import PositionAnalysis
from ttt.web.study.captions import describe
from ttt.web.study.state import StudyState
from ttt.web.tasks import POSITION

# Drawing after every position would take a quarter of a quick pass's time.
_NEWS_SECONDS = 0.2


def study_link(rules: str, moves: list[Move], shown: int, placed: int) -> str:
    pairs = [("rules", rules), ("moves", write_moves(moves)), ("study", "1")]
    pairs += [("at", str(shown))] * (shown < len(moves)) + [("placed", str(placed))] * (placed > 0)
    return write_fragment(pairs)


class Studying(Listener):
    """This activity shows a study on a board of its own, so the game and the score do not change.

    If `leads` is true, it goes to the worst mistake, unless the player moves first.
    """

    kind, hides_game = STUDY, False

    def __init__(self, scene: Scene, state: StudyState, leads: bool) -> None:
        self.state, self._lines, self._leads = state, state.lines, leads
        self._scene = scene
        self._engine, self._moves = scene.feature(EngineService), write_moves(state.lines.played)
        self._draw_at = 0.0

    @property
    def game(self) -> GameState:
        return self._lines.game

    @property
    def link(self) -> str:
        lines = self._lines
        return study_link(lines.game.rules.name, lines.line, lines.shown, lines.placed)

    @property
    def bookmark(self) -> str:
        lines, kind = self._lines, "review" if self.state.is_review else "study"
        place = f"resume_review {self._scene.tab.record.id} {kind} {lines.shown}"
        return place if lines.start is None else f"{place} {lines.start} {write_moves(lines.line)}"

    @property
    def is_players_turn(self) -> bool:
        return self.game.winner() is None

    def play(self, move: Move) -> None:
        self._lines.play(move)

    def undo(self) -> bool:
        before = self._lines.shown
        self.look_at(before - 1)
        return self._lines.shown < before

    def redo(self) -> bool:
        before = self._lines.shown
        self.look_at(before + 1)
        return self._lines.shown > before

    def look_at(self, count: int) -> None:
        self._lines.look_at(count)

    def after_change(self) -> None:
        if self._scene.tab.record.moves != self._moves:
            self._scene.show_game()
            self._scene.close_sheet()
            self._scene.add_notice(say("You played on in another tab, so this one has caught up."))

    def at_new_position(self) -> None:
        scene, state = self._scene, self.state
        analysis = scene.feature(PositionAnalysis, POSITION)
        is_asked_for = scene.library.settings.analysis
        state.review.watch(self._draw_news)
        state.decide_veil(is_asked_for)
        if is_asked_for or not state.is_plain:
            veil = say("Find a better move on the board, or tap here to see it")
            analysis.begin(veil * state.is_veiled)
        scene.start(self._think(analysis, self._leads), POSITION)
        self._leads = False

    def view(self) -> ActivityView:
        return describe(self.state, self._scene)

    def _draw_news(self) -> None:
        now = self._scene.slices.clock()
        if self.state.is_veiled and not self.state.mistake:
            self._scene.renew_position()  # A deeper search has found that this was no mistake.
        elif now >= self._draw_at:
            self._draw_at = now + _NEWS_SECONDS
            self._scene.draw()

    async def _think(self, analysis: PositionAnalysis, leads: bool) -> None:
        """Do the engine's work, the most urgent first. The review goes on from where it was."""
        scene, state, review, engine = self._scene, self.state, self.state.review, self._engine
        await analysis.deepen(1)
        await self._answer_attempt()
        await review.sketch(engine, scene.slices.clock)
        scene.draw()
        if state.is_review:
            await review.find_headline(engine, state.sides)
            if leads and self._go_to_headline():
                return
        await analysis.deepen(1)
        await review.finish(engine)
        if leads and self._go_to_headline():
            return
        await self._answer_attempt()
        await scene.slices.pause()
        scene.draw()
        await analysis.deepen()

    def _go_to_headline(self) -> bool:
        headline = self.state.review.headline(self.state.sides)
        if headline:
            self._lines.show(self._lines.played, headline.index)
            self._scene.renew_position()
        return bool(headline)

    async def _answer_attempt(self) -> None:
        state, attempt = self.state, self.state.attempt
        if attempt:
            mistake, move = attempt
            worth = await worth_of(state.review.position(mistake.index), move, self._engine)
            state.keep_answer(mistake, move, comments.on_attempt(mistake, move, *worth))
            self._scene.draw()
