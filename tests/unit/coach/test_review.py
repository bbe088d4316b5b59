"""Test the review's scores, the mistakes that it finds, and its comments."""

import random
import re

import pytest

from tests.games import LONG_ULTIMATE
from tests.portable.advisers import PlainAdviser, result, ticking
from tests.unit.coach import oracle
from tests.unit.coach.oracle import cell_of, game_after
from ttt import GameState, Move
from ttt.coach import comments
from ttt.coach.mistakes import check_move, worth_of
from ttt.coach.review import Review
from ttt.engine.verdict import LOSS
from ttt.rules.notation import read_moves, square_name


def random_game(rules, chooser):
    game = GameState(rules)
    while game.winner() is None:
        game.add_move(chooser.choice(game.legal_moves()))
    return game


def reviewed(game, engine=None, clock=None):
    clock = clock or ticking(500)
    review, engine = Review(game, game.winner()), engine or PlainAdviser(clock)
    for stage in (review.sketch(engine, clock), review.find_headline(engine, "XO")):
        result(stage)
    result(review.finish(engine))
    return review


def check_words(mistake, moves, misere):
    board, text = oracle.board_after(moves[: mistake.index]), comments.in_plain_words(mistake)
    best, after = oracle.solve(board, misere), oracle.put(board, cell_of(mistake.move))
    assert oracle.result_of(board, cell_of(mistake.better), misere) == best
    assert text.startswith(f"Oops: {oracle.mover(board)} at {square_name(mistake.move)} ")
    assert text.endswith(f"{square_name(mistake.better)}, {'wins' if best[0] else 'was safe'}.")
    assert (text.count("."), re.search("fork|force|prove|threw", text)) == (2, None)
    assert ("missed three" in text) == (best == (1, 1))
    assert ("made three" in text) == oracle.has_line(after, oracle.mover(board))
    assert "two ways" not in text or oracle.solve(after, misere) == (1, 3)
    assert "did not stop" not in text or oracle.solve(after, misere) == (1, 1)


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_on_3x3_every_mistake_is_found_and_told_truly_in_two_plain_sentences(rules):
    engine, chooser, misere = PlainAdviser(), random.Random(5), rules == "misere"
    for _ in range(200):
        game = random_game(rules, chooser)
        moves, review = list(game.moves), reviewed(game, engine)
        values = [oracle.solve(oracle.board_after(moves[:at]), misere)[0] for at in range(10)]
        for index in range(len(moves) + 1):
            assert review.scores[index] == (1 + values[index] * (-1) ** index) / 2
        slips = [at for at in range(len(moves)) if -values[at + 1] < values[at]]
        assert (sorted(review.mistakes), review.proved) == (slips, set(review.scores))
        for mark in "XO":
            last = max([at for at in slips if "XO"[at % 2] == mark], default=None)
            assert getattr(review.headline(mark), "index", None) == last
            assert comments.summary(review, mark).startswith("No mistakes") == (last is None)
        for mistake in review.mistakes.values():
            check_words(mistake, moves, misere)


def test_the_game_may_move_on_while_it_is_reviewed():
    game = game_after("a1b2c3c1a3a2b3")
    review = Review(game, "X")
    game.undo_last()
    result(review.finish(PlainAdviser()))
    assert (len(game.moves), len(review.scores), list(review.mistakes)) == (6, 8, [3])


def test_a_proved_mistake_in_gomoku():
    mistake = reviewed(game_after("h8a1i8a2j8a3k8a4o15a5", "gomoku")).headline("X")
    assert (mistake.index, mistake.better.row) == (8, 7)
    assert comments.why(mistake).endswith("threw away the win. It gave O the chance to win at a5.")
    assert comments.better_move_comment(mistake).endswith("which wins at once. This is proved.")


def test_an_open_three_left_alone_is_proved_to_lose_but_the_cure_is_an_estimate():
    mistake = reviewed(game_after("h8h9i8i10j8a1k8l8g8", "gomoku")).headline("O")
    assert mistake.index == 5
    assert mistake.better in (Move(7, 6), Move(7, 10))
    assert "The loss is proved; the better move is an estimate." in comments.better_move_comment(
        mistake
    )


