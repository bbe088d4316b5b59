"""Analyse the position on the board, and show a bar, the three best moves and labels on squares.

Analysis runs in a study, and during play if its switch is on.
"""

from ttt.coach.analysis import describe, moves_to_end, proved_outcome
from ttt.coach.evaluation import RESULTS, percent, seen_by
from ttt.engine.verdict import LOSS, TIE, WIN, Line, Survey, Verdict
from ttt.levels import is_solved
from ttt.rules.marks import O, X, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.sentences import joined, listed, say, say_count
from ttt.web.activity import ActivityView
from ttt.web.computer.service import EngineService
from ttt.web.model import Label, Sheet, is_roomy
from ttt.web.scene import Feature, Scene
from ttt.web.sheets.parts import definitions
from ttt.web.study.model import Choice, Lead, Outlook
from ttt.web.tasks import POSITION

# Each search starts from the tables of the one before. After the last, analysis stops.
_SECONDS = (0.25, 1, 3, 9)
# Translators: one character each, for the three best moves. Numbers are for the moves of a line.
_LETTERS = (say("A"), say("B"), say("C"))


class Analysis(Feature):
    """This feature starts analysis during ordinary play, and explains how to read it."""

    def at_new_position(self) -> None:
        """Start to analyse, if the switch is on.

        Puzzles and unfinished live games have no analysis, and a study starts its own.
        """
        scene, record = self._scene, self._tab.record
        is_allowed = scene.shows_game and (record.result or not record.is_live)
        if self._library.settings.analysis and is_allowed:
            analysis = scene.feature(PositionAnalysis, POSITION)
            analysis.begin()
            if not self._tab.match.wants_reply:
                scene.start(analysis.deepen(), POSITION)

    def on_explain_analysis(self) -> None:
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
        self._scene.open_sheet(Sheet(say("Reading the analysis"), definitions(terms)))


