"""Drive two browser profiles in a live game."""

import re
import time

from playwright.sync_api import expect

from tests.browser.player import PagePlayer

LIVE = "#opponent=live"
# A connection may be in the longest of its pauses.
BACK_MS = 45_000


def invite(player):
    """Press Invite, and return the fragment of the invitation."""
    player.press("Invite")
    link = player.page.locator("#link-text")
    expect(link).to_have_value(re.compile("invite="))
    return "#" + link.input_value().partition("#")[2]


def wait_for(player, condition):
    deadline = time.monotonic() + BACK_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, f"The page still says {player.card.inner_text()!r}"
        player.page.wait_for_timeout(50)


def address_of(player):
    """Return the fragment that a chat app's "Open in browser" would take along."""
    return "#" + player.page.url.partition("#")[2]


def expect_friend(player, presence):
    expect(player.html).to_have_attribute("data-friend", presence, timeout=BACK_MS)


def expect_live(player, state, timeout=BACK_MS):
    expect(player.html).to_have_attribute("data-live", state, timeout=timeout)


def expect_delivery(player, text):
    expect(player.page.locator("#delivery")).to_contain_text(text, timeout=BACK_MS)


def play_in_turns(mover, waiter, squares):
    for square in squares.split():
        mover.play(square)
        expect(waiter.cell(square)).not_to_have_attribute("data-mark", "", timeout=BACK_MS)
        mover, waiter = waiter, mover


def leave(player):
    """Close the tab, and return a function that opens a new one in the same profile."""
    context = player.page.context
    player.page.close()
    return lambda: PagePlayer(context.new_page(), player.url).open()
