"""Test what is heard and seen as a game goes, and the embedded board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import AFTER_FRAMES, LISTEN
from tests.games import X_WINS


def test_sound_waits_for_a_touch_and_the_mute_is_remembered(new_player):
    player = new_player(before=LISTEN).open("#opponent=easy&you=O")
    player.expect_marks(1)
    assert player.page.evaluate(AFTER_FRAMES) == [0, 0]
    player.paste("#moves=a1a2b1")
    player.play("b2")
    assert player.page.evaluate(AFTER_FRAMES) == [1, 1]
    player.play("c1")
    assert player.page.evaluate(AFTER_FRAMES) == [4, 2]
    player.press("Undo", "Redo")
    player.press("Menu", "Mute", "Close")
    assert player.page.evaluate(AFTER_FRAMES) == [0, 2]
    player.reload().press("Rematch")
    player.play(X_WINS)
    assert player.page.evaluate(AFTER_FRAMES) == [0, 0]


def test_a_move_is_shown_and_saved_within_its_click_and_named_after_the_frame(player):
    seen = player.cell("b2").evaluate(
        """cell => {
            cell.click();
            const saved = Object.values(localStorage).filter((one) => one.includes('"moves":"b2"'));
            const [status, undo] = ["status", "undo"].map((id) => document.getElementById(id));
            return [cell.dataset.mark, status.textContent, undo.ariaDisabled, saved.length];
        }"""
    )
    mark, status, undo_is_disabled, saves = seen
    assert (mark, undo_is_disabled, saves) == ("X", "false", 1)
    assert "O to move" in status
    expect(player.cell("b2")).to_have_accessible_name("b2, row 2, column 2, X, last move")


def test_a_tapped_mark_is_whole_at_once_and_the_computers_draws_itself(new_player):
    player = new_player(before=LISTEN, reduced_motion="no-preference").open("#opponent=expert")
    player.page.evaluate(
        """() => {
            window.drawn = new Set();
            const note = ({target}) => drawn.add(target.dataset.mark);
            document.getElementById("board").addEventListener("animationstart", note);
        }"""
    )
    player.play("b2")
    player.expect_marks(2)
    player.page.evaluate(AFTER_FRAMES)
    assert player.page.evaluate("[...drawn]") == ["O"]


def test_a_page_that_draws_no_frames_still_names_its_cells(new_player):
    player = new_player(before="window.requestAnimationFrame = () => 0").open("#moves=b2")
    expect(player.cell("b2")).to_have_attribute("aria-label", "b2, row 2, column 2, X, last move")


def test_the_seats_show_the_turn_and_the_result_without_words(new_player):
    player = new_player(viewport={"width": 320, "height": 568}).open()
    page = player.page
    first, second, confetti = (page.locator(one) for one in ("#first", "#second", "#confetti i"))
    expect(first).to_have_css("background-color", "rgb(196, 53, 37)")
    player.play("b2")
    expect(second).to_have_css("background-color", "rgb(20, 99, 184)")
    expect(first).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#letters")).to_be_hidden()
    expect(page.locator("#history")).to_be_hidden()
    player.paste("#opponent=expert&moves=a1b2b1c1")
    player.play("a2")
    expect(second).to_have_class(re.compile("won"))
    assert (confetti.count(), second.locator('[href="#mood-won"]').count()) == (0, 1)
    player.press("Review")
    expect(page.locator("#letters")).to_be_visible()
    player.paste("#opponent=easy&moves=a1a2b1b2")
    player.play("c1")
    expect(confetti.first).to_be_attached()
    assert second.locator('[href="#mood-lost"]').count() == 1
    assert player.reload().page.locator("#confetti i").count() == 0


def test_infinite_fades_the_next_mark_to_go(new_player, python):
    player = new_player(python=python).open("#rules=infinite&opponent=expert&moves=a1b2b1c1a3a2")
    assert player.squares("[data-fading]") == "a1"
    expect(player.cell("a1")).to_have_accessible_name(re.compile("X, about to vanish"))
    player.play("c2")
    expect(player.status).to_contain_text(re.compile("O played .., and b2 vanished"))
    assert (player.marks()[0], player.squares("[data-fading]")) == ("b1 c2 a3", "b1")


@pytest.mark.parametrize("height", [300, 400])
def test_the_snippet_gives_a_board_that_fills_its_frame_and_keeps_no_save(
    new_player, new_host, height
):
    player = new_player().open()
    player.play("b2")
    player.press("Share", "Embed")
    snippet = player.page.get_by_label("Snippet").input_value()
    stored = player.page.evaluate("JSON.stringify(localStorage)")
    post = f'<link rel="icon" href="data:,">{snippet}'.replace('"400"', f'"{height}"')
    blog = player.page.context.new_page()
    blog.goto(new_host({"index.html": post.encode()}).url)
    frame = blog.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    expect(frame.locator("#notice")).to_be_empty()
    assert frame.locator("#board").bounding_box()["width"] >= {300: 240, 400: 285}[height]
    for cell in (0, 1, 3, 7):
        frame.locator("#board button").nth(cell).click()
    expect(frame.locator("#status")).to_contain_text("X wins")
    others = frame.locator("button:visible:not([data-row], [tabindex])")
    expect(others).to_have_text(["Undo", "Redo", "New game", "Hint", "Share"])
    for button in others.all():
        expect(button).to_be_in_viewport(ratio=1)
    assert player.page.evaluate("JSON.stringify(localStorage)") == stored


def test_an_embedded_board_never_touches_storage(new_player, host):
    forbid = """for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {get() { console.error(name); throw new Error(); }});
    }"""
    player = new_player(host.url + "?embed", before=forbid).open("#moves=a1a2b1b2")
    player.play("c1")
    expect(player.status).to_contain_text("X wins")
    expect(player.notice).to_be_empty()
    assert player.reload().marks() == ("a1 b1", "a2 b2")
    player.paste("#rules=ultimate")
    player.play("e5")
    expect(player.card).to_contain_text("Win three small boards")
    assert not [path for path in host.requests if path.endswith(("sw.js", "offers.json"))]