class PositionAnalysis(Feature):
    """This feature holds the analysis of one position. It does nothing until `begin` is called."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.outlook: Outlook | None = None
        self._game, self._veil, self._legend = scene.activity.game, "", ""
        self._labels: dict[Move, Label] = {}
        self._left: list[float] = []

    def begin(self, veil: str = "") -> None:
        """Show the bar, and plan the searches that `deepen` will run.

        If `veil` is given, a button with that label hides the best moves.
        """
        winner = self._game.winner()
        self._veil, self._left = veil, [] if winner else list(_SECONDS)
        lead = Lead(0.5, False, "", say("Thinking…"), "")
        if winner:
            text = worth_in_words(RESULTS[winner], True)[0]
            lead = Lead(RESULTS[winner], True, text, say("Game over"), "")
        self.outlook = Outlook(lead, [], veil)

    def describe(self, view: ActivityView) -> None:
        view.outlook, view.labels, view.legend = self.outlook, self._labels, self._legend

    async def deepen(self, searches: int = len(_SECONDS)) -> None:
        """Run up to `searches` of the planned searches, and draw the result of each."""
        game, veil = self._game, self._veil
        while self._left and searches:
            seconds, searches = self._left.pop(0), searches - 1
            found = await self._scene.feature(EngineService).survey(game, seconds)
            is_settled = all(line.moves[0] in found.assessment.verdicts for line in found.lines)
            # The first search leaves little time to play the lines out.
            if is_solved(game.rules) or (is_settled and seconds > _SECONDS[0]):
                self._left = []
            lead = _lead(game, found, is_thinking=bool(self._left))
            self.outlook = Outlook(lead, [] if veil else _choices(game, found), veil)
            if not veil:
                self._labels, self._legend = _labels(game, found), _legend(game, found)
            self._scene.draw()


def worth_in_words(score: float, is_proved: bool) -> tuple[str, str]:
    """Return who leads when X has `score`, as a text to show and a text to speak."""
    mark = X if score >= 0.5 else O
    if not is_proved:
        facts = {"mark": mark, "percent": percent(seen_by(mark, score))}
        if facts["percent"] == 50:
            return say("Even"), say("The game looks even.")
        return say("{mark} ≈{percent}%", **facts), say("{mark} has about {percent}%.", **facts)
    if score == 0.5:
        return say("Draw"), say("Proved: a draw.")
    return say("{mark} wins", mark=mark), say("Proved: {mark} can win.", mark=mark)


def _lead(game: GameState, found: Survey, is_thinking: bool) -> Lead:
    known = found.assessment
    is_proved = proved_outcome(game, known) is not None
    score = seen_by(game.current_player, known.estimate)
    text, spoken = worth_in_words(score, is_proved)
    state = say("Proved") if is_proved else say("Thinking…") if is_thinking else say("Stopped")
    spoken = joined(spoken, "" if is_proved else say("Analysis has stopped."))
    return Lead(score, is_proved, text, state, "" if is_thinking else spoken)


def _choices(game: GameState, found: Survey) -> list[Choice]:
    choices = []
    for letter, (moves, estimate) in zip(_LETTERS, found.lines):
        verdict, squares = found.assessment.verdicts.get(moves[0]), list(map(square_name, moves))
        worth, spoken = _worth(game, estimate, verdict)
        rest = " ".join(squares[1:])
        choices.append(Choice(letter, squares[0], rest, worth, bool(verdict), spoken))
    return choices


def _labels(game: GameState, found: Survey) -> dict[Move, Label]:
    """Return the labels for the squares: verdicts in words where they fit, and otherwise letters.

    Only the best moves get letters. A move that is proved to lose gets none, unless all of them
    lose.
    """
    verdicts, labels = found.assessment.verdicts, {}
    for letter, line in zip(_LETTERS, _worth_marking(found)):
        verdict = verdicts.get(line.moves[0])
        said = describe(verdict, False) if verdict else say("an estimate")
        spoken = say("choice {letter}, {verdict}", letter=letter, verdict=said)
        labels[line.moves[0]] = Label(verdict.outcome if verdict else "guess", letter, spoken)
    if is_roomy(game.rules):
        labels.update([(move, _in_words(verdicts[move], game.rules)) for move in verdicts])
    return labels


def _legend(game: GameState, found: Survey) -> str:
    if is_solved(game.rules):
        return ""
    outcomes = [verdict.outcome for verdict in found.assessment.verdicts.values()]
    left = len(game.legal_moves()) - outcomes.count(LOSS)
    lettered = len([line for line in found.lines if line.estimate])
    if LOSS in outcomes and 0 < left == lettered and not is_roomy(game.rules):
        return say("Proved: every square without a letter loses.")
    return say("These are the best moves. Choose one to see how play may go.")


def _worth_marking(found: Survey) -> list[Line]:
    return [line for line in found.lines if line.estimate] or found.lines[:1]


def _worth(game: GameState, estimate: float, verdict: Verdict | None) -> tuple[str, str]:
    """Return what a move is worth, as a text to show and a text to speak.

    `estimate` is the mover's. The texts give the length of a win where that is known.
    """
    mover, count = game.current_player, moves_to_end(verdict) if verdict else None
    if not count:
        return worth_in_words(seen_by(mover, estimate), bool(verdict))
    mark = mover if estimate else other(mover)
    if is_solved(game.rules) or count == 1:
        return say("{mark} wins in {count}", mark=mark, count=count), say_count(
            "Proved: {mark} can win in {count} move.",
            "Proved: {mark} can win in {count} moves.",
            count,
            mark=mark,
        )
    return say("{mark} wins in ≤{count}", mark=mark, count=count), say_count(
        "Proved: {mark} can win in at most {count} move.",
        "Proved: {mark} can win in at most {count} moves.",
        count,
        mark=mark,
    )


def _in_words(verdict: Verdict, rules: Rules) -> Label:
    outcome, count = verdict.outcome, moves_to_end(verdict)
    if not count:
        text = {WIN: say("Win"), TIE: say("Draw"), LOSS: say("Loss")}[outcome]
    else:
        moves = str(count) if is_solved(rules) or count == 1 else f"≤{count}"
        win, loss = say("Win in {moves}", moves=moves), say("Loss in {moves}", moves=moves)
        text = win if outcome == WIN else loss
    spoken = describe(verdict, is_solved(rules))
    # Voice control needs what is shown to be part of the name.
    return Label(outcome, text, spoken if text.lower() in spoken else listed([text, spoken]))
