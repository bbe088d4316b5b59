"""A download that is slow or fails acts on nothing that the player has done since."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on


@pytest.fixture
def visitor(new_player):
    """Give a player with no offline copy, so that each feature is downloaded when it is wanted."""
    return new_player(service_workers="block").open()


@pytest.mark.parametrize(
    ("path", "bundle"), [(["Puzzles"], "puzzles"), (["Study", "Set up"], "study")]
)
def test_what_was_asked_for_lapses_once_the_player_plays_on(visitor, host, path, bundle):
    arrived = threading.Event()
    host.quirks.append(on(f"{bundle}.json", lambda reply: reply.hold(arrived)))
    visitor.choose("Menu", *path)
    host.wait_for_requests(f"{bundle}.json", 1)
    visitor.page.keyboard.press("Escape")
    visitor.play("b2")
    with visitor.page.expect_event("requestfinished", lambda one: f"{bundle}.json" in one.url):
        arrived.set()
    visitor.page.wait_for_timeout(1500)  # Nothing is to happen, so there is nothing to wait for.
    expect(visitor.page.get_by_role("dialog")).to_be_hidden()
    visitor.play("a1")
    assert visitor.reload().marks() == ("b2", "a1")
    expect(visitor.page.locator("#score-title")).to_be_empty()


def test_a_failed_download_closes_no_menu_and_drops_no_link(visitor, host, watch):
    watch.allow_errors()
    host.quirks.append(on("study.json", lambda reply: reply.become(503)))
    visitor.choose("Menu", "Study")
    analysis = visitor.page.get_by_role("checkbox", name="Analysis")
    analysis.check()
    expect(visitor.notice).to_contain_text("did not arrive")
    analysis.uncheck()
    visitor.press("Close")

    host.quirks[:] = [on("puzzles.json", lambda reply: reply.become(503))]
    visitor.paste("#puzzle=daily")
    expect(visitor.notice).to_contain_text("did not arrive")
    expect(visitor.reload().button("Try again")).to_be_visible()
    host.quirks.clear()
    expect(visitor.reload().page.locator("#score-title")).to_have_text("Today’s puzzle")
