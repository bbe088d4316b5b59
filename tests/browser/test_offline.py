"""Test play with the server stopped, and the arrival of a new release."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.friends import invite
from tests.browser.hosts import on, once, ten_minute_cache
from tests.browser.player import START_MS, PagePlayer
from tests.checkouts import edit, installed_clone
from tests.games import X_WINS
from ttt.site.build import build_site

CACHED = """async () => {
    const all = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(all.map(cache => cache.keys()))).flat().map(request => request.url);
}"""
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing;
    for (let tries = 0; worker && !["activated", "redundant"].includes(worker.state); tries++) {
        if (tries > 600) throw new Error(`The new worker is still ${worker.state}.`);
        await new Promise(done => setTimeout(done, 50));
    }
}"""
RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))"
# Notes each offer of an update, and each time that the page has had the host's release.
SPY_ON_UPDATES = """window.news = [];
    addEventListener("ttt:update", () => news.push("offer"));
    const { json } = Response.prototype;
    Response.prototype.json = function () {
        return json.call(this).finally(() => setTimeout(() => {
            document.documentElement.dataset.asked = "";
        }));
    };"""
# While Chromium stops a worker that is handing over, it sends that worker's requests to the host.
# That lasts some milliseconds, so this worker does the same for as long as it is in charge.
STOPPING_WORKER = b"""addEventListener("fetch", event => {
    if (event.request.url.includes("/assets/")) event.stopImmediatePropagation();
});"""


@pytest.fixture(scope="module")
def next_checkout(tmp_path_factory):
    """Give a second release, whose page, scripts, late bundle and live play all differ."""
    checkout = installed_clone(tmp_path_factory.mktemp("next"))
    for name, old in [("words.py", "Two players"), ("web/sheets/pickers.py", "Who plays?")]:
        edit(checkout / "ttt" / name, f'say("{old}', f'say("New {old}')
    for name in ("js/host.js", "live/wire.js"):
        with (checkout / "static" / name).open("a") as source:
            source.write("export const isNew = true;\n")
    return checkout


@pytest.fixture(scope="module")
def next_site(next_checkout):
    return build_site(root=next_checkout)


@pytest.fixture(scope="module")
def next_live_site(next_checkout, shared_relays):
    return build_site(root=next_checkout, relays=[relay.url for relay in shared_relays])


@pytest.fixture
def gate():
    """Give an event for replies to wait on, and set it at the end so that none is left waiting."""
    event = threading.Event()
    yield event
    event.set()


def release_of(player):
    """Return `old` or `new`, after checking that both bundles belong to that release."""
    player.press("Opponent and side")
    title = player.page.locator("#sheet-title")
    expect(title).to_contain_text("Who plays?")
    texts = (player.page.locator("#opponent-name").inner_text(), title.inner_text())
    player.press("Close")
    return {(False, False): "old", (True, True): "new"}[tuple("New" in text for text in texts)]


def test_after_one_visit_everything_but_pyodide_is_there_offline(player, host):
    player.wait_until_offline_ready()
    assert not [url for url in player.page.evaluate(CACHED) if "pyodide" in url]
    host.stop()
    player.page.goto("about:blank")
    player.open("?utm_source=chat#moves=a1&opponent=expert").expect_marks(2)
    player.press("Hint", "Show the square")
    player.choose("Choose a game", "Misère")
    player.wait_until_offline_ready()


def test_the_opening_table_is_kept_only_once_it_has_been_used(player):
    def is_kept():
        return any("openings" in url for url in player.page.evaluate(CACHED))

    player.wait_until_offline_ready()
    assert not is_kept()
    player.paste("#rules=gravity&opponent=expert&you=O")
    player.expect_marks(1)
    for _ in range(150):
        if not is_kept():
            player.page.wait_for_timeout(100)
    assert is_kept()


def test_offline_the_page_thinks_in_place_of_the_worker(player, host, watch):
    watch.allow("net::ERR_FAILED")
    player.wait_until_offline_ready()
    host.stop()
    player.reload().paste("#rules=ultimate&opponent=hard&you=O")
    player.expect_marks(1)
    expect(player.html).to_have_attribute("data-engine", "page")
    expect(player.notice).to_be_empty()


@pytest.mark.slow
def test_pyodide_is_kept_once_it_has_been_used(new_player, host):
    player = new_player(python="pyodide").open()
    player.wait_until_offline_ready()
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    host.stop()
    player.reload().play(X_WINS)
    expect(player.status).to_contain_text("X wins")


def test_it_can_be_installed(player):
    player.wait_until_offline_ready()
    tools = player.page.context.new_cdp_session(player.page)
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == player.url


