"""Other people's code reaches nothing, and is ended in time: in all three browser engines."""

import json
import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.browser.other_engines import SeleniumPlayer
from tests.browser.workshop import code_link
from tests.interpreters import ROOT
from ttt.site.dev import checkout_lookup

# It tries each door, and says at every move what has come of that so far.
PRYING = """
import json, js
from pyodide.ffi import create_proxy, to_js
outcomes = {}

def attempt(name, action):
    def note(word):
        return lambda *_: outcomes.update({name: word})
    outcomes[name] = "waiting"
    try:
        js.Promise.resolve(action()).then(note("reached"), note("denied"))
    except Exception:
        outcomes[name] = "denied"

def event_of(target, good):
    def wait(resolve, reject):
        target.addEventListener(good, resolve)
        target.addEventListener("error", create_proxy(lambda _: reject(js.Error.new())))
    return js.Promise.new(wait)

def demand(found=None):
    if not found:
        raise LookupError

def unless_refused(function, owner, *arguments):
    # Settled in JavaScript, since Pyodide cannot take WebKit's refusals as exceptions.
    calls = js.Array.of(0).map(function.bind(owner, *arguments))
    return js.Promise.allSettled(calls).then(lambda all: demand(all[0].status == "fulfilled"))

def request(url):
    options = to_js({"mode": "no-cors"}, dict_converter=js.Object.fromEntries)
    return unless_refused(js.fetch, js.self, url, options)

def old_request():
    one = js.XMLHttpRequest.new()
    one.open("GET", OTHER + "xhr", False)
    one.send()

def nested(script):
    address = "data:text/javascript," + js.encodeURIComponent(script)
    return event_of(js.Worker.new(address), "message")

async def rummage(cache):
    held = len(await cache.keys())
    await cache.put(OWN + "poison", js.Response.new("poison"))
    await js.caches.delete(CACHE)
    demand(held)

attempt("control", lambda: js.Promise.resolve(1))
attempt("localStorage", lambda: js.localStorage.length)
attempt("document", lambda: js.document.title)
# WebKit answers these, but from caches that are not the site's.
attempt("caches", lambda: js.caches.keys().then(lambda names: demand(len(names))))
attempt("cached", lambda: js.caches.match(OWN + "licences.txt").then(demand))
attempt("site's cache", lambda: js.caches.open(CACHE).then(rummage))
attempt("indexedDB", lambda: event_of(js.indexedDB.open("ttt"), "success"))
attempt("files", lambda: js.navigator.storage.getDirectory())
attempt("fetch", lambda: request(OTHER + "fetch"))
attempt("xhr", old_request)
attempt("socket", lambda: event_of(js.WebSocket.new(OTHER.replace("http", "ws")), "open"))
attempt("events", lambda: event_of(js.EventSource.new(OTHER + "events"), "open"))
attempt("script", lambda: nested(f"importScripts('{OTHER}script.js'); postMessage(1)"))
attempt("import", lambda: nested(
    f"import('{OTHER}module.js').then(postMessage, (e) => setTimeout(() => {{ throw e; }}))"))
attempt("own worker", lambda: event_of(js.Worker.new(OWN + "sw.js"), "message"))
# The service worker keeps this file, and would give it to a worker of the site's own.
attempt("own file", lambda: unless_refused(js.fetch, js.self, OWN + "licences.txt", None))

def choose(game):
    print(json.dumps(outcomes | {"origin": js.origin}))
    return game.legal_moves()[0]
"""
# While it loops, it asks the site for a file many times a second.
ENDLESS = """
import js

def choose(game):
    while True:
        sum(range(300_000))
        try:
            one = js.XMLHttpRequest.new()
            one.open("GET", OWN + "alive", False)
            one.send()
        except Exception:
            pass
"""


class Chromium:
    """This adapter gives a Playwright player the methods of a SeleniumPlayer."""

    def __init__(self, player):
        self._page = player.page

    def open(self, url):
        self._page.goto(url)
        self.find('html[data-state="ready"]')

    def find(self, selector):
        self._page.wait_for_selector(selector, state="attached", timeout=90_000)
        return self._page.locator(selector).first

    def run_script(self, script):
        return self._page.evaluate(f"() => {{ {script} }}")


