"""Test sharing a position, and playing by link."""

import re

import pytest
from playwright.sync_api import expect

from tests.games import X_WINS
from tests.interpreters import PAGE_PYTHONS


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_a_link_opens_with_its_history_and_is_read_once(new_player, python):
    player = new_player(python=python).open("#MOVES=B2%2C%20a1-c3&amp;utm_source=chat).")
    assert (player.marks(), player.page.url) == (("b2 c3", "a1"), player.url)
    player.press("Undo")
    player.play("c1")
    assert player.reload().marks() == ("c1 b2", "a1")
    assert player.share().startswith("#v=2&rules=classic&moves=b2a1c1&opponent=human&you=X&")


def test_a_bad_link_names_its_cause_and_leaves_the_game_alone(player):
    player.play("b2")
    for link, cause in [
        ("#moves=a1a1", "Move 2 (a1) is illegal"),
        ("#v=2&rules=classic&moves=a1", "cut short"),
        ("#opponent=<img src=x>", '"<img src=x"'),
        ("#moves=" + "a1" * 5000, "longer than 8192"),
        ("#puzzle=a1a1", "Move 2 (a1) is illegal"),
    ]:
        player.paste(link)
        expect(player.notice).to_contain_text(cause)
        assert (player.marks(), player.page.locator("img").count()) == (("b2", ""), 0)


def test_a_fragment_with_no_known_key_is_left_alone(new_player):
    player = new_player().open("#top=1")
    expect(player.notice).to_be_empty()
    assert player.page.url.endswith("#top=1")


def test_share_prefers_the_share_sheet(new_player):
    player = new_player(before="navigator.share = async data => { window.sent = data.url; }")
    player.open("#moves=b2").press("Share")
    assert "&moves=b2&" in player.page.evaluate("window.sent")
    expect(player.page.locator("#link-text")).to_have_value(player.page.evaluate("window.sent"))


def test_without_a_clipboard_the_link_is_selected_text(new_player):
    player = new_player(before="delete Navigator.prototype.clipboard").open("#moves=b2")
    player.press("Share")
    box = player.page.get_by_label("Link to copy")
    expect(box).to_be_focused()
    assert box.input_value().startswith(player.url + "#v=2&rules=classic&moves=b2&")


def test_a_game_and_its_rematch_by_link_between_two_names(new_player, python):
    first, second = new_player(python=python).open(), new_player().open()
    first.choose("Opponent and side", "By link")
    first.press("Add your name")
    first.page.get_by_label("Your name").fill(" <b>Zoë</b> 👩‍💻 ")
    first.press("Save")
    mover, waiter = first, second
    for square in X_WINS.split():
        expect(mover.status).to_contain_text("Your turn")
        mover.play(square)
        link = mover.share("Copy link")
        expect(mover.button("Undo")).to_be_disabled()
        waiter.choose("Menu", "Study")
        waiter.page.get_by_label("Paste").fill(f"Your move! {mover.url}{link} ")
        waiter.page.keyboard.press("Enter")
        mover, waiter = waiter, mover
    expect(second.page.locator("#score")).to_contain_text("<b>Zoë</b> 👩‍💻")
    first.press("Rematch")
    second.press("Rematch")
    second.play("b2")
    first.paste(second.share("Copy link"))
    assert (first.marks(), first.score(), second.score()) == (("b2", ""), (1, 0, 0), (0, 0, 1))
    expect(first.games()).to_have_text([re.compile("Zoë</b>.*Your turn"), re.compile("won")])


def test_a_dismissed_share_sheet_leaves_the_move_unsent_and_a_link_to_copy(new_player):
    cancel = "navigator.share = async () => { throw new DOMException('no', 'AbortError'); }"
    player = new_player(before=cancel, permissions=["clipboard-read", "clipboard-write"])
    player.open("#opponent=link").play("b2")
    player.press("Send link")
    expect(player.button("Undo")).to_be_enabled()
    player.press("Copy link")
    expect(player.button("Undo")).to_be_disabled()
    copied = player.page.evaluate("navigator.clipboard.readText()")
    expect(player.page.locator("#link-text")).to_have_value(copied)
