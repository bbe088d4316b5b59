"""Test positions that the player places by hand or pastes."""

import pytest

from tests.unit.page.visitor import Visitor, text_of


def setting_up():
    return Visitor().play("b2").press("Menu", "Study", "Set up", "Clear")


def rows(me):
    return "/".join("".join(row) for row in me.page.board.marks).replace(" ", "-")


def test_marks_are_placed_in_turn_or_one_side_at_a_time_and_a_tap_removes_one():
    me = (
        setting_up().play("a1 b1 c1").press("X, O in turn").play("a2 b2").press("Only X").play("c3")
    )
    assert rows(me.play("c1").reload()) == "XO-/XX-/--O"
    assert rows(me.play("a3").press("Undo")) == "XO-/XX-/--O"
    assert (rows(me.press("Cancel")), me.lines()) == ("---/-X-/---", ["b2"])


def test_the_position_is_studied_with_no_made_up_moves_to_judge_or_undo():
    me = setting_up().play("c3 b3 a1 a2").press("Done")
    for visitor in (me.reload(), Visitor(me.share())):
        assert (rows(visitor), visitor.page.outlook.lead.text) == ("X--/O--/-OX", "X wins")
        assert visitor.page.graph is None
        assert visitor.page.actions.undo is False
    me.do("play_on", "human X").play("c1 b2 c2").press("Review")
    assert [point.move for point in me.page.graph.points] == [4, 5, 6, 7]
    assert me.score == (0, 0, 0)


@pytest.mark.parametrize(
    ("x", "o", "cause"),
    [
        ("a1 b1", "", "X has 2 marks and O has 0"),
        ("a1 b1 c1", "a2 b2 c2", "Both X and O have a line"),
        ("a1 b1 c1", "a2 b2 a3", "O has moved after X made a line"),
    ],
)
def test_an_impossible_position_says_why_and_stays(x, o, cause):
    me = setting_up().press("X, O in turn").play(x).press("Only X").play(o)
    before = rows(me)
    for button in ("Done", "Share"):
        assert cause in me.press(button).notice
        assert rows(me) == before
        assert me.host.sent == []


@pytest.mark.parametrize("rules", ["ultimate", "infinite"])
def test_where_the_order_matters_it_says_so_and_asks_for_the_moves(rules):
    sheet = Visitor("#rules=" + rules).press("Menu", "Study", "Set up").page.sheet
    assert "order of the moves matters" in sheet.problem
    assert sheet.title == "Paste a game"
    assert "Rows count from the top" in text_of(sheet.html)


@pytest.mark.parametrize(
    "text",
    [
        "b2a1c3",
        " 1. B2 A1 2. C3 * ",
        "b2, a1, c3\nclassic",
        "Start 1. X b2 2. O a1 3. X c3",
        "X: b2, O: a1, X: c3",
        "Look! https://example.org/#v=2&moves=b2a1c3&opponent=link&end=1 \ngomoku",
    ],
)
def test_a_pasted_list_or_link_is_studied(text):
    me = Visitor().play("c1").press("Menu").do("paste", text)
    assert (me.board, me.page.bar.opponent, me.page.sheet) == ("b2a1c3", "Study", None)
    assert me.press("Close study").board == "c1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b2 a1 b2", "Move 3 (b2) is illegal. Square b2 is already taken by X."),
        ("e5 e5\nultimate", "no game of Ultimate. Move 2 (e5)"),
        ("X b2 X a1", "Move 2 belongs to O."),
        ("b2 <b>1", "is not a square"),
        ("\nclassic", "There is no game in that text."),
        ("a1 " * 4000, "10000 characters"),
    ],
    ids=range(6),
)
def test_an_impossible_list_says_why_and_is_kept_for_mending(text, cause):
    me = Visitor().play("c1").press("Menu").do("paste", text)
    assert cause in me.page.sheet.problem
    assert me.board == "c1"
    assert "<b>" not in me.sheet
    assert text.split("\n")[0].replace("<", "&lt;") in me.sheet


def test_practice_from_a_set_up_position_goes_no_further_back_than_that():
    me = setting_up().play("a1 b2 c3 a3").press("Done").do("play_on", "easy X").jump(1)
    assert (rows(me), me.do("undo").board) == ("X--/-O-/O-X", me.line)
