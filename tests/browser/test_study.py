"""Test analysis, review, variations and setting up on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import MISFITS
from tests.browser.player import AXE
from tests.games import LONG_ULTIMATE, OPEN_THREE
from tests.interpreters import PAGE_PYTHONS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
THINKING_MS = 90_000


def at_the_turning_point(player):
    player.press("Review")
    expect(player.button("Show why")).to_be_visible(timeout=THINKING_MS)
    return player


def test_analysis_is_in_words_on_each_empty_square(new_player):
    player = new_player().open("#moves=a1a2b1b2")
    player.toggle("Menu", "Study", "Analysis")
    for square, text in [("c1", "Win in 1"), ("c2", "Draw"), ("c3", "Loss in 1")]:
        expect(player.cell(square)).to_have_text(text)
        expect(player.cell(square)).to_have_accessible_name(re.compile(text.lower()))
    expect(player.button("A c1")).to_contain_text("X wins in 1")
    player.toggle("Menu", "Study", "Analysis")
    expect(player.cell("c1")).to_be_empty()
    expect(player.page.locator("#outlook")).to_be_hidden()


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_a_review_of_3x3_shows_the_mistake_and_a_retry_leaves_the_score(new_player, python):
    player = new_player(python=python).open()
    player.play("b2 b1 a1 c3 a3 a2 c1")
    expect(at_the_turning_point(player).card).to_contain_text("Oops: O at b1")
    expect(player.reload().cell("b1")).to_have_text("Oops")
    scores = player.page.locator("#graph [data-move]").evaluate_all(
        "all => all.map(one => [+one.dataset.move, +one.dataset.score])"
    )
    assert (scores, player.score()) == ([[at, 1 if at > 1 else 0.5] for at in range(8)], (1, 0, 0))
    player.press("Try again from here")
    expect(player.status).to_contain_text("Practice")
    player.play("a1 c3 b1 a3 c1")
    expect(player.status).to_contain_text("O wins")
    assert player.score() == (1, 0, 0)


def test_a_long_review_fits_a_phone_and_its_graph_takes_taps_and_keys(new_player):
    phone = new_player(**PHONE).open("#rules=ultimate&moves=" + LONG_ULTIMATE)
    page, graph = phone.page, phone.page.get_by_role("slider")
    expect(phone.button("Review")).to_be_in_viewport(ratio=1)
    phone.press("Review")
    expect(page.locator("#graph [data-score]")).to_have_count(49, timeout=THINKING_MS)
    phone.tap_twice(page.locator('#graph [data-move="13"]'))
    phone.expect_marks(13)
    expect(page.locator("#choice-0")).to_be_visible(timeout=THINKING_MS)
    assert page.evaluate(MISFITS) == []
    graph.focus()
    for key, count in (("ArrowRight", 14), ("End", 48), ("ArrowLeft", 47), ("Home", 0)):
        page.keyboard.press(key)
        phone.expect_marks(count)
        expect(graph).to_have_attribute("aria-valuetext", re.compile(f"After move {count} of 48"))
    phone.play("a1 b1", how="tap")
    assert (phone.reload().marks(), phone.cell("b1").text_content()) == (("a1", "b1"), "2")
    phone.tap_twice(phone.button("Back to the game"))
    phone.expect_marks(0)
    phone.press("Close review")
    phone.expect_marks(48)


def test_the_keyboard_steps_through_a_line_without_losing_its_place(new_player):
    player = at_the_turning_point(new_player().open(OPEN_THREE))
    keys = player.page.keyboard
    player.button("Show why").press("Enter")
    expect(player.button("Next move")).to_be_focused()
    for count in (7, 8, 9):
        keys.press("Enter")
        player.expect_marks(count)
        expect(player.button("Next move")).to_be_focused()
    expect(player.status).to_contain_text("X wins")
    keys.press("ArrowLeft")
    player.expect_marks(8)


def test_set_up_paste_and_play_on(player):
    player.choose("Menu", "Study", "Set up")
    expect(player.button("Done")).to_be_visible()
    player.play("c3")
    player.press("Clear")
    player.play("a1 b1")
    player.press("X, O in turn")
    player.play("b2")
    player.press("Done", "Play on", "Hard You are O")
    expect(player.status).to_contain_text("O to move Practice")
    player.choose("Menu", "Study")
    player.page.get_by_label("Paste a link").fill("1. H8 I9 2. H9")
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#way-out")).to_contain_text("Gomoku")
    assert player.marks() == ("h8 h9", "i9")


def test_a_side_line_is_kept_shared_reopened_and_removed(new_player):
    player = new_player().open("#moves=b2a1c3a3")
    player.choose("Menu", "Study", "This game")
    player.press("1. X b2")
    player.play("b1 c1")
    assert new_player().open(player.share()).marks() == ("c1 b2", "b1")
    player.press("Back to the game")
    expect(player.reload().card).to_contain_text("Your lines from here: b1.")
    player.press("More")
    player.page.locator('dialog [data-do^="variation"]').click()
    player.expect_marks(3)
    player.press("More")
    player.page.locator('dialog [data-do^="drop_variation"]').click()
    expect(player.page.locator('dialog [data-do^="variation"]')).to_have_count(0)
    player.page.keyboard.press("Escape")
    player.press("Close study")
    assert player.marks() == ("b2 c3", "a1 a3")


def test_a_drawn_board_keeps_its_lines_in_both_boxes(player):
    page, board = player.page, " X | O | X\r\n---+---+---\r\n   | X |\r\n---+---+---\r\n   |   |"
    player.choose("Menu", "Study")
    page.get_by_label("Paste a link").focus()
    page.keyboard.insert_text(board)
    page.keyboard.press("Enter")
    expect(page.locator("#sheet-problem")).to_contain_text("X has 3 marks and O has 1")
    box = page.get_by_label("A link, a list")
    expect(box).to_have_value(board.replace("\r", ""))
    box.fill("😀" * 500_000)
    box.press("Enter")
    expect(page.locator("#sheet-problem")).to_contain_text("100000 characters")
    box.fill("XOX\n-X-")
    box.press("Shift+Enter")
    page.keyboard.type("O--\n")
    expect(page.locator("#card-text")).to_contain_text("Read as Classic.")
    player.press("Another game", "Misère")
    expect(page.locator("#card-text")).to_contain_text("Read as Misère.")
    assert player.marks() == ("a1 c1 b2", "b1 a3")


@pytest.mark.slow
@pytest.mark.parametrize("look", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark desktop"])
def test_a_study_fits_and_axe_finds_nothing(new_player, look):
    player = new_player(before=AXE.read_text("utf-8"), reduced_motion="reduce", **look)
    at_the_turning_point(player.open(OPEN_THREE))
    for names, shown in (
        ([], "#veil"),
        (["Find a better move"], "#choice-2"),
        (["Show why"], "#outlook.proved"),
        (["Proved"], "dialog dl"),
        (["More"], "dialog details"),
        (["More", "Play on from here"], "dialog .face >> nth=0"),
        (["Menu", "Analyse, set up", "Any position"], "#score.titled"),
    ):
        player.press(*names)
        expect(player.page.locator(shown)).to_be_visible(timeout=THINKING_MS)
        found = player.page.evaluate("axe.run()")["violations"]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []
        assert player.page.evaluate(MISFITS) == []
        player.page.keyboard.press("Escape")


@pytest.mark.slow
def test_a_study_is_fetched_only_when_wanted_and_then_needs_no_network(new_player, host):
    player = new_player(service_workers="block").open()
    player.play("b2 b1 a1 c3 a3 a2 c1")
    assert [path for path in host.requests if "study" in path] == []
    player = new_player().open("#moves=b2b1a1c3a3a2c1")
    player.wait_until_offline_ready()
    player.reload()
    host.sites.clear()
    expect(at_the_turning_point(player).page.locator("#graph")).to_have_css("display", "flex")
