"""Test the coach's reasons in four in a row."""

import random

import pytest

from tests.portable.advisers import PlainAdviser, result, ticking
from tests.unit.engine.helpers import counting_engine, last, wins_in_hand
from tests.unit.rules.test_gravity import dropped
from ttt import GameState, Move
from ttt.coach.comments import remark, summary, why
from ttt.coach.hints import explain
from ttt.coach.mistakes import check_move
from ttt.coach.reasons import common
from ttt.coach.review import Review
from ttt.engine.verdict import Assessment


@pytest.mark.parametrize(
    ("columns", "best", "kind", "reason"),
    [
        ("121212", 1, common.WIN_NOW, "Play a3 to win now."),
        ("12121", 1, common.BLOCK, "Play a3 to block X"),
        ("4455", 3, common.FORK, "double threat. You can then win at b6 or f6"),
        ("445", 3, common.STOP_FORK, "Play c6 before X does, to stop a double threat."),
        ("446", 3, common.STOP_FORK, "Play c6 to stop a double threat: X could make one at e6."),
        ("42116753314", 1, common.FORCE, "X must block at a2"),
        ("1717", 1, common.FORCE, "O must block at a3"),
        ("11227363", 7, common.UNDER, "Keep away from d6: O would win on top of it."),
        ("1122736", 3, common.BUILD, "you win if your mark lands on d5"),
        ("44553", 2, common.LOST, "Block at b6 all the same"),
    ],
)
def test_a_reason_says_what_the_move_does(columns, best, kind, reason):
    game = dropped(columns)
    hint = explain(game, Assessment(game.landing((0, best - 1)), {}, 0.5))
    assert hint.kind == kind
    assert reason in hint.reason
    assert [char for char in hint.idea if char.isdigit()] == [], hint.idea


def test_in_random_games_every_double_threat_wins_and_every_lost_game_is_lost():
    engine, kinds, stacked = counting_engine(), set(), 0
    for seed in range(25):
        game, chance = GameState("gravity"), random.Random(seed)
        while not game.winner():
            hint = explain(game, last(engine.assess(game, 0.005)))
            later = game.after(hint.move)
            kinds.add(hint.kind)
            stacked += "win on top of it" in hint.reason and hint.kind == common.FORK
            if hint.kind == common.FORK:
                assert all(wins_in_hand(later.after(one)) for one in later.legal_moves()), game
            if "all the same" in hint.reason:
                assert all(wins_in_hand(game.after(one)) for one in game.legal_moves()), game
            is_urgent = hint.kind == common.BLOCK
            game.add_move(hint.move if is_urgent else chance.choice(game.legal_moves()))
    assert kinds >= {common.FORK, common.LOST, common.UNDER, common.BUILD, common.STOP_FORK}
    assert stacked


def test_a_review_says_that_a_move_was_under_the_winning_square():
    mistake = result(check_move(dropped("11227363"), Move(5, 3), PlainAdviser()))
    assert why(mistake).endswith("It let O win on top of it.")


def test_a_review_points_out_a_missed_win_though_the_game_stays_won():
    review = Review(GameState.from_moves("a6d6a5e6g6c6b6g5g4b5g3f6", "gravity"), "O")
    result(review.sketch(PlainAdviser(), lambda: 0))
    assert remark(review, 7) == "Move 8, O at g5, missed a win at f6."
    assert "missed" not in remark(review, 11)


@pytest.mark.parametrize(
    ("columns", "missed"),
    [
        ("4141424", "Move 6, O at b6, did not block d3."),
        ("14142474", "Move 7, X at g6, did not block d3."),
        ("4455612", None),  # The game goes on.
        ("4455673", None),  # X had two ways to win, so no block would have helped.
    ],
)
def test_a_review_names_a_missed_block_though_the_game_was_already_lost(columns, missed):
    game = dropped(columns)
    review, engine = Review(game, game.winner() or ""), PlainAdviser(ticking(50))
    result(review.sketch(engine, lambda: 0))
    result(review.finish(engine))
    said = summary(review, "XO")
    if missed:
        assert said.endswith(missed)
        assert remark(review, len(columns) - 2) == missed
        assert "block" not in summary(review, game.winner())
    else:
        assert "block" not in said
