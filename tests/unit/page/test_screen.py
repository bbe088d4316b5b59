"""Test what the page shows and offers, such as the front door, the menu and the status."""

import re

import pytest

from tests.games import DRAWN, X_WINS
from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import BY_LINK, Visitor, text_of
from ttt import GameState
from ttt.rules.notation import read_moves

NO_LINE_LEFT = (
    "g9a9c8h5e4e2f4h3e9e7e3f7i3i9g8a5c5g4a2a6c7g2c4h2e5d5c6h8d6b9d9b7e1f1h1f3g7a3c9i1i2i4g1c1g3h4d1"
    "b1d2d7c2b2"
)


def headline(me):
    """Return the part of the status that is visible."""
    status = me.page.status
    return status.headline and getattr(status, status.headline)


def embedded(fragment):
    device = FakeDevice()
    device.embedded_with = fragment
    return Visitor(fragment, device)


def test_the_door_is_open_until_the_first_move():
    me = Visitor()
    assert me.page.door == ("here", "classic")
    assert me.do("switch", "computer").do("rules", "gomoku").page.door == ("computer", "gomoku")
    assert (me.play("h8").page.door, me.reload().page.door) == (None, None)


@pytest.mark.parametrize("asked", [("hint",), ("share",), ("aim", "b2"), ("set_up",)])
def test_the_door_gives_way_to_what_is_asked_for(asked):
    assert Visitor().do(*asked).page.door is None


def test_rematch_goes_straight_on_and_new_game_opens_the_door():
    me = Visitor().play(X_WINS).press("Rematch")
    assert (me.board, me.page.door) == ("", None)
    assert me.play(X_WINS).press("New game").page.door == ("here", "classic")


@pytest.mark.parametrize("left", ["", "b2", X_WINS])
def test_a_returning_player_sees_the_game_that_waits(left):
    ann, me = Visitor(BY_LINK).name("Ann", ""), Visitor()
    me.open(ann.play("a1").share("Send link")).do("opponent", "human").play(left)
    me = me.new_tab()
    assert me.press("Your game with Ann is waiting").board == "a1"
    assert me.page.offer is None
    me.play("b2").share("Send link")
    assert me.do("opponent", "human").reload().page.offer is None


def test_a_game_is_offered_only_while_it_waits_and_not_at_a_rematch():
    me = Visitor().open(Visitor(BY_LINK).play("a1").share("Send link")).do("opponent", "human")
    assert me.play(X_WINS).press("Rematch").page.offer is None
    assert "A game is waiting for you" in me.press("New game").controls()
    other = me.new_tab().press("A game is waiting for you")
    other.play("b2").share("Send link")
    assert me.do("close").page.offer is None


def test_the_presets_come_before_the_boxes():
    me = Visitor().do("open", "rules")
    assert me.sheet.index("5×5") < me.sheet.index("<input")
    assert me.press("5×5").page.bar.rules == "5×5, 4 in a row"


def test_the_menu_has_at_most_nine_entries_and_each_has_a_picture():
    me = Visitor().play(X_WINS).do("reset_score").do("set_up").play("a1").press("Cancel", "Menu")
    entries = re.findall("<(?:button|a|input) .*?</(?:button|a)>", me.sheet)
    assert [text_of(one.partition("<small")[0]) for one in entries] == [
        *("Puzzles", "Your stars", "Your games", "Mute", "Study", "Settings", "Help", "Workshop"),
        "Bring the score back",
    ]
    assert [one for one in entries if "<svg" not in one] == []


def test_mute_changes_its_picture_and_the_menu_stays():
    me = Visitor().press("Menu")
    sheet, before = me.page.sheet, re.findall("<svg.*?</svg>", me.sheet)
    assert me.press("Mute").page.is_muted is True
    assert me.page.sheet == sheet
    assert len(set(re.findall("<svg.*?</svg>", me.sheet)) - set(before)) == 1


def test_help_says_what_there_is_none_of():
    assert "no ads, accounts or tracking" in Visitor().press("Menu", "Help").sheet


@pytest.mark.parametrize(
    ("fragment", "squares", "seen", "heard"),
    [
        ("", "b2", "", "O to move"),
        ("#opponent=easy", "", "", "X to move Your turn"),
        ("", X_WINS, "X wins", "X wins"),
        ("", DRAWN, "Draw", "Draw Well matched!"),
        ("#opponent=easy&moves=a1a2b1b2", "c1", "You win!", "X wins You win!"),
        ("#v=2&game=k3x9&moves=b2&end=1", "", "O to move", "O to move Not your game"),
        ("#puzzle=gomoku-1", "", "", "Win in 1 move"),
    ],
)
def test_the_status_shows_only_what_the_seats_and_the_card_do_not(fragment, squares, seen, heard):
    me = Visitor(fragment).play(squares)
    assert (headline(me), me.status[-len(heard) :]) == (seen, heard)


