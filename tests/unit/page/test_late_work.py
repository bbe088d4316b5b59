"""Test slow and failing downloads. Late work must stop when its scope has ended."""

import pytest

from tests.games import X_WINS
from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import Visitor, text_of
from tests.unit.remote.friends import LIVE, World, invite
from ttt.web.intents import INTENTS

ALL = ["*"]
FEATURE_SHEETS = [
    ("open", "menu"),
    ("games", ""),
    ("puzzles", ""),
    ("embed", ""),
    ("ask_reset", ""),
]
ACTIVITIES = [
    ("set_up", ""),
    ("tutorial", ""),
    ("study", ""),
    ("link", "#puzzle=daily"),
    ("link", "#puzzle=c3b2b3"),
    ("link", "#v=2&moves=a1&study=1&end=1"),
    ("paste", "a1 c3"),
]


def slow(fragment=""):
    return Visitor(fragment).reload(held=ALL)


@pytest.mark.parametrize("asked", FEATURE_SHEETS + ACTIVITIES)
def test_what_was_asked_for_lapses_once_the_player_plays_on(asked):
    me = slow().do(*asked).play("b2").release_downloads()
    assert (me.page.sheet, me.page.bar.opponent, me.card) == (None, "Two players", "")
    assert me.play("a1").reload().board == "b2a1"


@pytest.mark.parametrize("asked", FEATURE_SHEETS + ACTIVITIES)
def test_what_was_asked_for_comes_if_the_player_waits(asked):
    late, at_once = slow().do(*asked).release_downloads().page, Visitor().do(*asked).page
    assert (late.bar, late.board.marks) == (at_once.bar, at_once.board.marks)
    assert (late.sheet and late.sheet.title) == (at_once.sheet and at_once.sheet.title)


@pytest.mark.parametrize("button", ["Puzzles", "Your games", "Reset the score", "ES"])
def test_closing_a_sheet_ends_what_was_asked_for_in_it(button):
    me = Visitor().press("Menu")
    me.press(*["Settings"] * (button not in me.controls()))
    me.host.held = ALL
    me.press(button).do("close").release_downloads()
    assert (me.page.sheet, me.host.reloads) == (None, 0)


def test_a_language_is_chosen_once_it_has_arrived():
    assert Visitor().press("Menu", "Settings", "ES").host.reloads == 1


def test_the_computers_reply_does_not_end_a_wait_for_the_menu_or_a_link():
    for asked, shown in ((("open", "menu"), "Easy"), (("link", "#puzzle=gomoku-1"), "Puzzles")):
        me = Visitor("#opponent=easy")
        me.host.held = ALL
        me.app.do("play", "b2")
        assert len(me.do(*asked).line) == 4
        me.release_downloads()
        assert me.page.bar.opponent == shown
        assert bool(me.page.sheet) == (shown == "Easy")


def test_a_pasted_list_does_not_open_in_a_game_chosen_since():
    me = slow().do("paste", "b2 a1").do("rules", "gomoku").release_downloads()
    assert (me.page.bar, me.board, me.games()) == (("Two players", "Gomoku"), "", [])


def before_live_play_arrives(visitor):
    """Reload, and hold the download of live play.

    The page waits for that download when it starts, so the first attempt has to fail.
    """
    visitor.reload(missing=ALL, held=ALL).host.missing = []
    return visitor


@pytest.mark.parametrize("then", ["move", "another game"])
def test_a_take_back_is_not_asked_for_a_later_move_or_in_another_game(then):
    world = World()
    ann, bo = world.pair()
    world.play(ann, bo, "a1 a2")
    first = ann.games()[0].id
    cy = world.visitor(invite(ann.open(LIVE)), "Cy").press("Join")
    world.play(ann, cy, "b2 b1")
    second = ann.app.scene.tab.record.id
    before_live_play_arrives(ann.do("resume", first)).do("undo")
    ann.play("c3") if then == "move" else ann.do("resume", second)
    ann.release_downloads()
    world.settle()
    assert "Allow" not in bo.controls()
    assert "Allow" not in cy.controls()
    assert bo.board == "a1a2" + "c3" * (then == "move")


def test_a_live_rematch_does_not_replace_a_game_begun_since():
    world = World()
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    before_live_play_arrives(ann).press("New game")
    ann.do("opponent", "human").play(X_WINS).release_downloads()
    world.settle()
    assert (ann.status, ann.app.scene.tab.record.live, len(ann.games())) == (
        "X wins Ann wins!",
        {},
        2,
    )
    assert "rematch" not in bo.card


def test_invite_outlasts_a_move_but_not_a_change_of_game():
    world = World()
    ann = world.visitor(LIVE).reload(held=["wire"]).press("Invite").play("b2").release_downloads()
    assert "moves=b2&" in ann.page.link
    bo = world.visitor(LIVE).reload(held=["wire"]).press("Invite").do("rules", "misere")
    assert "Invite" in bo.release_downloads().controls()
    assert bo.host.connection is None


@pytest.mark.parametrize(
    ("fragment", "setting", "missing"),
    [
        ("#opponent=easy&moves=b2a1", "muted", "ttt.web.computer.opponent"),
        ("", "analysis", "ttt.web.study.analysis"),
    ],
)
def test_a_download_that_fails_in_the_background_leaves_the_menu_open(fragment, setting, missing):
    me = Visitor(fragment).do("toggle", setting).reload(missing=[missing]).press("Menu")
    assert (me.page.sheet.title, me.page.sheet.problem) == ("Menu", "")
    assert me.notice == f"{missing} is missing."
    assert me.do("toggle", setting).page.sheet.title == "Menu"
    assert not getattr(me.app.scene.library.settings, setting)


