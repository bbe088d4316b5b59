"""Test aiming, each game's explanations, the tutorial, infinite and the embed snippet."""

import random
import re

import pytest

from tests.unit.page.visitor import Visitor, text_of
from ttt import DRAW, GameState
from ttt.rules.catalog import NAMED
from ttt.rules.notation import read_moves, square_name, write_moves

INFINITE = "#rules=infinite&moves=a1b2b1c1a3a2"


def test_the_aim_has_the_same_six_buttons_everywhere_and_stops_at_the_edge():
    me = Visitor("#rules=gomoku&moves=b1").do("aim", "c1")
    jobs = [button.intent for button in me.page.card.buttons]
    assert "Play b1" not in me.press("Aim left").controls()
    assert [one.intent for one in me.page.card.buttons] == jobs
    assert "taken by X" in me.card
    assert me.press("Aim left", "Aim left", "Aim up", "Play a1").board == "b1a1"


@pytest.mark.parametrize("button", ["Cancel the aim", "Undo", "Share", "Menu"])
def test_the_aim_is_cancelled_and_no_move_is_lost(button):
    me = Visitor("#rules=5x5-4&moves=b2").do("aim", "c3").press(button)
    assert (me.page.board.aimed, me.board) == (None, "b2")


def test_the_aim_hides_no_message():
    me = Visitor("#moves=c3b2b3").press("Hint")
    hint = me.card
    assert me.do("aim", "a3").card.startswith(hint)


def test_confirming_moves_is_a_setting_that_the_keyboard_passes_by():
    me = Visitor("#rules=ultimate").do("tap", "e5").do("toggle", "confirm_moves").reload()
    assert (me.do("tap", "d4").board, me.do("tap", "d4").play("a1").board) == ("e5", "e5d4a1")


def test_ultimate_says_where_to_play_in_words_that_cannot_be_misread():
    me = Visitor("#rules=ultimate&moves=f5").do("aim", "a1")
    assert me.notice == "This move must be in the middle right board: the last move sent you there."
    assert not me.page.is_fault
    assert "must be in the middle right board" in me.do("aim", "g4").press("Aim left").card
    assert (
        "closed board, so O may play in any open one"
        in me.open("#rules=ultimate&moves=e4e2e6e8e5").card
    )


def test_a_drawn_ultimate_says_why():
    chance, game = random.Random(1), GameState("ultimate")
    while game.winner() != DRAW:
        game = GameState("ultimate") if game.winner() else game
        game.add_move(chance.choice(game.legal_moves()))
    me = Visitor("#rules=ultimate&moves=" + write_moves(game.moves))
    assert "nobody has three in a row" in me.card


def test_the_goal_of_a_custom_board_stays():
    assert Visitor("#rules=6x7-4&moves=a1b1c1d1").card == "Get 4 in a row to win."


@pytest.mark.parametrize("name", [rules.name for rules in NAMED] + ["19x3-19", "3x5-4", "4x4-3"])
def test_each_game_has_its_rules_and_a_picture(name):
    me = Visitor(f"#rules={name}")
    rules = me.do("how", name).sheet
    assert re.search(r'<figure><svg.*class="x.*class="o.*<figcaption>', rules)
    for words in ("X goes first", "in a row", "draw"):
        assert words in text_of(rules)
    assert rules.partition("</ul>")[0] in me.do("open", "help").sheet


def test_the_tutorial_is_offered_once_and_on_the_players_turn():
    me = Visitor("#rules=ultimate&opponent=easy&you=O")
    assert (len(me.board), me.page.offer.button.label) == (2, "Learn in five moves")
    assert (me.press("New game").page.offer, me.reload().page.offer) == (None, None)


def test_the_tutorial_is_played_and_leaves_the_game_and_the_score_alone():
    me = Visitor("#rules=ultimate&moves=e5").press("Learn in five moves")
    assert "glowing" in me.play("a1").notice
    assert "Next" not in me.controls()
    for number in range(1, 6):
        assert me.reload().page.score == f"Lesson {number} of 5"
        game = me.app.scene.activity.game
        me.play(me.cells("advised") or square_name(game.legal_moves()[-1]))
        assert (me.notice, me.page.board.regions[4].result) == ("", "X" * (number > 2))
        me.press("Next") if number < 5 else None
    assert (me.page.moment.text, me.status) == ("won", "X wins")
    assert (me.press("Play ultimate").board, me.score, me.lines()) == ("e5", (0, 0, 0), ["e5"])


def test_infinite_through_undo_a_link_a_save_and_speech():
    me = Visitor(INFINITE)
    assert (me.cells("fading"), me.page.status.after) == (
        "a1",
        "Your mark at a1 goes with this move.",
    )
    assert me.play("c2").page.status.before == "X played c2, and a1 vanished."
    marks = me.play("a1").page.board.marks
    assert (marks[0][0], marks[1][1]) == ("O", " ")
    assert me.reload().page.board.marks == Visitor(me.share()).page.board.marks == marks
    assert (me.press("Undo", "Undo").page.board.marks[0][0], me.cells("fading")) == ("X", "a1")
    assert "a1 goes with this move" in me.do("say_last").page.speech.text
    assert me.press("Redo", "Redo").do("games").page.sheet.rows[0].count("m-.28 0") == 3


def test_infinite_has_no_unbeatable_but_has_analysis_and_hints():
    me = Visitor("#rules=infinite&opponent=expert").do("toggle", "analysis")
    looks = me.page.board.looks
    assert [looks[move].text for move in read_moves("b1b2")] == ["Win in 7", "Draw"]
    assert me.page.bar.opponent == "Expert"
    while not me.page.outcome:
        me.press("Hint", "Show the square").play(me.cells("advised"))
    assert (me.page.outcome, len(me.line)) == ("won", 2 * 13)
    assert "No mistakes" in me.press("Review").card


def test_the_snippet_has_the_position_no_names_and_the_title_as_text():
    me = Visitor("#opponent=hard&moves=b2a1").name("Ann").press("Share", "Embed", "Copy snippet")
    snippet = me.host.sent[-1][0]
    assert snippet.startswith(
        '<iframe src="https://example.org/ttt/?embed#v=2&amp;rules=classic&amp;moves=b2a1'
        '&amp;opponent=hard&amp;you=X&amp;end=1" title="Noughts &amp; &quot;crosses&quot; &lt;b>:'
    )
    assert "<iframe" not in me.sheet
    assert "Copied." in me.sheet


def test_a_review_is_not_pushed_out_of_sight_by_the_rules():
    me = Visitor("#rules=infinite&moves=a1b2c1b1b3a2a3c2c3").press("Review")
    assert me.card.startswith("Oops")