@pytest.mark.parametrize(
    ("asked", "offered", "way_out"),
    [
        (("review",), "", "Close review"),
        (("study",), "undo redo hint share", "Close study"),
        (("set_up",), "undo share", "Cancel"),
        (("tutorial",), "undo", "Leave"),
        (("puzzle", "1000"), "undo hint share", "Back to my game"),
    ],
)
def test_an_activity_shows_only_its_own_actions(asked, offered, way_out):
    me = Visitor().play(X_WINS).do(*asked)
    assert " ".join(me.page.actions.offered) == offered
    assert (len(me.press(way_out).page.actions.offered), me.page.way_out) == (5, None)


def test_a_review_of_3x3_has_two_buttons_and_study_has_the_rest():
    me = Visitor("#opponent=expert&moves=a1b2b1c1").play("a2").press("Review")
    assert [one.label for one in me.page.card.buttons] == ["Show why", "Try again"]
    assert me.page.is_brief
    me.press("Menu", "Study", "This game")
    assert me.page.is_brief is False
    assert me.board == "a1b2b1c1"
    assert "More" in me.controls()


@pytest.mark.parametrize("by_the_menu", [False, True])
def test_a_line_in_a_review_of_3x3_outlasts_a_best_move_and_the_way_to_a_study(by_the_menu):
    me = Visitor("#opponent=expert&moves=a1b2b1c1").play("a2").press("Review")
    me.do("toggle", "analysis").play("c3").press(*["Menu", "Study", "This game"] * by_the_menu)
    assert (me.do("follow", "a3").board, me.page.is_brief) == ("a1b2b1c1c3a3", not by_the_menu)


def test_the_seats_of_somebody_elses_game_keep_their_marks_in_a_study():
    link = Visitor("#opponent=hard&you=O&moves=b2a1c3").name("Ann").share()
    me = Visitor(link).do("study")
    assert me.players == [("Ann", "O"), ("Hard", "X")]
    assert [side.mood for side in me.page.score[:2]] == ["turn", ""]


def test_stones_show_their_numbers_in_a_study_and_not_in_the_game():
    me = Visitor("#rules=gomoku&moves=h8h9i8", FakeDevice(readings_a_second=30)).do("study")
    assert me.cells("numbered") == ""
    assert "move_numbers" in me.press("More").sheet
    looks = me.do("toggle", "move_numbers").do("close").play("a1").reload().page.board.looks
    assert [looks[move].text for move in read_moves("h8h9i8a1")] == ["1", "2", "3", "4"]
    assert me.press("Close study").cells("numbered") == ""


def test_looking_back_has_one_way_to_play_on_and_says_what_it_does():
    me = Visitor().play("b2 a1 c3").jump(1)
    assert me.card == "A move from here starts a new game."
    assert "Play on" not in me.controls()
    assert me.play("b1 a1 a2 c3").score == (1, 0, 0)


def test_an_aim_at_a_stone_in_a_set_up_offers_to_remove_it():
    me = Visitor("#rules=gomoku&moves=a1").do("set_up")
    assert "Play b1" in me.do("aim", "b1").controls()
    assert me.do("aim", "a1").press("Remove a1").page.board.marks[0][0] == " "


def test_a_level_has_one_name():
    me = Visitor("#opponent=expert")
    sheets = [text_of(me.do("open", name).sheet) for name in ("players", "stars")]
    for text in sheets:
        assert "Expert" in text
        assert "Unbeatable" not in text
    assert me.players[1][0] == "Expert"
    assert "Expert Never loses" in sheets[0]


@pytest.mark.parametrize(("square", "is_free"), [("a7", False), ("b8", True)])
def test_lesson_4_speaks_of_a_free_choice_for_o_only_if_it_was_given(square, is_free):
    me = Visitor().do("tutorial", "3").play(square)
    assert me.notice == ""
    assert ("now O has a free choice" in me.card) == is_free
    assert me.card.startswith("Good.") != is_free


@pytest.mark.parametrize(
    ("rules", "moves"), [("ultimate", NO_LINE_LEFT), ("3x4-4", "d1c3b3c1d2c2")]
)
def test_a_game_with_no_line_left_says_so_and_goes_on(rules, moves):
    me = Visitor(f"#rules={rules}&moves={moves}")
    assert me.status == "X to move"
    assert "must be a draw" in me.card
    assert GameState.from_moves(moves, rules).legal_moves()
    assert "must be a draw" not in me.jump(4).card


def test_an_embedded_board_is_silent_and_offers_no_tutorial():
    me = embedded("#rules=ultimate")
    assert me.page.is_muted is True
    assert "Learn in five moves" not in me.do("open", "help").controls()


def test_an_aim_in_ultimate_says_to_tap_again():
    card = embedded("#rules=ultimate").do("aim", "e4").card
    assert card == "e4 sends O to the top middle board. Tap the square again to play it."


def test_new_game_on_an_embedded_board_returns_to_its_position():
    me = embedded("#rules=ultimate&moves=e4e2")
    assert me.play("e6").press("New game").board == me.press("New game").board == "e4e2"
    me = embedded("#moves=a1a2b1b2c1")
    assert (me.press("New game").board, me.press("New game").board) == ("", "a1a2b1b2c1")
    assert embedded("#moves=zz9").play("b2").press("New game").board == ""
