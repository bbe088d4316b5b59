"""Coming back, storage that misbehaves, and two tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.games import O_WINS, X_WINS

KEY = "ttt:/games/ttt/:save"
DENIED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""
FULL = """Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError"); }"""


def test_game_redo_score_and_settings_come_back(new_player, python):
    player = new_player(python=python).open()
    player.toggle("Menu", "Analysis")
    player.play(X_WINS)
    player.press("New game")
    player.play("b2 a1")
    player.press("Undo")
    player.reload()
    assert (player.marks(), player.score()) == (("b2", ""), (1, 0, 0))
    expect(player.page.locator("[data-verdict]")).to_have_count(8)
    player.press("Redo")
    assert player.marks() == ("b2", "a1")


@pytest.mark.parametrize("fault", [DENIED, FULL], ids=["denied", "full"])
def test_without_storage_play_goes_on_and_it_is_said_once(new_player, fault):
    player = new_player(before=fault).open()
    said = [player.notice.inner_text()]
    for square in X_WINS.split():
        player.play(square)
        said.append(player.notice.inner_text())
    assert ["will be lost" in text for text in said if text] == [True]
    assert player.score() == (1, 0, 0)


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


def test_two_tabs_keep_each_others_score_and_game(player):
    second = Player(player.page.context.new_page(), player.url).open()
    player.play(X_WINS)
    expect(second.status).to_contain_text("X wins")
    expect(second.notice).to_contain_text("another tab")
    second.press("New game")
    second.play(O_WINS)
    expect(player.status).to_contain_text("O wins")
    assert player.reload().score() == second.score() == (1, 0, 1)


def test_two_copies_on_one_origin_keep_apart(player, host, site):
    host.sites["/other/"] = site
    player.play("b2")
    other = Player(player.page, host.origin + "/other/").open()
    other.play("a1")
    assert (other.marks(), player.open().marks()) == (("a1", ""), ("b2", ""))


def test_the_score_is_reset_only_after_asking(player):
    player.play(X_WINS)
    player.choose("Menu", "Reset the score")
    player.press("Keep them")
    assert player.score() == (1, 0, 0)
    player.choose("Menu", "Reset the score")
    player.press("Reset")
    assert player.reload().score() == (0, 0, 0)