def test_a_mistake_in_the_opening_of_a_long_game_is_found():
    far_corners = "a15o15a13o13a11o11c15m15c13m13"
    review = reviewed(game_after("h8a1" + far_corners + "i8o1j8m1k8o3l8", "gomoku"))
    assert 1 in review.mistakes


@pytest.mark.slow
def test_no_move_is_blamed_in_a_position_that_was_already_lost():
    game, clock = game_after(LONG_ULTIMATE, "ultimate"), ticking()
    engine = PlainAdviser(clock)
    review = reviewed(game, engine, clock)
    mistake, h1 = review.headline("X"), list(game.moves).index(Move(0, 7))
    assert square_name(mistake.move) == "d9"
    assert h1 not in review.mistakes
    assert comments.remark(review, h1).endswith("X at h1: no move could save the game.")
    position = review.position(mistake.index)
    deeper = result(PlainAdviser(ticking(8000)).assess(position.after(mistake.better), 1))
    assert deeper.estimate < 0.8


@pytest.mark.parametrize("rules", ["ultimate", "9x9-5"])
def test_every_move_is_judged_and_each_better_move_was_searched_as_long_as_the_one_played(rules):
    game, clock = random_game(rules, random.Random(2)), ticking(300)
    engine = PlainAdviser(clock)
    spent, assess = {}, engine.assess
    engine.assess = lambda game, seconds: note(game, seconds) or assess(game, seconds)

    def note(game, seconds):
        spent[game.key()] = max(seconds, spent.get(game.key(), 0))

    review = reviewed(game, engine, clock)
    assert [index for index in range(len(game.moves)) if not comments.remark(review, index)] == []
    assert {mistake.player for mistake in review.mistakes.values()} == {"X", "O"}
    for index, mistake in review.mistakes.items():
        played, better = map(review.position(index).after, (mistake.move, mistake.better))
        assert mistake.had > mistake.kept
        assert mistake.is_proved_before or spent[better.key()] >= spent[played.key()]


def test_the_sketch_keeps_to_its_time_and_still_scores_every_position():
    game, clock = game_after(LONG_ULTIMATE, "ultimate"), ticking()
    review, start = Review(game, "O"), clock()
    result(review.sketch(PlainAdviser(clock), clock))
    assert clock() - start < 3
    assert len(review.scores) == len(game.moves) + 1
    assert 0.5 not in review.scores.values()


def test_advice_that_its_own_search_refutes_gives_way():
    game = game_after("h8h9i8i10j8", "gomoku")
    engine, decoy = PlainAdviser(ticking()), Move(0, 14)
    known = result(engine.assess(game, 0))
    engine.findings = type(engine.findings)()
    engine.findings.add(game, 5, type(known)(decoy, {}, 0.6))
    found = result(check_move(game, Move(0, 0), engine))
    assert found.before.assessment.verdicts[decoy].outcome == LOSS
    assert square_name(found.better) in ("g8", "k8")


@pytest.mark.parametrize(
    ("square", "answer"),
    [("c1", "Yes! c1 wins."), ("c2", "c2 is better than the move played"), ("a3", "a3 loses")],
)
def test_a_try_at_the_better_move_is_judged(square, answer):
    game, engine, [move] = game_after("a1a2b1b2"), PlainAdviser(), read_moves(square)
    mistake, worth = result(check_move(game, Move(2, 2), engine)), worth_of(game, move, engine)
    assert answer in comments.on_attempt(mistake, move, *result(worth))


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("7x7-4", "d4d5c4e4c6c5e5c3b5f3g2d3e3c2f5b1"),
        ("7x7-4", "d4c4d5d3b5c5c3e5e4c6c7d6f4g4b2a1b4b3d2a5e1"),
        ("6x6-4", "c5c4c3b4b2b3e5e4d3d4"),
    ],
)
@pytest.mark.parametrize("speed", [100, 400])
def test_the_words_agree_with_the_graph_however_late_a_proof_comes(rules, moves, speed):
    review = reviewed(game_after(moves, rules), clock=ticking(speed))
    assert {at for at, score in review.scores.items() if score in (0, 1)} <= review.proved
    for index, mistake in review.mistakes.items():
        assert review.drop(index) > 0
        assert mistake.is_proved_after == (index + 1 in review.proved)
    for index in range(len(review.moves)):
        if review.drop(index) == 1:
            assert re.search("threw away the win|big mistake", comments.remark(review, index))
