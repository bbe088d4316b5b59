"""Write and read the JSON messages between the page and the search worker.

Both always come from the same release, so the messages need no version.
"""

import json

from ttt.engine.verdict import Assessment, Line, Survey, Verdict
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, write_moves
from ttt.rules.state import GameState

THINK, ASSESS, SURVEY = "think", "assess", "survey"
# The worker answers UNFINISHED after each slice of a search. It continues only if the page sends
# GO_ON.
UNFINISHED, GO_ON = "unfinished", "go on"


def write_question(task: str, game: GameState, level: str, seed: int, seconds: float) -> str:
    position = {"rules": game.rules.name, "moves": write_moves(game.moves)}
    return json.dumps(dict(position, task=task, level=level, seed=seed, seconds=seconds))


def write_answer(answer: Move | Assessment | Survey | None) -> str:
    if isinstance(answer, Survey):
        lines = [(write_moves(moves), estimate) for moves, estimate in answer.lines]
        return json.dumps([write_answer(answer.assessment), lines])
    if isinstance(answer, Assessment):
        return json.dumps([answer.best, list(answer.verdicts.items()), answer.estimate])
    return json.dumps(answer)


def read_move(answer: str) -> Move:
    return Move(*json.loads(answer))


def read_assessment(answer: str) -> Assessment:
    best, verdicts, estimate = json.loads(answer)
    return Assessment(Move(*best), {Move(*move): Verdict(*one) for move, one in verdicts}, estimate)


def read_survey(answer: str) -> Survey:
    assessment, lines = json.loads(answer)
    found = [Line(read_moves(moves), estimate) for moves, estimate in lines]
    return Survey(read_assessment(assessment), found)
