"""Test the one engine behind the opponent, hints and study, in the page and in the worker."""

import pytest

from tests.portable.devices import FakeDevice
from tests.unit.engine.helpers import game_after
from tests.unit.page.visitor import Visitor
from ttt import Move
from ttt.engine import findings
from ttt.engine.findings import Findings
from ttt.engine.verdict import LOSS, WIN, Assessment, Verdict
from ttt.levels import THINKING_SECONDS
from ttt.rules.notation import read_moves, write_moves

EXPERT = "#rules=gomoku&opponent=expert"


def move(me):
    """Play any square, and return where the reply was worked out."""
    return me.play(write_moves(me.app.scene.activity.game.legal_moves()[:1])).page.engine


def while_the_worker_starts():
    """Return a visitor whose worker will stay at 40% of its download."""
    me = Visitor("", FakeDevice(has_worker=True))
    me.host.holds_worker, me.host.worker_progress = True, 40
    return me


@pytest.mark.parametrize("has_worker", [False, True])
def test_a_hint_uses_what_analysis_has_proved(has_worker):
    me = Visitor("#rules=5x5-4&moves=c3a1", FakeDevice(has_worker=has_worker)).do(
        "toggle", "analysis"
    )
    looks = me.page.board.looks
    won = [write_moves([move]) for move in looks if looks[move].tone == WIN]
    asked = me.device.worker_tasks()
    assert me.press("Hint").card.startswith("You can force a win")
    assert "Proved: you can win" in me.press("Show the square").card
    assert me.cells("advised") in won
    assert me.device.worker_tasks() == asked


def test_a_hint_does_not_wait_for_analysis_to_go_deeper_and_needs_no_search_of_its_own():
    me = Visitor("#rules=ultimate&moves=e5", FakeDevice(has_worker=True)).press("Hint")
    me.app.do("toggle", "analysis")
    me.run_until(lambda: "survey" in me.device.worker_tasks())
    me.app.do("play", "d4")
    me.device.worker_messages.clear()
    me.run_until(lambda: me.device.worker_tasks() == ["survey"] * 3)
    me.host.holds_worker = True
    me.app.do("hint")
    me.run_until(lambda: "Show the square" in me.controls())
    assert me.page.outlook.lead.state == "Thinking…"
    assert (me.release_worker().device.worker_tasks(), me.page.engine) == (["survey"] * 4, "")


@pytest.mark.parametrize(
    ("rules", "moves"), [("gomoku", "h8h9i8i10j8a1k8l8g8"), ("5x5-4", "c3a1c2a2c4a3c5")]
)
def test_a_hint_at_the_mistake_is_the_reviews_better_move(rules, moves):
    me = (
        Visitor(f"#rules={rules}&moves={moves}", FakeDevice(has_worker=True))
        .press("Review")
        .do("reveal")
    )
    better, asked = me.cells("advised"), me.device.worker_tasks()
    assert f"Better was {better}" in me.card
    assert me.press("Hint", "Show the square").cells("advised") == better
    assert me.device.worker_tasks() == asked


@pytest.mark.parametrize("link", ["#opponent=expert", "#rules=infinite&opponent=expert"])
def test_3x3_needs_no_worker(link):
    me = Visitor(link, FakeDevice(has_worker=True)).press("Hint")
    assert (move(me), me.host.worker_starts) == ("page", 0)


def test_the_worker_stops_thinking_when_the_player_moves_on():
    me = Visitor(EXPERT, FakeDevice(has_worker=True))
    me.app.do("play", "h8")
    me.run_until(lambda: me.device.worker_messages)
    assert (me.press("Undo").board, len(me.device.worker_messages)) == ("", 1)
    assert move(me) == "worker"
    assert len(me.device.worker_messages) > 5


def test_a_lost_worker_is_started_again_and_the_page_answers_meanwhile():
    me = Visitor(EXPERT, FakeDevice(has_worker=True))
    for starts in (2, 3):
        me.host.worker = None
        assert (move(me), move(me), me.host.worker_starts) == ("page", "worker", starts)


