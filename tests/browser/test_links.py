"""Sharing a position, and playing by link."""

import pytest
from playwright.sync_api import expect

from tests.games import X_WINS


def test_a_link_opens_with_its_history_and_is_read_once(new_player, python):
    player = new_player(python=python).open("#MOVES=B2%2C%20a1-c3&amp;utm_source=chat).")
    assert (player.marks(), player.page.url) == (("b2 c3", "a1"), player.url)
    player.press("Undo")
    player.play("c1")
    assert player.reload().marks() == ("c1 b2", "a1")
    assert player.share() == "#rules=classic&moves=b2a1c1&opponent=human&you=X"


def test_a_pasted_link_shelves_the_game_and_a_finished_one_does_not_score(player):
    player.play("b2")
    player.paste("#moves=" + X_WINS)
    expect(player.status).to_contain_text("X wins")
    assert player.score() == (0, 0, 0)
    player.choose("Menu", "1 move")
    assert (player.marks(), player.score()) == (("b2", ""), (0, 0, 0))


def test_a_bad_link_names_its_cause_and_leaves_the_game_alone(player):
    player.play("b2")
    for link, cause in [
        ("#moves=a1a1", "Move 2 (a1) is illegal"),
        ("#rules=20x20-5", "3 to 19"),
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
    assert "#rules=classic&moves=b2&" in player.page.evaluate("window.sent")


def test_without_a_clipboard_the_link_is_selected_text(new_player):
    player = new_player(before="delete Navigator.prototype.clipboard").open("#moves=b2")
    player.press("Share")
    box = player.page.get_by_label("Link to copy")
    expect(box).to_be_focused()
    expect(box).to_have_value(player.url + "#rules=classic&moves=b2&opponent=human&you=X")


@pytest.mark.parametrize("opened_twice", [False, True])
def test_a_whole_game_by_link(new_player, opened_twice):
    first, second = new_player().open(), new_player().open()
    first.choose("Opponent and side", "By link")
    mover, waiter = first, second
    for square in X_WINS.split():
        expect(mover.status).to_contain_text("Your turn")
        expect(mover.button("Undo")).to_be_disabled()
        mover.play("c3")
        mover.press("Undo")
        mover.play(square + " c3")
        expect(mover.notice).not_to_be_empty()
        link = mover.share()
        expect(mover.button("Undo")).to_be_disabled()
        for _ in range(1 + opened_twice):
            waiter.paste(link)
        mover, waiter = waiter, mover
    expect(second.status).to_contain_text("X wins")
    assert (first.score(), second.score()) == ((1, 0, 0), (0, 0, 1))


def test_a_cancelled_share_leaves_the_move_unsent(new_player):
    cancel = "navigator.share = async () => { throw new DOMException('no', 'AbortError'); }"
    player = new_player(before=cancel).open("#opponent=link")
    player.play("b2")
    player.press("Send link", "Undo")
    player.expect_marks(0)
