"""Analysis of the position shown: in a study, and during play if its switch is on."""

from typing import TYPE_CHECKING

from ttt.coach.evaluation import RESULTS
from ttt.levels import is_solved
from ttt.sentences import say
from ttt.web.computer.service import engine_of
from ttt.web.model import Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import definitions
from ttt.web.study.model import Lead, Outlook
from ttt.web.study.outlook import choices_of, labels_of, lead_of, legend_of, worth_in_words

if TYPE_CHECKING:
    from ttt.engine.verdict import Survey
    from ttt.web.intents import Handlers, Work

# Each search starts from the tables of the one before. After the last, analysis stops.
_SECONDS = (0.25, 1, 3, 9)


class Analysis:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"analyse": self._wake, "explain_analysis": self._explain}

    def _wake(self, _: str) -> "Work | None":
        """Not in a puzzle, nor in a live game. A study does this for itself."""
        scene, match = self._scene, self._scene.tab.match
        if scene.notes.outlook or not scene.shows_game:
            return None
        if match.record.is_live and not match.record.result:
            return None
        watch = Watch(scene)
        watch.begin()
        return None if match.wants_reply else watch.deepen()

    def _explain(self, _: str) -> None:
        terms = [
            (say("The bar"), say("X’s share is on the left, and O’s on the right.")),
            (
                say("X ≈70%"),
                say(
                    "An estimate, striped and dashed. Between strong players X would score"
                    " about 70 in 100 such games, with a draw as half. It can be wrong."
                ),
            ),
            (
                say("X wins in ≤5"),
                say("A proof, in solid colour. X needs at most 5 moves, whatever O does."),
            ),
            (
                say("A, B, C"),
                say("The best moves, and who would lead. Choose one to step through its line."),
            ),
            (say("1, 2, 3"), say("The moves of a line, in order.")),
            (say("Stopped"), say("The engine has thought for as long as it will here.")),
            (say("c1"), say("Column c, row 1. Rows count from the top.")),
        ]
        self._scene.sheet = Sheet(say("Reading the analysis"), definitions(terms))


class Watch:
    """The analysis of one position. It lapses when the board moves on."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._notes, self._game = scene, scene.notes, scene.activity.game
        self._veil = ""
        self._left: list[float] = []

    def begin(self, veil: str = "") -> None:
        """Until then it shows nothing, and has nothing to deepen."""
        winner = self._game.winner()
        self._veil, self._left = veil, [] if winner else list(_SECONDS)
        lead = Lead(0.5, False, "", say("Thinking…"), "")
        if winner:
            text = worth_in_words(RESULTS[winner], True)[0]
            lead = Lead(RESULTS[winner], True, text, say("Game over"), "")
        self._notes.outlook = Outlook(lead, [], veil)

    async def deepen(self, searches: int = len(_SECONDS)) -> None:
        scene, notes, game = self._scene, self._notes, self._game
        request = engine_of(scene).request("analysis", lambda: scene.notes is notes)
        while self._left and searches:
            await request.breathe()
            seconds, searches = self._left.pop(0), searches - 1
            found = await request.survey(game, seconds)
            is_settled = all(line.moves[0] in found.assessment.verdicts for line in found.lines)
            # The first search leaves little time to play the lines out.
            if is_solved(game.rules) or (is_settled and seconds > _SECONDS[0]):
                self._left = []
            self._show(found)

    def _show(self, found: "Survey") -> None:
        notes, game = self._notes, self._game
        lead = lead_of(game, found, is_thinking=bool(self._left))
        notes.outlook = Outlook(lead, [] if self._veil else choices_of(game, found), self._veil)
        if not self._veil:
            notes.labels, notes.legend = labels_of(game, found), legend_of(game, found)
        self._scene.draw()
