"""Test every claim of every hint on 3×3 against a plain minimax."""

import re
import time

import pytest

from tests.unit.coach import oracle
from tests.unit.coach.oracle import cell_named, finishers, forks, free, game_after, put
from ttt import GameOverError, Move
from ttt.coach import hint
from ttt.coach.analysis import describe, moves_to_end
from ttt.coach.hints import explain
from ttt.engine.engine import Engine
from ttt.engine.verdict import LOSS, WIN, Verdict

SQUARE = r"\b[a-c][1-3]\b"


def explanations(rules):
    """Yield the hint for the engine's choice in every position, and for each equal move."""
    engine = Engine(time.time)
    assert len(oracle.unfinished()) == 4520
    for board, moves in oracle.unfinished().items():
        game = game_after(moves, rules)
        assessment = list(engine.assess(game, 1))[-1]
        for move, verdict in assessment.verdicts.items():
            if verdict == assessment.verdicts[assessment.best]:
                yield board, explain(game, assessment._replace(best=move))
        assert tuple(game.moves) == moves


def every_hint(rules):
    """Yield each position's hints, after checking what all hints promise."""
    misere = rules == "misere"
    for board, advice in explanations(rules):
        cell = oracle.cell_of(advice.move)
        value, length = oracle.solve(board, misere)
        assert oracle.result_of(board, cell, misere) == (value, length)
        assert cell_named(re.findall(SQUARE, advice.reason)[0]) == cell
        assert not re.search(SQUARE + "|centre|corner", advice.idea)
        assert (advice.kind == "lost") == (value < 0) == ("whatever you do" in advice.reason)
        assert not re.search(rf"\b{oracle.mover(board)}\b", advice.idea + advice.reason)
        assert "estimate" not in advice.reason
        for count in re.findall(r"can win in (\d)", advice.reason):
            assert (value, int(count)) == (1, (length + 1) // 2)
        if advice.kind == "hold":
            check_hold(board, advice, misere)
        yield board, cell, value, advice


def check_hold(board, advice, misere):
    values = [oracle.result_of(board, cell, misere)[0] for cell in free(board)]
    assert max(values) == 0
    assert ("only move" in advice.reason) == (len(values) == 1)
    assert ("Any square" in advice.reason) == (len(values) > 1 and min(values) == 0)
    assert ("Every other" in advice.reason) == (len(values) > 1 and values.count(0) == 1)


def classic_kind(board, cell, value):
    me, them, after = oracle.mover(board), oracle.waiter(board), put(board, cell)
    fitting = {
        "win": finishers(board, me),
        "lost": value < 0,
        "fork": len(finishers(after, me)) > 1,
        "block": cell in finishers(board, them),
        "stop-fork": value == 0 and forks(board, them) and not forks(after, them),
        "force": finishers(after, me),
        "hold": value == 0,
    }
    return next(kind for kind, fits in fitting.items() if fits)


def test_every_classic_hint():
    phrases = {
        "win": "win now",
        "lost": "whatever you do",
        "fork": "make a fork",
        "block": "to block",
        "stop-fork": "stop a fork",
        "force": "force a reply",
        "hold": "hold the draw",
    }
    seen = set()
    for board, cell, value, advice in every_hint("classic"):
        me, them, after = oracle.mover(board), oracle.waiter(board), put(board, cell)
        named = [cell_named(name) for name in re.findall(SQUARE, advice.reason)[1:]]
        assert advice.kind == classic_kind(board, cell, value)
        assert phrases[advice.kind] in advice.reason
        if advice.kind in ("fork", "force"):
            assert named == finishers(after, me)[:2]
            assert not finishers(after, them)
        if advice.kind == "stop-fork":
            assert set(named) <= set(forks(board, them))
        if "no time for a fork" in advice.reason:
            assert forks(board, them)
            assert named[0] not in forks(after, them)
        if advice.kind != "win":
            says_block = re.search("to block|Block at", advice.reason)
            assert bool(says_block) == (cell in finishers(board, them))
        seen.add(advice.kind)
    assert seen == set(phrases)


def test_every_misere_hint():
    seen = set()
    for board, cell, value, advice in every_hint("misere"):
        me, them, after = oracle.mover(board), oracle.waiter(board), put(board, cell)
        trapped = value > 0 and finishers(after, them) == free(after)
        assert advice.kind == ("trap" if trapped else ("hold", "outlast", "lost")[value])
        assert ("no safe square left" in advice.reason) == oracle.has_line(after, me)
        assert not re.search("fork|block", advice.idea + advice.reason)
        seen.add(advice.kind)
    assert seen == {"trap", "hold", "outlast", "lost"}


@pytest.mark.parametrize(
    ("moves", "answers", "kinds"),
    [
        ("c3b2b3", [Move(2, 0)], ["block"]),  # The answer must not be mirrored.
        ("c3b2b3a3b1", [Move(0, 2)], ["win"]),  # The win is not put off.
        ("b3b2c2", [Move(0, 2), Move(2, 0), Move(2, 2)], ["stop-fork", "force"]),
    ],
)
def test_faults_of_other_games(moves, answers, kinds):
    advice = hint(game_after(moves))
    assert advice.move in answers
    assert advice.kind in kinds


def test_a_finished_game_has_no_hint():
    with pytest.raises(GameOverError):
        hint(game_after("a1a2b1b2c1"))


@pytest.mark.parametrize(
    ("rules", "moves", "square", "words", "number"),
    [
        ("classic", "a1a2b1b2", "c1", "win in 1 move", 1),
        ("classic", "a1a2b1b2", "c2", "draw", None),
        ("classic", "a1a2b1b2", "c3", "loss in 1 move", 1),
        ("classic", "a1b2c3c1", "a3", "win in 2 moves", 2),
        ("classic", "a1b2c3", "c1", "loss in 2 moves", 2),
        ("misere", "a1a2b1b2", "c1", "loss in 1 move", 1),
    ],
)
def test_analysis(rules, moves, square, words, number):
    verdicts = list(Engine(time.time).assess(game_after(moves, rules), 1))[-1].verdicts
    verdict = verdicts[oracle.move_at(cell_named(square))]
    assert (describe(verdict), moves_to_end(verdict)) == (words, number)


def test_analysis_claims_no_more_than_is_proved():
    assert describe(Verdict(WIN, 5), exact=False) == "win in at most 3 moves"
    assert (describe(Verdict(LOSS, None)), moves_to_end(Verdict(LOSS, None))) == ("loss", None)