def test_a_release_arrives_whole_between_games_and_keeps_the_save(new_player, host, next_site):
    host.quirks.append(ten_minute_cache)
    player = new_player().open("#moves=a1a2b1b2")
    player.wait_until_offline_ready()
    old_files = set(player.page.evaluate(CACHED))
    host.sites["/games/ttt/"] = next_site
    player.page.evaluate(CHECK_FOR_UPDATE)

    assert release_of(player) == "old"
    expect(player.button("Update")).to_be_hidden()
    player.play("c1")
    with player.page.expect_event("load"):
        player.press("Update")
    player.wait_until_ready().wait_until_offline_ready()
    assert (release_of(player), player.score()) == ("new", (1, 0, 0))
    files = set(player.page.evaluate(CACHED))
    assert len(files) == len(old_files)
    host.stop()
    assert release_of(player.reload()) == "new"


@pytest.mark.slow
@pytest.mark.parametrize("stale", ["index.html", "sheets.json"])
def test_half_a_release_is_not_taken(new_player, host, site, next_site, stale):
    host.quirks.append(ten_minute_cache)
    player = new_player().open()
    player.wait_until_offline_ready()
    host.sites["/games/ttt/"] = next_site
    host.quirks.append(on(stale, lambda reply: reply.become(200, site["index.html"])))
    player.page.evaluate(CHECK_FOR_UPDATE)
    assert release_of(player.reload()) == "old"
    player.wait_until_offline_ready()
    host.quirks.pop()
    player.page.evaluate(CHECK_FOR_UPDATE)
    expect(player.button("Update")).to_be_visible(timeout=START_MS)
    assert release_of(player.reload()) == "new"


@pytest.mark.slow
def test_two_copies_keep_their_own_caches(player, host, next_site):
    player.wait_until_offline_ready()
    host.sites["/games/ttt/beta/"] = next_site
    inner = PagePlayer(player.page, player.url + "beta/").open()
    inner.wait_until_offline_ready()
    player.open().wait_until_offline_ready()
    host.stop()
    assert (release_of(inner.open()), release_of(player.open())) == ("new", "old")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["sw.js", "engine.json", "licences.txt"])
def test_a_download_that_fails_once_is_tried_again(new_player, host, watch, file):
    watch.allow_errors()
    host.quirks.append(on(file, once(lambda reply: reply.become(503))))
    player = new_player().open()
    player.wait_until_offline_ready()
    host.stop()
    player.reload().paste("#moves=a1&opponent=easy")
    player.expect_marks(2)


def test_settings_says_whether_offline_play_is_ready(new_player, host, watch):
    watch.allow_errors()
    host.quirks.append(on("coach.json", lambda reply: reply.become(503)))
    player = new_player().open()
    host.wait_for_requests("coach.json", 2)
    player.choose("Menu", "Settings")
    settings = player.page.get_by_role("dialog", name="Settings")
    expect(settings).to_contain_text("Offline play is not ready.")
    host.quirks.clear()
    expect(settings).to_contain_text("Offline play is ready.", timeout=START_MS)


@pytest.mark.parametrize("broken", ["caches.match", "Cache.prototype.match"])
def test_storage_that_cannot_be_searched(new_player, host, broken):
    def sabotage(reply):
        reply.body = f"{broken} = () => Promise.reject(new Error());".encode() + reply.body

    host.quirks.append(on("sw.js", sabotage))
    player = new_player().open("#moves=b2")
    player.wait_until_offline_ready()
    if broken == "caches.match":
        host.stop()
    assert player.reload().marks() == ("b2", "")


@pytest.mark.slow
@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_release_is_found_on_return_to_the_tab(new_player, host, next_site, service_workers):
    player = new_player(service_workers=service_workers).open()
    if service_workers == "allow":
        player.wait_until_offline_ready()
    host.sites["/games/ttt/"] = next_site
    player.page.evaluate(RETURN_TO_TAB)
    with player.page.expect_event("load"):
        player.press("Update")
    assert release_of(player.wait_until_ready()) == "new"


@pytest.mark.slow
def test_a_release_that_fails_to_arrive_is_fetched_again(player, host, next_site, watch):
    watch.allow_errors()
    player.wait_until_offline_ready()
    host.sites["/games/ttt/"] = next_site
    host.quirks.append(on("sheets.json", lambda reply: reply.become(503)))
    host.requests.clear()
    player.page.evaluate(RETURN_TO_TAB)
    host.wait_for_requests("sheets.json", 3)
    host.quirks.clear()
    expect(player.button("Update")).to_be_visible(timeout=START_MS)


@pytest.mark.slow
def test_the_running_release_is_not_offered_after_a_hard_reload(new_player, host, site, next_site):
    player = new_player(before=SPY_ON_UPDATES).open()
    player.wait_until_offline_ready()
    # The old worker stays, and answers the new page.
    host.sites["/games/ttt/"] = next_site | {"sw.js": site["sw.js"]}
    with player.page.expect_event("load"):
        player.page.context.new_cdp_session(player.page).send("Page.reload", {"ignoreCache": True})
    expect(player.wait_until_ready().html).to_have_attribute("data-asked", "")
    assert (release_of(player), player.page.evaluate("news")) == ("new", [])