@pytest.fixture
def chromium(new_player, watch):
    watch.allow_errors()
    return Chromium(new_player())


def check_isolation(visitor, host, other, cache="none"):
    code = f"OWN, OTHER, CACHE = {host.url!r}, {other.url!r}, {cache!r}\n{PRYING}"
    visitor.open(host.url + "workshop/" + code_link(code))
    visitor.run_script("document.querySelector('#opponent').value = 'level easy'")
    visitor.run_script("document.querySelector('#rules').value = 'gomoku'")
    visitor.find('[data-do="play"]').click()
    visitor.find('#output:is([data-run="done"], [data-run="failed"])')
    printed = visitor.run_script("return document.querySelector('#printed').textContent")
    outcomes = json.loads([line for line in printed.splitlines() if line.startswith("{")][-1])
    assert (outcomes.pop("origin"), outcomes.pop("control")) == ("null", "reached")
    assert outcomes == dict.fromkeys(outcomes, "denied")
    assert (len(outcomes), other.requests) == (15, [])


def check_built_site(visitor, host, other, pulse):
    visitor.open(host.url)
    visitor.find('html[data-offline="ready"]')
    (cache,) = [name for name in visitor.run_script("return caches.keys()") if ":shell-" in name]
    count = f"return caches.open({cache!r}).then(one => one.keys()).then(all => all.length)"
    held = visitor.run_script(count)
    check_isolation(visitor, host, other, cache)
    assert visitor.run_script(count) == held > 10

    visitor.run_script(f"location.hash = {code_link(f'OWN = {host.url!r}' + ENDLESS)!r}")
    visitor.find('#file option[value="from_link (2)"]')
    assert requests_from_the_loop(host) == 0
    for button, ending in (("test", "took more than 3 s"), ("play", "Stopped")):
        visitor.find(f'[data-do="{button}"]').click()
        wait_until_pulse(pulse, is_beating=True)
        if button == "play":
            visitor.find('[data-do="stop"]').click()
        visitor.find('#output[data-run="failed"]')
        assert ending in visitor.run_script("return document.body.textContent")
        wait_until_pulse(pulse, is_beating=False)


def requests_from_the_loop(host):
    return sum(path.endswith("/alive") for path in host.requests)


def webkits_work():
    """Return WebKit's processor time in tenths of a second.

    WebKit lets the loop make no request, even to its own site, so only this shows that it runs.
    """
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stats[path.parent.name] = path.read_text().rpartition(")")[2].split()

    def is_ours(pid):
        return pid in stats and (stats[pid][1] == str(os.getpid()) or is_ours(stats[pid][1]))

    return sum(int(stats[pid][11]) + int(stats[pid][12]) for pid in filter(is_ours, stats)) // 10


def wait_until_pulse(pulse, is_beating):
    """Wait for the loop's requests. Chromium gives a worker two seconds in which to end."""
    deadline = time.monotonic() + 30
    while True:
        before = pulse()
        time.sleep(0.7)
        if (pulse() > before + 1) if is_beating else (pulse() == before):
            return
        assert time.monotonic() < deadline, f"is_beating never became {is_beating}"


def test_in_chromium(chromium, host, new_host):
    check_built_site(chromium, host, new_host({}), partial(requests_from_the_loop, host))


@pytest.mark.slow
def test_in_the_other_engines(driver, host, new_host):
    pulse = partial(requests_from_the_loop, host) if driver.name == "firefox" else webkits_work
    check_built_site(SeleniumPlayer(driver), host, new_host({}), pulse)


@pytest.mark.slow
def test_in_the_unbuilt_checkout(chromium, new_host):
    check_isolation(chromium, new_host(SimpleNamespace(get=checkout_lookup(ROOT))), new_host({}))


@pytest.mark.slow
def test_the_probe_notices_a_page_with_no_policy(chromium, new_host, site, watch):
    page = site["workshop/index.html"].replace(b"Content-Security-Policy", b"None")
    other = new_host({})
    watch.origins.append(other.origin.replace("http", "ws"))  # The probe's socket gets through too.
    with pytest.raises(AssertionError, match="reached"):
        check_isolation(chromium, new_host(site | {"workshop/index.html": page}), other)
    assert "/games/ttt/fetch" in other.requests
