"""The analysis switch: what each empty square leads to."""

from typing import TYPE_CHECKING

from ttt.coach.analysis import describe, moves_to_end
from ttt.engine.verdict import LOSS, TIE, WIN, Verdict
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.rules.position import Rules
from ttt.sentences import say
from ttt.web.computer.service import engine_of
from ttt.web.scene import Label, Notes, Scene, is_roomy

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Work


class Analysis:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"analyse": self._wake}

    def _wake(self, _: str) -> "Work | None":
        """Analyse the position shown, unless it is a puzzle or about to change."""
        scene, notes = self._scene, self._scene.notes
        settled = scene.shows_game and not scene.tab.match.wants_reply
        if not settled or notes.analysed or scene.activity.game.winner() is not None:
            return None
        record = scene.tab.match.record
        if record.is_live and not record.result:
            return None
        notes.analysed = True
        return self._label(notes)

    async def _label(self, notes: Notes) -> None:
        scene = self._scene

        def wanted() -> bool:
            return scene.notes is notes and scene.library.settings.analysis

        game, request = scene.activity.game, engine_of(scene).request("analysis", wanted)
        assessment = await request.assess(game, THINKING_SECONDS)
        verdicts = assessment.verdicts
        notes.labels = {move: _label(verdict, game.rules) for move, verdict in verdicts.items()}
        if len(verdicts) < len(game.legal_moves()):
            proved = say("W is a proved win, L a loss, D a draw. Other squares are not proved.")
            notes.legend = proved if verdicts else say("Analysis has proved nothing here yet.")


def _label(verdict: Verdict, rules: Rules) -> Label:
    outcome, count = verdict.outcome, moves_to_end(verdict)
    if not is_roomy(rules):
        text = {WIN: say("W"), TIE: say("D"), LOSS: say("L")}[outcome] + str(count or "")
    elif not count:
        text = {WIN: say("Win"), TIE: say("Draw"), LOSS: say("Loss")}[outcome]
    else:
        moves = str(count) if is_solved(rules) else f"≤{count}"
        win, loss = say("Win in {moves}", moves=moves), say("Loss in {moves}", moves=moves)
        text = win if outcome == WIN else loss
    spoken = describe(verdict, is_solved(rules))
    # Voice control needs what is shown to be part of the name.
    is_said = is_roomy(rules) and text.lower() in spoken
    return Label(outcome, text, spoken if is_said else f"{text}, {spoken}")