def test_a_worker_that_cannot_be_had_is_tried_again_less_and_less_often():
    me = Visitor("#rules=9x9-5&opponent=hard", FakeDevice())
    move(me)
    tries = me.host.worker_starts
    assert (move(me), me.host.worker_starts, tries) == ("page", tries, 2)
    me.device.has_worker = True
    me.device.wait(10)
    move(me)
    assert move(me) == "worker"


@pytest.mark.parametrize(
    ("link", "leave"),
    [
        (EXPERT, ("rules", "classic")),
        (EXPERT, ("opponent", "easy")),
        ("#rules=gomoku", ("play", "a1")),
    ],
)
def test_the_workers_progress_is_shown_only_while_something_waits_for_it(link, leave):
    me = while_the_worker_starts().open(link)
    halfway = me.device.seconds + THINKING_SECONDS / 2
    me.app.do("hint")
    me.run_until(lambda: me.device.seconds > halfway)
    me.app.draw()
    assert me.page.progress.percent == 40
    me.app.do(*leave)
    assert me.page.progress is None
    me.close()


def test_the_workers_progress_makes_way_for_the_hint():
    me = while_the_worker_starts().open("#rules=gomoku").do("hint")
    assert "Show the square" in me.controls()
    assert (me.host.worker_starts, me.page.progress) == (1, None)
    me.close()


@pytest.mark.parametrize(("moves", "intent"), [("b2", "hint"), ("a1a2b1b2c1", "review")])
def test_while_the_coach_is_fetched_there_is_a_sign_which_ends_with_its_position(moves, intent):
    me = Visitor().play(" ".join(write_moves([move]) for move in read_moves(moves)))
    me.app.do(intent)
    assert me.card == "Let me look…"
    me.app.do("undo")
    card = me.card
    assert "look" not in card
    assert me.settle().card == card
    assert me.page.bar.opponent == "Two players"


def test_a_coach_that_cannot_be_fetched_leaves_no_sign_of_work():
    me = Visitor().reload(missing=["ttt.web.hints"]).press("Hint")
    assert "is missing" in me.notice
    assert me.card == ""


A1, A2, B1 = Move(0, 0), Move(1, 0), Move(0, 1)


def test_a_longer_search_keeps_the_proofs_of_a_shorter_one():
    known, game = Findings(), game_after("gomoku", "h8")
    known.add(game, 0.1, Assessment(A1, {A1: Verdict(WIN, 7), A2: Verdict(LOSS, 4)}, 1))
    assert (known.recall(game, 1), known.recall(game, 0.1).best) == (None, A1)
    merged = known.add(game, 1, Assessment(B1, {A2: Verdict(LOSS, 6)}, 0.6))
    assert merged == (A1, {A1: Verdict(WIN, 7), A2: Verdict(LOSS, 4)}, 1)
    assert known.recall(game_after("gomoku", "h8"), 1) == merged


def test_a_position_that_is_proved_won_settles_the_move_that_led_to_it():
    known, game = Findings(), game_after("gomoku", "h8")
    known.add(game, 1, Assessment(A1, {}, 0.6))
    known.add(game.after(A1), 1, Assessment(B1, {B1: Verdict(WIN, 7)}, 1))
    assert known.recall(game, 1) is None  # Its advice is refuted, so it must be searched again.
    assert known.add(game, 1, Assessment(A2, {}, 0.4)) == (A2, {A1: Verdict(LOSS, 8)}, 0.4)


def test_only_the_latest_findings_are_kept():
    known, game = Findings(), game_after("gomoku")
    games = [game.after(move) for move in game.legal_moves()[: findings.MOST_FINDINGS + 1]]
    for one in games:
        known.add(one, 1, Assessment(Move(14, 14), {}, 0.5))
    assert known.recall(games[0], 1) is None
    assert known.recall(games[1], 1) is not None
