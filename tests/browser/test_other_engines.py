"""Test the game in Firefox and WebKitGTK."""

import re
from types import SimpleNamespace

import pytest

from tests.browser.friends import invite
from tests.browser.hosts import on
from tests.browser.looks import MISFITS
from tests.browser.other_engines import SeleniumPlayer
from tests.games import X_WINS
from tests.interpreters import ROOT
from ttt.rules.notation import read_moves
from ttt.site.dev import checkout_lookup

pytestmark = pytest.mark.slow

# Selenium reads no console here, so the page notes its own errors from the first script on.
NOTE_ERRORS = b"""window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (e) => errors.push(`${kind}: ${e.message ?? e.reason ?? e.blockedURI}`));
}"""


@pytest.fixture
def noting_host(new_host, site):
    script = b'<script src="assets/errors.js"></script>'
    page = site["index.html"].replace(b"<title>", script + b"<title>")
    return new_host(site | {"index.html": page, "assets/errors.js": NOTE_ERRORS})


def test_a_game_a_reload_a_link_and_a_worker_reply(driver, noting_host, python):
    visitor, url = SeleniumPlayer(driver), f"{noting_host.url}?python={python}"
    visitor.open(url)
    assert driver.execute_script("return window.errors") == []
    for row, col in read_moves(X_WINS):
        visitor.find(f'#board [data-row="{row}"][data-col="{col}"]').click()
    assert "X wins" in visitor.find("#status").text
    visitor.find("#undo").click()

    visitor.open(url)
    visitor.find(f'html[data-python="{python}"] #redo').click()
    assert (visitor.count("[data-win]"), visitor.find("#score b").text) == (3, "1")

    visitor.open(url + "#rules=ultimate&opponent=expert&moves=e5")
    visitor.find('[data-mark="O"]')
    visitor.find("#loading:not(.busy)")
    visitor.find('#board [data-mark=""]:not([data-blocked])').click()
    visitor.find('[data-mark="O"][data-last]')
    assert visitor.find("html").get_attribute("data-engine") == "worker"
    assert (visitor.errors(), visitor.find("#notice").text) == ([], "")


def test_the_webassembly_is_downloaded_once(driver, host):
    # Slowly, or a second request would be answered from the cache.
    host.quirks.append(on("micropython.wasm", lambda reply: reply.drip(pieces=4, seconds=2)))
    host.quirks.append(on("sw.js", lambda reply: reply.become(404)))  # It keeps a copy too.
    SeleniumPlayer(driver).open(host.url)
    assert sum(path.endswith(".wasm") for path in host.requests) == 1


def test_arabic_mirrors_the_buttons_but_not_the_board(driver, noting_host):
    visitor = SeleniumPlayer(driver)
    visitor.open(noting_host.url + "?lang=ar#moves=b2")
    a1, c1 = (visitor.find(f'#board [data-row="0"][data-col="{col}"]') for col in (0, 2))
    assert a1.rect["x"] < c1.rect["x"]
    assert visitor.find("#undo").rect["x"] > visitor.find("#hint").rect["x"]
    visitor.find("#hint").click()
    assert re.fullmatch("[^A-NP-WYZa-z]+", visitor.find("#card-text:not(:empty)").text)
    assert visitor.errors() == []


def test_a_live_game_with_a_friend_in_chromium(driver, new_player, live_host):
    ann, visitor = new_player(live_host.url).open("#opponent=live&you=O"), SeleniumPlayer(driver)
    visitor.open(live_host.url + invite(ann))
    visitor.find('[data-do^="go_live"]').click()
    visitor.find('html[data-live="online"] #board [data-row="1"][data-col="1"]').click()
    ann.expect_marks(1)
    ann.play("a1")
    visitor.find('[data-mark="O"]')


def test_the_unbuilt_checkout(driver, new_host):
    host = new_host(SimpleNamespace(get=checkout_lookup(ROOT)))
    visitor = SeleniumPlayer(driver)
    visitor.open(host.url + "?lang=es#rules=ultimate&opponent=expert&moves=e5")
    assert "fila" in visitor.find('[data-mark="O"]').get_attribute("aria-label")
    visitor.find("#loading:not(.busy)")
    visitor.find('#board [data-mark=""]:not([data-blocked])').click()
    visitor.find('html[data-engine="worker"]')
    assert visitor.run_script("return document.querySelector('#traceback')?.textContent") is None


@pytest.mark.parametrize("size", [(500, 720), (900, 500), (1200, 800)], ids=str)
def test_the_door_the_menu_and_a_study_fit(driver, noting_host, size):
    visitor = SeleniumPlayer(driver)
    driver.set_window_size(*size)
    visitor.open(noting_host.url)
    for asks, shown in (
        ("rules gomoku", "#frame.stones"),
        ("open menu", "dialog a.choice"),
        ("open study", "[data-do=paste]"),
        ("study", "#choice-0:not([hidden])"),
    ):
        assert visitor.run_script(f"return (\n{MISFITS})(false)") == [], asks
        visitor.find(f'[data-do="{asks}"]').click()
        visitor.find(shown)
    assert visitor.run_script(f"return (\n{MISFITS})(false)") == []
    dots = visitor.find("#ruling path + path")
    assert dots.value_of_css_property("stroke-width") == "0.25px"