def test_a_page_whose_files_are_gone_offers_a_reload(new_player, host, next_site, watch):
    watch.allow("404")
    player = new_player(service_workers="block").open("#moves=b2")
    host.sites["/games/ttt/"] = next_site
    player.press("Menu")
    expect(player.notice).to_contain_text("A new version")
    with player.page.expect_event("load"):
        player.press("Reload")
    assert (release_of(player.wait_until_ready()), player.marks()) == ("new", ("b2", ""))


@pytest.fixture
def outdated(new_player, live_host, next_live_site, watch):
    """Give a player who has an offline copy, and is offered Reload because files have gone."""
    watch.allow("404")
    player = new_player(live_host.url).open("#opponent=live")
    player.wait_until_offline_ready()
    live_host.sites["/games/ttt/"] = next_live_site
    # The browser looks for a new worker soon after a load, and must not find it by luck.
    live_host.quirks.append(on("sw.js", lambda reply: reply.become(404)))
    player.press("Invite")
    expect(player.notice).to_contain_text("A new version")
    live_host.quirks.clear()
    player.paste("#moves=b2")  # The name of this game's opponent tells the releases apart.
    return player


def press_reload(player):
    with player.page.expect_event("load", timeout=START_MS / 2):
        player.press("Reload")
    return player.wait_until_ready()


@pytest.mark.slow
def test_reload_brings_the_hosts_release_in_place_of_the_offline_copy(outdated, live_host):
    assert release_of(press_reload(outdated)) == "new"
    outdated.paste("#opponent=live")
    invite(outdated)


@pytest.mark.slow
def test_reload_passes_by_an_old_worker_that_is_busy(outdated, live_host, gate):
    live_host.quirks.append(on("stalled", lambda reply: gate.wait(START_MS / 1000)))
    outdated.page.evaluate("void fetch('assets/stalled').catch(() => {})")
    live_host.wait_for_requests("stalled", 1)
    assert release_of(press_reload(outdated)) == "new"
    outdated.wait_until_offline_ready()
    live_host.stop()
    assert release_of(outdated.reload()) == "new"


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["no host", "missing file", "stalled file", "stalled worker"])
def test_reload_keeps_the_offline_copy_when_no_other_can_be_had(
    outdated, live_host, watch, gate, trouble
):
    watch.allow_errors()
    if trouble == "no host":
        live_host.stop()
    elif trouble == "missing file":
        live_host.quirks.append(on("sheets.json", lambda reply: reply.become(404)))
    else:
        file = "sheets.json" if trouble == "stalled file" else "sw.js"
        live_host.quirks.append(on(file, lambda reply: reply.hold(gate)))
    assert release_of(press_reload(outdated)) == "old"


def begin_release(player, host, next_site, gate):
    """Publish a release whose worker installs, and takes over once `gate` is set."""
    host.sites["/games/ttt/"] = next_site
    host.quirks.append(on("licences.txt", lambda reply: reply.hold(gate)))
    host.requests.clear()
    player.page.evaluate("void navigator.serviceWorker.ready.then(ours => ours.update())")
    host.wait_for_requests("licences.txt", 1)


@pytest.mark.slow
@pytest.mark.parametrize(("link", "marks"), [("", ("", "")), ("#moves=b2", ("b2", ""))])
def test_a_page_that_loses_its_files_in_the_hand_over_is_started(
    new_player, host, site, next_site, watch, gate, link, marks
):
    watch.allow_errors()
    host.sites["/games/ttt/"] = site | {"sw.js": STOPPING_WORKER + site["sw.js"]}
    first = new_player().open()
    first.wait_until_offline_ready()
    begin_release(first, host, next_site, gate)
    second = PagePlayer(first.page.context.new_page(), first.url)
    second.page.goto(second.url + link)
    assert second.page.evaluate("typeof boot") == "undefined"  # It has lost even boot.js.
    gate.set()
    assert (release_of(second.wait_until_ready()), second.marks()) == ("new", marks)


@pytest.mark.slow
def test_the_hand_over_leaves_other_pages_alone(player, host, next_site, gate):
    player.wait_until_offline_ready()
    context = player.page.context

    def open_without_python():
        page = context.new_page()
        page.add_init_script("delete window.WebAssembly")
        page.goto(player.url)
        return page

    earlier = open_without_python()
    begin_release(player, host, next_site, gate)
    started = player.new_tab()
    embedded = PagePlayer(context.new_page(), player.url).open("?embed")
    stranded = open_without_python()
    pages = [player.page, earlier, started.page, embedded.page]
    for page in pages:
        page.evaluate("window.isUntouched = true")
    with stranded.expect_event("load"):
        gate.set()
    player.new_tab()  # Any other page that was told to load has done so by now.
    assert [page.evaluate("window.isUntouched") for page in pages] == [True] * len(pages)
