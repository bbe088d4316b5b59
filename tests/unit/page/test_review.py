"""Test the review: its graph, its turning points, and the search for a better move."""

import json

import pytest

from tests.games import OPEN_THREE
from tests.portable.devices import SAVE, FakeDevice
from tests.unit.page.visitor import Visitor, text_of
from ttt.rules.notation import read_moves

LOST = "a1b2b1c1a2a3"


def reviewing():
    return Visitor("#opponent=expert&moves=a1b2b1c1").play("a2").press("Review")


def on_a_big_board():
    return Visitor(OPEN_THREE, FakeDevice(has_worker=True, readings_a_second=300)).press("Review")


def text_on(me, square):
    return me.page.board.looks[read_moves(square)[0]].text


def test_on_3x3_it_is_two_plain_sentences_and_a_graph():
    me = reviewing()
    assert me.card == "Oops: X at a2 did not stop O’s line. The glowing square, a3, was safe."
    assert (text_on(me, "a2"), me.cells("advised"), me.page.outlook) == ("Oops", "a3", None)
    points, shown, spoken = me.page.graph
    assert [point.score for point in points] == [0.5] * 5 + [0, 0]
    assert [point.turning for point in points] == [""] * 4 + ["X", "", ""]
    assert (shown, spoken) == (4, "After move 4 of 6. Proved: a draw. A turning point.")


def test_a_perfect_game_is_called_that():
    me = Visitor().play("b2 a1 c1 a3 a2 c2 b1 b3 c3").press("Review")
    assert me.card == "No mistakes: both players played perfectly."
    assert set(me.controls()) == {"Menu", "Close review"}


@pytest.mark.parametrize(
    "between",
    [
        lambda me: me,
        lambda me: me.jump(2).jump(4),
        lambda me: me.do("undo").do("redo"),
        lambda me: me.do("to_game", "6").do("undo").do("undo"),
        lambda me: me.do("hint").press("Show the square").do("undo").do("redo"),
        lambda me: me.press("Show why", "Back to the review"),
        lambda me: me.reload(),
        lambda me: me.do("hint").press("Show why", "Back to the review"),
    ],
)
def test_a_review_stays_until_it_is_closed_and_the_loss_stands(between):
    me = between(reviewing())
    assert me.page.bar.opponent == "Review"
    assert "Oops" in me.card
    assert (me.board, me.cells("mistake"), me.cells("advised")) == ("a1b2b1c1", "a2", "a3")
    for step in (lambda: me.play("a3"), me.reload):
        step()
        assert (me.card, me.board, me.score) == ("Yes! a3 is safe.", "a1b2b1c1a3", (0, 1, 0))
    assert me.press("Back to the review").cells("mistake") == "a2"
    assert (me.press("Close review").board, me.page.bar.opponent) == (LOST, "Expert")
    assert me.reload().states() == ["Computer won"]


def test_try_again_is_practice_against_the_same_opponent():
    me = reviewing().press("Try again from here").play("a3")
    assert (len(me.board), me.score, me.page.bar.opponent) == (12, (0, 1, 0), "Practice")
    assert me.reload().press("Back to the review").cells("mistake") == "a2"
    assert len(me.play("a3").press("Play on").board) == 12
    assert me.press("Back to my game").board == LOST


def test_an_early_verdict_says_so_and_says_when_it_is_withdrawn():
    me = Visitor(OPEN_THREE, FakeDevice(has_worker=True, readings_a_second=300))
    me.app.do("review")
    me.run_until(lambda: me.cells("mistake"))
    assert me.card.startswith("First look: Move 6")
    review = me.app.scene.activity.state.review
    me.run_until(lambda: me.page.outlook.veil)
    review.note(5, 1.0, True)  # As if a deeper search had proved that O was lost already.
    assert me.settle().card.startswith("A deeper look has changed this. Move 6, O at a1: no move")
    assert (me.page.outlook.veil, len(me.page.outlook.choices)) == ("", 3)


@pytest.mark.parametrize("button", ["Hint", "Share"])
def test_a_hint_or_a_link_has_the_card_to_itself_and_leaves_the_way_back(button):
    me = on_a_big_board().play("g8").press(button)
    labels = [one.label for one in me.page.card.buttons]
    assert labels[:2] == ["Back to the game", "More"]
    assert len(labels) == 3
    assert "g8" not in me.card


