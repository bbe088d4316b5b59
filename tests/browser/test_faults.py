"""Start-up either works or fails with a reason and a retry. It never hangs."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on
from tests.checkouts import edit
from tests.interpreters import PAGE_PYTHONS
from tests.marks import slow
from ttt.site.build import build_site
from ttt.site.output import write_site

LIMIT_MS = 15_000
LOST_PART = "A part of the page did not arrive. Check your connection, then try again."


def missing(reply):
    reply.become(404)


def cut(reply):
    reply.body = reply.body[: len(reply.body) // 2]


def dropped(reply):
    reply.send = lambda stream: stream.write(reply.body[: len(reply.body) // 2])


def fallback_page(reply):
    reply.become(200, b"<!doctype html><title>Home</title>")


def plain_text(reply):
    reply.headers["Content-Type"] = "text/plain"


def zeroed(reply):
    reply.body = bytes(len(reply.body))


@pytest.fixture
def visitor(new_player, watch, python):
    """Give a player who has not opened the page, and allow errors about broken files."""
    watch.allow_errors()
    return new_player(python=python)


def expect_failure(player, cause):
    expect(player.html).to_have_attribute("data-state", "failed", timeout=LIMIT_MS)
    expect(player.notice).to_contain_text(cause)
    expect(player.button("Try again")).to_be_visible()


@pytest.mark.parametrize(
    ("python", "file", "fault", "cause"),
    [
        ("micropython", ".wasm", missing, "micropython.wasm is missing"),
        ("micropython", ".wasm", cut, "cut short"),
        ("micropython", ".wasm", dropped, "could not be downloaded"),
        ("micropython", ".wasm", zeroed, "Python could not start"),
        ("micropython", ".wasm", fallback_page, "micropython.wasm arrived cut short or damaged"),
        ("micropython", "index.html", cut, "damaged"),
        ("micropython", "host.js", missing, "missing"),
        ("micropython", "micropython.js", plain_text, "wrong type"),
        ("micropython", "micropython.js", cut, "damaged"),
        ("micropython", "core.js", missing, "missing"),
        ("micropython", "launch.js", fallback_page, "wrong type"),
        slow("pyodide", "python_stdlib.zip", missing, "python_stdlib.zip is missing"),
        slow("pyodide", "asm.wasm", cut, "cut short"),
        slow("pyodide", "asm.js", plain_text, "wrong type"),
    ],
)
def test_a_bad_file_is_reported_and_a_retry_works(visitor, host, file, fault, cause):
    def cached_fault(reply):
        fault(reply)
        reply.headers["Cache-Control"] = "max-age=600"

    host.quirks.append(on(file, cached_fault))
    visitor.page.goto(visitor.url + "#moves=b2")
    expect_failure(visitor, cause)
    host.quirks.clear()
    visitor.press("Try again")
    assert visitor.wait_until_ready().marks() == ("b2", "")


def test_wrongly_typed_data_files_work(new_player, host):
    host.quirks += [on(".wasm", plain_text), on(".json", plain_text)]
    assert new_player().open("#moves=b2").marks() == ("b2", "")


@pytest.mark.slow
@pytest.mark.parametrize("file", [".wasm", "micropython.js"])
@pytest.mark.parametrize("python", ["micropython"])
def test_a_stalled_download_fails_and_may_still_recover(visitor, host, file):
    moves_again = threading.Event()
    host.quirks.append(on(file, lambda reply: reply.hold(moves_again, after_bytes=1000)))
    visitor.page.goto(visitor.url, wait_until="commit")
    expect_failure(visitor, "The download has stopped")
    moves_again.set()
    expect(visitor.wait_until_ready().notice).to_be_empty()
    expect(visitor.button("Try again")).to_be_hidden()


@pytest.mark.slow
def test_a_page_that_stalls_inside_its_python_says_so_and_may_still_recover(new_player, host):
    moves_again, player = threading.Event(), new_player()
    host.quirks.append(
        on("index.html", lambda reply: reply.hold(moves_again, len(reply.body) // 2))
    )
    player.page.goto(player.url, wait_until="commit")
    expect(player.page.get_by_text("The game could not start")).to_be_visible(timeout=2 * LIMIT_MS)
    moves_again.set()
    player.wait_until_ready()
    expect(player.page.get_by_text("The game could not start")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("file", [".wasm", "micropython.js"])
def test_a_slow_download_shows_progress_and_is_no_failure(new_player, host, file):
    host.quirks.append(on(file, lambda reply: reply.drip(pieces=20, seconds=18)))
    player, seen = new_player(), set()
    player.page.goto(player.url, wait_until="commit")
    while (state := player.html.get_attribute("data-state")) == "loading":
        seen.add(player.page.locator("#loading-text").text_content())
        player.page.wait_for_timeout(250)
    assert state == "ready"
    assert len(seen) > 5


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_an_exception_in_our_python(visitor, host, checkout):
    edit(checkout / "index.html", "start()", "start(1)")
    host.sites["/games/ttt/"] = build_site(root=checkout)
    visitor.page.goto(visitor.url)
    expect_failure(visitor, "error in its own code")


def test_without_webassembly(new_player):
    player = new_player(before="delete window.WebAssembly")
    player.page.goto(player.url)
    expect_failure(player, "needs WebAssembly")


def test_opened_from_a_file(new_player, site, tmp_path, watch):
    watch.allow_errors()
    write_site(site, tmp_path)
    player = new_player()
    player.page.goto((tmp_path / "index.html").as_uri())
    expect_failure(player, "cannot run this game from a file")


def test_without_javascript(new_player):
    player = new_player(java_script_enabled=False)
    player.page.goto(player.url)
    expect(player.page.locator("noscript p")).to_be_visible()
    expect(player.page.locator("#board button")).to_have_count(9)


@pytest.mark.slow
def test_without_even_the_first_script(new_player, host, watch):
    watch.allow("404")
    host.quirks.append(on("boot.js", missing))
    player = new_player()
    player.page.goto(player.url)
    expect(player.page.get_by_text("The game could not start")).to_be_visible(timeout=LIMIT_MS)


@pytest.mark.slow
def test_a_feature_that_stalls_is_reported_and_comes_when_asked_again(new_player, host):
    release = threading.Event()
    host.quirks.append(on("sheets.json", lambda reply: reply.hold(release)))
    player = new_player().open()
    player.press("Menu")
    expect(player.notice).to_have_text(LOST_PART, timeout=LIMIT_MS)
    release.set()
    player.press("Menu")
    expect(player.page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        ("remote.json", dropped, "could not be downloaded"),
        ("remote.json", missing, "error 404"),
        ("wire.js", cut, "cut short"),
        ("wire.js", plain_text, "imported module"),
    ],
)
def test_a_late_file_is_named_only_in_the_console(new_player, live_host, watch, file, fault, cause):
    watch.allow_errors()
    live_host.quirks.append(on(file, fault))
    player, warnings = new_player(live_host.url).open(), []
    player.page.on("console", lambda line: line.type == "warning" and warnings.append(line.text))
    player.press("Play a friend far away")
    if file == "wire.js":
        player.press("Invite")
    expect(player.notice).to_have_text(LOST_PART)
    assert any(file in text and cause in text for text in warnings), warnings


def test_a_remote_game_whose_code_did_not_arrive_can_try_again(new_player, live_host, watch):
    watch.allow_errors()
    # Whenever other code arrives, the page tries again unasked. So the offers wait until the end.
    done = threading.Event()
    live_host.quirks.append(on("offers.json", lambda reply: reply.hold(done)))
    live_host.quirks.append(on("remote.json", missing))
    player = new_player(live_host.url).open("#opponent=live")
    expect(player.notice).to_have_text(LOST_PART)
    expect(player.button("Try again")).to_be_visible()
    live_host.quirks.pop()
    player.press("Try again")
    expect(player.button("Invite")).to_be_visible()
    done.set()


def test_an_invitation_with_no_network_is_refused_in_plain_words(new_player, live_host, watch):
    watch.allow("net::ERR_")
    player = new_player(live_host.url).open("#opponent=live")
    player.wait_until_offline_ready()
    live_host.stop()
    player.press("Invite")
    expect(player.notice).to_have_text(LOST_PART)
