"""Test coming back, storage that misbehaves, and two tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import FILL, PagePlayer
from tests.games import O_WINS, X_WINS
from tests.interpreters import ROOT

SAMPLE = (ROOT / "tests/unit/page/save-v1.json").read_text("utf-8")
STORE = "entries => Object.assign(localStorage, entries)"
KEY = "ttt:/games/ttt/:save"
DENIED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""


def test_game_redo_score_and_settings_come_back(new_player, python):
    player = new_player(python=python).open()
    player.toggle("Menu", "Study", "Analysis")
    player.play(X_WINS)
    player.press("New game")
    player.play("b2 a1")
    player.press("Undo")
    player.reload()
    assert (player.marks(), player.score()) == (("b2", ""), (1, 0, 0))
    expect(player.page.locator("[data-verdict]")).to_have_count(8)
    player.press("Redo")
    assert player.marks() == ("b2", "a1")


def test_without_storage_play_goes_on_and_it_is_said_once(new_player):
    player = new_player(before=DENIED).open()
    said = [player.notice.inner_text()]
    for square in X_WINS.split():
        player.play(square)
        said.append(player.notice.inner_text())
    assert ["will be lost" in text for text in said if text] == [True]
    assert (player.score(), player.games().count()) == ((1, 0, 0), 1)


def test_saving_resumes_when_there_is_room_and_the_warning_stays_until_then(player):
    player.page.evaluate(FILL)
    for square in X_WINS.split():
        player.play(square)
        expect(player.notice).to_contain_text("storage is full")
    player.page.evaluate("localStorage.removeItem('filler0')")
    player.press("New game")
    expect(player.notice).to_be_empty()
    assert (player.reload().score(), player.games().count()) == ((1, 0, 0), 1)


def test_a_migration_without_room_leaves_the_old_save(player):
    player.page.evaluate(STORE, {KEY: SAMPLE})
    player.page.evaluate(FILL)
    expect(player.reload().notice).to_contain_text("storage is full")
    assert (player.score(), player.page.evaluate("key => localStorage[key]", KEY)) == (
        (1, 0, 3),
        SAMPLE,
    )


def test_tabs_follow_one_game_and_keep_their_own(player):
    player.play("a1")
    second = player.new_tab()
    player.play("a2 b1 b2 c1")
    expect(second.status).to_contain_text("X wins")
    expect(second.notice).to_contain_text("another tab")
    second.press("New game")
    second.play(O_WINS)
    expect(player.page.locator("#score")).to_have_attribute("data-lost", "1")
    expect(player.reload().status).to_contain_text("X wins")
    expect(second.reload().status).to_contain_text("O wins")
    assert player.score() == second.score() == (1, 0, 1)


@pytest.mark.parametrize(
    ("text", "word"), [('{"version": 1, "ga', "damaged"), (json.dumps({"version": 99}), "newer")]
)
def test_an_unreadable_save_is_set_aside(player, text, word):
    player.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    expect(player.reload().notice).to_contain_text(word)
    player.play("b2")
    expect(player.reload().notice).to_be_empty()
    assert player.marks() == ("b2", "")
    assert text in player.page.evaluate("Object.values(localStorage)")


def test_two_copies_on_one_origin_keep_apart(player, host, site):
    host.sites["/other/"] = site
    player.play("b2")
    other = PagePlayer(player.page, host.origin + "/other/").open()
    other.play("a1")
    assert (other.marks(), player.open().marks()) == (("a1", ""), ("b2", ""))


def test_each_damaged_save_is_kept_once(player):
    for text in ("one", "two", "two"):
        player.page.evaluate(STORE, {KEY: text})
        expect(player.reload().notice).to_contain_text("damaged")
    stored = player.page.evaluate("({...localStorage})")
    assert stored == {f"{KEY}:damaged:1": "one", f"{KEY}:damaged:2": "two"}


@pytest.mark.parametrize(("char", "length"), [("x", 1_100_000), ("x", 4_000_000), ("挨", 499_000)])
def test_a_huge_save_is_set_aside_whole(player, char, length):
    player.page.evaluate(
        "([key, char, length]) => localStorage.setItem(key, char.repeat(length))",
        [KEY, char, length],
    )
    expect(player.reload().notice).to_contain_text("set aside")
    player.play("b2")
    expect(player.reload().notice).to_be_empty()
    assert player.marks() == ("b2", "")
    assert player.page.evaluate("key => localStorage[key].length", f"{KEY}:damaged:1") == length


def test_a_save_of_the_greatest_length_opens(player):
    player.page.evaluate(STORE, {KEY: SAMPLE.ljust(500_000)})
    expect(player.reload().notice).to_be_empty()
    assert player.marks() != ("", "")


@pytest.mark.slow
def test_a_huge_link_is_refused_at_the_start_and_later(new_player):
    huge = "#moves=" + "a" * 1_100_000
    player = new_player().open(huge)
    expect(player.notice).to_contain_text("longer than 8192")
    player.play("b2")
    player.paste(huge)
    expect(player.notice).to_contain_text("longer than 8192")
    assert player.reload().marks() == ("b2", "")


def test_a_save_outlives_a_new_upload_to_itch(new_player, host, site):
    host.sites |= dict.fromkeys(["/html/1/", "/html/2-30/", "/html/2-30/other/"], site)
    first = new_player(host.origin + "/html/1/").open("#moves=b2")
    assert PagePlayer(first.page, host.origin + "/html/2-30/").open().marks() == ("b2", "")
    assert PagePlayer(first.page, host.origin + "/html/2-30/other/").open().marks() == ("", "")


@pytest.mark.parametrize(("folder", "newest"), [("/html/11/", "/html/10/"), ("/html/9/",) * 2])
def test_a_save_under_an_uploads_own_folder_is_taken_up(player, host, site, folder, newest):
    host.sites[folder] = site
    earlier = {f"ttt:{path}:save": "{}" for path in ("/html/9/", "/html/10/", "/html/12/other/")}
    earlier[f"ttt:{newest}:save"] = SAMPLE
    player.page.evaluate(STORE, earlier | {KEY: SAMPLE})
    expected = player.reload().marks(), player.score()
    assert expected[0] != ("", "")
    on_itch = PagePlayer(player.page, host.origin + folder).open()
    assert (on_itch.marks(), on_itch.score()) == expected
    assert earlier.items() <= player.page.evaluate("({...localStorage})").items()
