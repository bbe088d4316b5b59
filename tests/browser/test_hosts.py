"""Test the one output folder on imitations of static hosts."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import RunningServer, compress, obeys_headers, on, ten_minute_cache
from tests.browser.player import START_MS, PagePlayer
from tests.games import X_WINS
from tests.marks import slow
from ttt.site.build import build_site
from ttt.site.output import write_site


def netlify(site):
    """Imitate Netlify, which applies `_headers` and may add to pages."""

    def add_comment(reply):
        reply.body += b"<!-- Served by a host. -->"

    return "/", [obeys_headers(site), on("index.html", add_comment)]


def github_pages(site):
    """Imitate GitHub Pages, with its sub-path, fixed cache and hidden underscore files."""

    def jekyll(reply):
        if ".nojekyll" not in site and re.search(r"(^|/)[_.]", reply.path):
            reply.become(404)

    return "/project/", [jekyll, ten_minute_cache]


def cloudflare_pages(site):
    """Imitate Cloudflare, which redirects /index.html and may answer anything with the index."""

    def quirk(reply):
        if reply.asked == "/index.html":
            reply.become(308, Location="/")
        elif reply.status == 404 and "404.html" not in site:
            reply.become(200, site["index.html"])

    return "/", [quirk, obeys_headers(site), compress]


def itch(site):
    """Imitate itch.io, which has a deep path and no index for a folder."""
    return "/html/1234/", [lambda reply: reply.asked.endswith("/") and reply.become(403)]


def optimiser(site):
    """Imitate a host that minifies the styles again, and recompresses pictures."""

    def quirk(reply):
        reply.body = reply.body.replace(b"<style>", b"<style> ")
        if reply.path.endswith((".png", ".svg", ".webmanifest")):
            reply.body += b"\n"

    return "/", [quirk]


def rocket_loader(site):
    """Disable each script that has not opted out before its `src`, as Cloudflare does."""

    def disable(reply):
        tag = rb'<script(?![^>]*data-cfasync="false"[^>]* src=)(?=[^>]* src=)'
        reply.body = re.sub(tag, b'<script type="disabled"', reply.body)

    return "/", [on("index.html", disable)]


def play_then_return_offline(player, stop_server):
    player.open("#moves=a1&opponent=expert").expect_marks(2)
    expect(player.page.locator("#board")).to_have_css("display", "grid")
    player.wait_until_offline_ready()
    player.reload()
    stop_server()
    player.page.goto("about:blank")
    assert player.open().marks() == ("a1", "b2")


@pytest.mark.parametrize(
    "imitation",
    [netlify, github_pages, itch, *map(slow, [cloudflare_pages, optimiser, rocket_loader])],
)
def test_on_a_host(new_host, new_player, site, imitation):
    folder, quirks = imitation(site)
    host = new_host(folder=folder, quirks=quirks)
    assert {host.reply_to(folder + name).status for name in site if name != "index.html"} == {200}
    assert host.reply_to(folder + "assets/gone.js").status == 404
    play_then_return_offline(new_player(host.url + "index.html"), host.stop)


def test_hashed_files_alone_are_cached_for_ever(new_host, site):
    host = new_host(site, *netlify(site))
    for name in site:
        policy = host.reply_to("/" + name).headers.get("Cache-Control", "")
        assert ("immutable" in policy) == name.startswith("assets/")


def test_pythons_own_server_with_the_types_of_windows(new_player, site, tmp_path, own_server):
    class WindowsFiles(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            unknown = path.endswith((".mjs", ".wasm", ".webmanifest"))
            return "text/plain" if unknown else super().guess_type(path)

    write_site(site, tmp_path)
    server = own_server(RunningServer(partial(WindowsFiles, directory=tmp_path)))
    play_then_return_offline(new_player(server.origin + "/"), server.stop)


def test_in_a_third_party_frame_with_storage_denied(new_host, new_player, watch, python):
    # A sandbox without allow-same-origin denies every kind of storage, as a strict browser does.
    game = new_host(
        quirks=[lambda reply: reply.headers.update({"Access-Control-Allow-Origin": "*"})]
    )
    address = f"{game.url}index.html?python={python}"
    frame = f'<iframe sandbox="allow-scripts" width="640" height="480" src="{address}"></iframe>'
    store = new_host({"index.html": f'<link rel="icon" href="data:,">{frame}'.encode()})
    page = new_player().page
    page.goto(store.url)
    player = PagePlayer(page.frames[1], game.url, python).wait_until_ready()
    expect(player.notice).to_contain_text("does not let the game save", timeout=START_MS)
    player.play(X_WINS)
    assert player.score() == (1, 0, 0)


@pytest.mark.slow
def test_a_build_for_pyodide_alone(new_host, new_player):
    host = new_host(build_site("pyodide"))
    player = new_player(host.url + "?python=micropython")
    player.python = "pyodide"
    play_then_return_offline(player, host.stop)


def test_the_policy_is_enforced(player, watch):
    watch.allow("Content Security Policy")
    player.page.evaluate(
        """() => document.head.append(
            Object.assign(document.createElement("script"), {text: "window.ran = true"}))"""
    )
    assert player.page.evaluate("window.ran") is None


def test_another_scripts_failure_is_not_ours(new_player, watch):
    watch.allow("not ours")
    rejects = """const timer = setInterval(() => Promise.reject(new Error("not ours")), 10);
        window.states = [];
        new MutationObserver(() => states.push(document.documentElement.dataset.state))
            .observe(document, {subtree: true, attributeFilter: ["data-state"]});"""
    assert new_player(before=rejects).open().page.evaluate("states") == ["ready"]


def test_the_offline_copy_keeps_the_hosts_headers(new_host, new_player):
    headers = {
        "Cross-Origin-Embedder-Policy": "require-corp",
        "Cross-Origin-Opener-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    host = new_host(quirks=[lambda reply: reply.headers.update(headers)])
    player = new_player(host.url).open()
    player.wait_until_offline_ready()
    host.stop()
    with player.page.expect_response("**/launch.js") as script:
        page = player.page.reload()
    for response in (page, script.value):
        assert response.from_service_worker
        assert {name: response.headers.get(name.lower()) for name in headers} == headers
    assert player.wait_until_ready().page.evaluate("crossOriginIsolated")