def test_a_download_that_fails_in_a_sheet_says_so_there_and_can_be_tried_again():
    me = Visitor().press("Menu")
    me.host.missing = ALL
    assert me.press("Your games").page.sheet.title == "Menu"
    assert "missing" in me.page.sheet.problem
    me.host.missing = []
    assert me.press("Your games").page.sheet.title == "Your games"


@pytest.mark.parametrize("asked", ACTIVITIES[:-1])
@pytest.mark.parametrize("way_on", ["reload", "Try again"])
def test_a_bookmark_outlasts_a_start_at_which_its_download_fails(asked, way_on):
    me = Visitor().play("c1").do(*asked)
    before = me.play("a3" * (asked[0] == "set_up")).page
    assert "missing" in me.reload(missing=ALL).reload(missing=ALL).notice
    me.host.missing = []
    after = (me.reload() if way_on == "reload" else me.press(way_on)).page
    assert (after.bar, after.board.marks) == (before.bar, before.board.marks)


@pytest.mark.parametrize("fragment", ["#puzzle=daily", "#v=2&moves=a1&study=1&end=1"])
def test_a_link_outlasts_a_failed_download(fragment):
    me, wanted = Visitor().reload(fragment, missing=ALL), Visitor(fragment).page
    assert me.page.bar.opponent == "Two players"
    assert "missing" in me.notice
    assert (me.reload().page.bar, me.page.board.marks) == (wanted.bar, wanted.board.marks)


def test_a_friends_move_by_link_outlasts_a_failed_download_of_live_play():
    world = World()
    ann, bo = world.pair()
    ann.device.is_online = False
    assert bo.reload(ann.play("b2").share("Send link"), missing=ALL).board == ""
    assert bo.reload().press("Accept").board == "b2"


def test_a_bad_link_leaves_the_bookmark():
    me = Visitor("#puzzle=gomoku-3").reload("#moves=b2b2")
    assert me.page.score == "Puzzle 3 of 100"
    assert "illegal" in me.notice


def test_more_follows_a_review_that_is_still_at_work():
    me = Visitor(
        "#rules=gomoku&moves=h8h9i8i10j8a1k8l8g8",
        FakeDevice(has_worker=True, readings_a_second=300),
    )
    me.app.do("review")
    me.run_until(lambda: me.page.graph)
    me.app.do("study_menu")
    assert "Move 6" not in text_of(me.sheet).partition("Every move")[0]
    assert "Move 6" in text_of(me.settle().sheet).partition("Every move")[0]


@pytest.mark.parametrize("reloads", [False, True])
def test_closing_a_study_returns_to_the_puzzle_where_it_was(reloads):
    me = Visitor("", FakeDevice(readings_a_second=30)).play("b2").open("#puzzle=daily")
    me.play(me.press("Hint", "Show the square").cells("advised"))
    marks, card = me.page.board.marks, me.card
    me.press("Menu", "Study", "This game")
    (me.reload() if reloads else me).press("Close study")
    assert (me.page.score, me.page.board.marks, me.card) == ("Today’s puzzle", marks, card)
    assert me.press("Back to my game").board == "b2"


@pytest.mark.parametrize("reloads", [False, True])
def test_each_activity_returns_to_the_one_that_it_was_entered_from(reloads):
    me = Visitor("#moves=a1a2b1b2c1").press("Menu", "Study", "This game").jump(1).play("c3")
    me.do("paste", "b2 b1").press("Menu", "Study", "Set up").press(
        "Menu", "Puzzles", "Gomoku", "Skip"
    )
    for button, name, board in [
        ("Leave", "Set-up", ""),
        ("Cancel", "Study", "b2b1"),
        ("Close study", "Study", "a1c3"),
        ("Close study", "Viewing", "a1a2b1b2c1"),
    ]:
        (me.reload() if reloads else me).press(button)
        assert (me.page.bar.opponent, me.board) == (name, board)


def test_an_intent_has_at_most_one_scope_and_one_rule_for_the_sheet():
    for name, row in INTENTS.items():
        assert len({"position", "activity", "visit"} & set(row)) <= 1, name
        assert len({"in sheet", "next sheet"} & set(row)) <= 1, name


def test_a_studys_sheet_closes_with_the_study_when_another_tab_plays_on():
    me = Visitor().play("b2 a1")
    other = me.new_tab()
    me.do("study").play("c3").press("More")
    other.play("c1")
    assert (me.board, me.page.sheet, me.page.outlook) == ("b2a1c1", None, None)
    assert "another tab" in me.notice


def test_a_computer_that_did_not_arrive_can_be_tried_again():
    me = Visitor().reload(missing=["ttt.web.computer.opponent"]).do("opponent", "easy").play("a1")
    me.host.missing = []
    assert len(me.press("Try again").board) == 4
    assert "Try again" not in me.controls()


def test_practice_from_the_empty_board_of_a_study_leads_back_to_it():
    me = Visitor().play(X_WINS).do("study").jump(0).do("play_on", "easy X")
    assert me.press("Back to the study").line == "a1a2b1b2c1"
