"""What the engine has found, as a bar, three choices, and labels on the squares that matter."""

from typing import TYPE_CHECKING

from ttt.coach.analysis import describe, moves_to_end, proved_outcome
from ttt.coach.evaluation import percent, seen_by
from ttt.engine.verdict import LOSS, TIE, WIN, Survey, Verdict
from ttt.levels import is_solved
from ttt.rules.marks import O, X, other
from ttt.rules.notation import square_name
from ttt.sentences import joined, listed, say, say_count
from ttt.web.scene import Label, is_roomy
from ttt.web.study.model import Choice, Lead

if TYPE_CHECKING:
    from ttt.engine.verdict import Line
    from ttt.rules.moves import Move
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState

# Translators: one character each, for the three best moves. Numbers are for the moves of a line.
_LETTERS = (say("A"), say("B"), say("C"))


def worth_in_words(score: float, is_proved: bool) -> tuple[str, str]:
    """Who leads at X's `score`: to be shown, and to be spoken."""
    mark = X if score >= 0.5 else O
    if not is_proved:
        facts = {"mark": mark, "percent": percent(seen_by(mark, score))}
        if facts["percent"] == 50:
            return say("Even"), say("The game looks even.")
        return say("{mark} ≈{percent}%", **facts), say("{mark} has about {percent}%.", **facts)
    if score == 0.5:
        return say("Draw"), say("Proved: a draw.")
    return say("{mark} wins", mark=mark), say("Proved: {mark} can win.", mark=mark)


def lead_of(game: "GameState", found: Survey, is_thinking: bool) -> Lead:
    known = found.assessment
    is_proved = proved_outcome(game, known) is not None
    score = seen_by(game.current_player, known.estimate)
    text, spoken = worth_in_words(score, is_proved)
    state = say("Proved") if is_proved else say("Thinking…") if is_thinking else say("Stopped")
    spoken = (
        "" if is_thinking else joined(spoken, "" if is_proved else say("Analysis has stopped."))
    )
    return Lead(score, is_proved, text, state, spoken)


def choices_of(game: "GameState", found: Survey) -> list[Choice]:
    choices = []
    for letter, (moves, estimate) in zip(_LETTERS, found.lines):
        verdict, squares = found.assessment.verdicts.get(moves[0]), list(map(square_name, moves))
        worth, spoken = _worth(game, estimate, verdict)
        rest = " ".join(squares[1:])
        choices.append(Choice(letter, squares[0], rest, worth, bool(verdict), spoken))
    return choices


def labels_of(game: "GameState", found: Survey) -> "dict[Move, Label]":
    """Words wherever there is room. Elsewhere the best moves alone, less any that lose in vain."""
    verdicts, labels = found.assessment.verdicts, {}
    for letter, line in zip(_LETTERS, _worth_marking(found)):
        verdict = verdicts.get(line.moves[0])
        said = describe(verdict, False) if verdict else say("an estimate")
        spoken = say("choice {letter}, {verdict}", letter=letter, verdict=said)
        labels[line.moves[0]] = Label(verdict.outcome if verdict else "guess", letter, spoken)
    if is_roomy(game.rules):
        labels.update([(move, _in_words(verdicts[move], game.rules)) for move in verdicts])
    return labels


def legend_of(game: "GameState", found: Survey) -> str:
    if is_solved(game.rules):
        return ""
    outcomes = [verdict.outcome for verdict in found.assessment.verdicts.values()]
    left = len(game.legal_moves()) - outcomes.count(LOSS)
    lettered = len([line for line in found.lines if line.estimate])
    if LOSS in outcomes and 0 < left == lettered and not is_roomy(game.rules):
        return say("Proved: every square without a letter loses.")
    return say("These are the best moves. Choose one to see how play may go.")


def _worth_marking(found: Survey) -> "list[Line]":
    return [line for line in found.lines if line.estimate] or found.lines[:1]


def _worth(game: "GameState", estimate: float, verdict: Verdict | None) -> tuple[str, str]:
    """From the mover's `estimate`, with the length of a win where that is known."""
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


def _in_words(verdict: Verdict, rules: "Rules") -> Label:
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
