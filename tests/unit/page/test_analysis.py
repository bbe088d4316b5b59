"""Test the analysis switch, with its bar, its best moves and its labels."""

import pytest

from tests.games import LONG_ULTIMATE
from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import Visitor, text_of
from ttt.rules.notation import read_moves, square_name


def analysing(link, has_worker=True):
    return Visitor(link, FakeDevice(has_worker=has_worker, readings_a_second=500)).do(
        "toggle", "analysis"
    )


def labels(me):
    looks = me.page.board.looks
    return {square_name(move): looks[move].text for move in looks if looks[move].text}


def test_on_3x3_it_is_in_words_on_each_empty_square():
    me = analysing("#moves=a1a2b1b2").reload()
    assert [labels(me)[one] for one in ("c1", "c2", "c3")] == ["Win in 1", "Draw", "Loss in 1"]
    lead, choices, _ = me.page.outlook
    assert (lead.score, lead.text, lead.state) == (1, "X wins", "Proved")
    assert [choice.worth for choice in choices] == ["X wins in 1", "Draw", "O wins in 1"]
    assert (labels(me.do("toggle", "analysis")), me.page.outlook) == ({}, None)


def test_a_win_in_one_is_exact_on_any_board():
    assert labels(analysing("#rules=4x4-3&moves=a1d4b1a4"))["c1"] == "Win in 1"


def test_it_has_something_to_say_on_every_turn():
    me = analysing("#rules=ultimate", has_worker=False)
    for move in read_moves(LONG_ULTIMATE)[:24]:
        lead, choices, _ = me.page.outlook
        assert "≈" in lead.text or lead.text == "Even"
        assert lead.is_proved is False
        assert labels(me) == {choice.square: choice.letter for choice in choices}
        assert [choice.letter for choice in choices] == ["A", "B", "C"]
        me.app.do("play", square_name(move))
        me.run_until(lambda: me.page.outlook.choices)
    me.settle()


def test_it_deepens_and_says_when_it_has_stopped():
    me, states = analysing("#rules=ultimate"), []
    me.device.worker_messages.clear()
    me.app.do("play", "e5")
    for _ in me.steps():
        states.append((len(me.device.worker_tasks()), me.page.outlook.lead.state))
    assert {state for searches, state in states if searches < 4} == {"Thinking…"}
    assert states[-1] == (4, "Stopped")
    assert "has stopped" in me.page.outlook.lead.spoken


def test_after_an_open_three_only_the_moves_that_matter_are_marked():
    me = analysing("#rules=gomoku&moves=h8h9i8i10j8")
    assert (sorted(labels(me)), me.card) == (
        ["g8", "k8"],
        "Proved: every square without a letter loses.",
    )
    assert {look.tone for look in me.page.board.looks.values() if look.text} == {"guess"}
    third = me.page.outlook.choices[2]
    assert third.worth == "X wins in ≤2"
    assert third.is_proved is True
    explained = text_of(me.do("explain_analysis").sheet)
    assert "An estimate" in explained
    assert "at most 5 moves" in explained


@pytest.mark.parametrize("link", ["#rules=gomoku&opponent=easy&moves=h8h9", "#moves=a1"])
def test_a_line_is_stepped_through_with_numbered_marks_and_the_game_waits(link):
    me = analysing(link)
    board, choice = me.board, me.page.outlook.choices[1]
    me.do("follow", choice.square).press("Redo", "Next move")
    line = [square_name(move) for move in read_moves(me.board.removeprefix(board))]
    assert line[:2] == [choice.square, choice.rest.split()[0]]
    assert [labels(me)[square] for square in line] == ["1", "2", "3"]
    assert "move 2" in me.page.board.spoken(read_moves(line[1]))[0]
    assert me.reload().board == board + "".join(line)
    assert (me.press("Close study").line, me.lines()) == (board, [board])


def test_past_its_end_a_line_goes_on_with_the_best_move():
    me = analysing("#rules=ultimate&moves=e5")
    me.do("follow", me.page.outlook.choices[0].square).jump(99)
    length = len(me.board)
    assert len(me.press("Next move").board) == length + 2


def test_the_row_keeps_its_place_while_the_computer_thinks_and_after_the_end():
    me = analysing("#opponent=expert&moves=a1b2b1c1")
    me.app.do("play", "a2")
    assert me.page.outlook.choices == []
    assert me.settle().page.outlook.lead.state == "Game over"


def test_a_player_who_only_plays_fetches_none_of_it():
    me = Visitor("#opponent=easy").play("b2").press("Hint", "Menu")
    assert ([one for one in me.host.fetched if "study" in one], me.page.outlook) == ([], None)


@pytest.mark.parametrize("missing", ["ttt.web.study.feature", "study.css"])
def test_a_study_that_cannot_be_fetched_says_so_and_leaves_the_game(missing):
    me = Visitor("#moves=b2").reload(missing=[missing]).press("Menu", "Study", "This game")
    assert (me.notice, me.board, me.page.graph) == (f"{missing} is missing.", "b2", None)
