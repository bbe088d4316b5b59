"""The activity of a study or a review: a game's graph, its turning points, and lines beside it."""

from typing import TYPE_CHECKING

from ttt.coach import comments
from ttt.coach.mistakes import worth_of
from ttt.match.link import write_fragment
from ttt.rules.notation import write_moves
from ttt.sentences import say
from ttt.web.computer.service import engine_of
from ttt.web.play import Play
from ttt.web.study.analysis import Watch
from ttt.web.study.captions import describe
from ttt.web.study.session import Session

if TYPE_CHECKING:
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState
    from ttt.web.activity import Caption
    from ttt.web.computer.service import EngineRequest
    from ttt.web.intents import Work
    from ttt.web.scene import Notes, Scene

# Drawing after every position would take a quarter of a quick pass's time.
_NEWS_SECONDS = 0.2


def study_link(rules: str, moves: "list[Move]", shown: int, placed: int) -> str:
    pairs = [("rules", rules), ("moves", write_moves(moves)), ("study", "1")]
    pairs += [("at", str(shown))] * (shown < len(moves)) + [("placed", str(placed))] * (placed > 0)
    return write_fragment(pairs)


class Studying:
    """Lasts until it is closed. It has a board of its own, so the game and the score stay put."""

    def __init__(self, scene: "Scene", session: Session) -> None:
        self.session, self._lines = session, session.lines
        self._scene, self._beneath = scene, Play(scene.tab)
        self._record = scene.tab.match.record.id, scene.tab.match.record.moves
        self._notes: Notes | None = None
        self._draw_at = 0.0
        session.review.on_news = self._draw_news

    @property
    def game(self) -> "GameState":
        return self._lines.game

    @property
    def link(self) -> str:
        lines = self._lines
        return study_link(lines.game.rules.name, lines.line, lines.shown, lines.placed)

    @property
    def bookmark(self) -> str:
        lines, kind = self._lines, "review" if self.session.is_review else "study"
        place = f"resume_review {self._record[0]} {kind} {lines.shown}"
        return place if lines.start is None else f"{place} {lines.start} {write_moves(lines.line)}"

    @property
    def is_players_turn(self) -> bool:
        return self.game.winner() is None

    def play(self, move: "Move") -> None:
        self._take_up_lines()
        self._lines.play(move)
        self.session.title = ""
        self.save_lines()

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

    def save_lines(self) -> None:
        record = self._scene.tab.match.record
        if record.id == self._record[0] and record.side_lines.split() != self._lines.kept:
            record.side_lines = " ".join(self._lines.kept)
            if not record.is_far:  # Even an empty board's, unless it would wait for a friend.
                self._scene.library.save(record)

    def wake(self) -> "Work | None":
        scene, session, record = self._scene, self.session, self._scene.tab.match.record
        if record.id == self._record[0] and record.moves != self._record[1]:
            scene.play_on()  # Another tab has played on.
            return None
        self._take_up_lines()
        if scene.notes is self._notes:
            return None
        session.leads = session.leads and self._notes is None
        self._notes, is_asked_for = scene.notes, scene.library.settings.analysis
        mistake, watch = session.mistake, Watch(scene)
        is_a_task = mistake and session.is_review and mistake.index not in session.revealed
        session.is_veiled = bool(is_a_task) and not (is_asked_for or session.is_plain)
        if is_asked_for or not session.is_plain:
            veil = say("Find a better move on the board, or tap here to see it")
            watch.begin(veil * session.is_veiled)
        return self._think(scene.notes, watch)

    def caption(self) -> "Caption":
        return describe(self.session, self._beneath.caption(), self._scene)

    def _draw_news(self) -> None:
        now = self._scene.tasks.clock()
        if self.session.is_veiled and not self.session.mistake:
            self._scene.forget_notes()  # The task has been withdrawn.
        elif now >= self._draw_at:
            self._draw_at = now + _NEWS_SECONDS
            self._scene.draw()

    def _take_up_lines(self) -> None:
        record = self._scene.tab.match.record
        if record.id == self._record[0]:
            self._lines.kept = record.side_lines.split()

    async def _think(self, notes: "Notes", watch: Watch) -> None:
        """All that the engine has to do, the most urgent first. It starts afresh at each move."""
        scene, session, review = self._scene, self.session, self.session.review
        request = engine_of(scene).request("review", lambda: scene.notes is notes)
        await request.breathe()
        await watch.deepen(1)
        await self._answer_attempt(request)
        await review.sketch(request, scene.tasks.clock)
        scene.draw()
        if session.is_review:
            await review.find_headline(request, session.sides)
            await self._lead(request)
        await watch.deepen(1)
        await review.finish(request)
        await self._lead(request)
        await self._answer_attempt(request)
        await request.breathe()
        scene.draw()
        await watch.deepen()

    async def _lead(self, request: "EngineRequest") -> None:
        """That makes it another position, and so ends the request."""
        headline = self.session.leads and self.session.review.headline(self.session.sides)
        if headline:
            self._lines.show(self._lines.played, headline.index)
            self._scene.forget_notes()
            await request.breathe()

    async def _answer_attempt(self, request: "EngineRequest") -> None:
        session, attempt = self.session, self.session.attempt
        if attempt:
            mistake, move = attempt
            worth = await worth_of(session.review.position(mistake.index), move, request)
            session.answers[mistake.index, move] = comments.on_attempt(mistake, move, *worth)
            self._scene.draw()
