"""The analysis switch: what each empty square leads to."""

from typing import TYPE_CHECKING

from ttt.coach.analysis import describe, moves_to_end
from ttt.engine.engine import Engine
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.web.scene import Label, is_roomy
from ttt.web.tasks import breathe, clock, last_of, spawn
from ttt.words import capitalised

if TYPE_CHECKING:
    from ttt.engine.verdict import Verdict
    from ttt.rules.position import Rules
    from ttt.web.app import App
    from ttt.web.scene import Notes


class Analysis:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._engine = Engine(clock)

    def wake(self) -> None:
        """Analyse the position shown, unless it is a puzzle or about to change."""
        scene, notes = self._app.scene, self._app.scene.notes
        settled = not scene.puzzle and scene.match.request() is None
        if settled and not notes.analysed and scene.game.winner() is None:
            notes.analysed = True
            spawn(self._label(notes), self._app.report)

    async def _label(self, notes: "Notes") -> None:
        scene = self._app.scene

        def wanted() -> bool:
            return scene.notes is notes and scene.match.settings.analysis

        await breathe(wanted)
        rules = scene.game.rules
        verdicts = (
            await last_of(self._engine.assess(scene.game, THINKING_SECONDS), wanted)
        ).verdicts
        notes.labels = {move: _label(verdict, rules) for move, verdict in verdicts.items()}
        if len(verdicts) < len(scene.game.legal_moves()):
            proved = "W is a proved win, L a loss, D a draw. Other squares are not proved."
            notes.legend = proved if verdicts else "Analysis has proved nothing here yet."
        self._app.draw()


def _label(verdict: "Verdict", rules: "Rules") -> Label:
    word, count = capitalised(verdict.outcome), moves_to_end(verdict)
    if not is_roomy(rules):
        text = word[0] + str(count or "")
    else:
        text = f"{word} in {'' if is_solved(rules) else '≤'}{count}" if count else word
    return Label(verdict.outcome, text, describe(verdict, is_solved(rules)))