def test_on_a_big_board_the_better_move_is_the_players_to_find():
    me = on_a_big_board()
    assert (
        me.card == "Move 6, O at a1, was a losing move. It gave X the chance to make a fork at g8."
    )
    assert (me.cells("advised"), me.page.outlook.choices) == ("", [])
    assert [look.text for look in me.page.board.looks.values() if look.text] == ["?"]
    assert me.play("o15").card == "Not that one: o15 loses."
    assert me.press("Back to the game").play("g8").card == "Yes! g8 looks better."
    me.press("Back to the game").do("reveal")
    assert me.cells("advised") == "g8"
    assert "Better was g8" in me.card
    assert me.page.outlook.choices[0].square == "g8"


def test_the_punishment_is_shown_move_by_move():
    me = on_a_big_board().press("Show why")
    assert (text_on(me, "a1"), len(me.page.history.line)) == ("1", 9)
    assert text_on(me.press("Next move"), "g8") == "2"
    assert me.press("Next move", "Next move").card == "That is how X can win."
    assert "Next move" not in me.controls()
    assert me.press("Back to the game").cells("mistake") == "a1"


def test_each_sides_turning_points_are_marked_and_visited_in_turn():
    me = Visitor().play("a1 b1 c3 a2 c1 b3 b2").press("Menu", "Study", "This game")
    marked = [(point.move, point.turning) for point in me.page.graph.points if point.turning]
    assert {mark for _, mark in marked} == {"X", "O"}
    visited = [me.press("Next mistake").page.graph.shown for _ in marked * 2]
    assert visited == [index for index, _ in marked] * 2


def test_the_graph_has_a_text_equivalent():
    text = text_of(
        reviewing().press("Menu", "Study", "This game", "More").sheet.replace("</td>", " ")
    )
    assert "Big mistakes: 1 by X, 0 by O." in text
    assert "Move 2, O at b2, was the best move found. Draw" in text
    assert "Move 5, X at a2, was a big mistake. O wins" in text


def test_the_graph_fills_in_coarsely_before_anything_is_searched_for_long():
    me = Visitor(OPEN_THREE, FakeDevice(has_worker=True, readings_a_second=300))
    me.app.do("review")
    me.run_until(
        lambda: me.page.graph and None not in [point.score for point in me.page.graph.points]
    )
    questions = [json.loads(one) for one in me.device.worker_messages if one.startswith("{")]
    assert max(question["seconds"] for question in questions) <= 0.1
    coarse = me.page.graph.points
    assert me.settle().page.graph.points != coarse


def test_a_review_does_not_pull_back_a_player_who_has_moved_on():
    me = reviewing().press("Close review")
    me.app.do("review")
    assert me.jump(1).board == "a1"


def test_a_review_ends_when_another_tab_takes_the_game_back():
    me = reviewing()
    me.new_tab().press("Close review", "Undo").play("a3")
    assert (me.page.bar.opponent, me.board[:10]) == ("Expert", "a1b2b1c1a3")


def test_another_tabs_undo_makes_no_move_in_a_review_a_take_back():
    me = reviewing()
    me.new_tab().press("Close review", "Undo")
    assert (me.play("a3").page.bar.opponent, me.score, me.lines()) == ("Review", (0, 1, 0), [LOST])


def test_a_review_ends_with_its_game_if_that_is_removed():
    me = reviewing().play("a3")
    me.do("remove", me.games()[0].id).do("close")
    assert (me.page.graph, me.board, me.reload().games()) == (None, "", [])


@pytest.mark.parametrize("rest", ["", " review x", " review 5 4 a1a1", " review 5 x a1"])
def test_an_older_releases_bookmark_or_a_damaged_one_opens_the_review(rest):
    me = reviewing()
    place = json.loads(me.session[SAVE + ":tab"])
    place["bookmark"] = "resume_review " + place["game"]["id"] + rest
    me.session[SAVE + ":tab"] = json.dumps(place)
    assert (me.reload().page.bar.opponent, me.line, me.notice) == ("Review", LOST, "")
