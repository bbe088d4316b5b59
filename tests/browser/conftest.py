import pytest
from playwright.sync_api import expect

from scripts.browsers import CHROMIUM_FLAGS, system_chromium
from scripts.relays import running_relays, start_all
from tests.browser.hosts import StaticHost
from tests.browser.other_engines import firefox, webkit
from tests.browser.player import PagePlayer
from tests.interpreters import PAGE_PYTHONS
from ttt.site.build import build_site

expect.set_options(timeout=15_000)

DISABLED_FEATURES = (
    # Chromium's address bar loads these pages for every profile: a second's work in each test.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # The flag replaces Playwright's own, so those of its list that matter here are repeated.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding",
    "AvoidCorsURLLoaderRestartOnRedirect,ThirdPartyStoragePartitioning,HttpsUpgrades",
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "PreconnectToSearch",
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {
        **browser_type_launch_args,
        "executable_path": system_chromium(),
        "args": [*CHROMIUM_FLAGS, "--disable-features=" + ",".join(DISABLED_FEATURES)],
    }


class BrowserErrors:
    """This class collects console errors and foreign requests, either of which fails the test."""

    def __init__(self):
        self.origins, self._errors, self._expected, self._foreign = [], [], [], []
        self.sockets = []

    def allow(self, *texts):
        """Accept console errors that contain these texts, in a test that causes them on purpose."""
        self._expected += texts

    def allow_errors(self):
        """Accept any console error, but still no foreign request."""
        self.allow("")

    def attach(self, context):
        context.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        context.on("request", self._on_request)
        context.on("page", lambda page: page.on("websocket", self._on_socket))

    def unexpected(self):
        errors = [text for text in self._errors if not any(ok in text for ok in self._expected)]
        return errors + self._foreign

    def _on_socket(self, socket):
        self.sockets.append(socket.url)
        self._on_request(socket)

    def _on_request(self, request):
        local = ("file:", "data:")
        if not request.url.startswith((*(origin + "/" for origin in self.origins), *local)):
            self._foreign.append(f"foreign request to {request.url}")


@pytest.fixture
def watch():
    watch = BrowserErrors()
    yield watch
    assert watch.unexpected() == []


@pytest.fixture
def own_server(watch):
    """Give a function that lets the page use a RunningServer, and stops it after the test."""
    servers = []

    def own(server):
        servers.append(server)
        watch.origins.append(server.origin)
        return server

    yield own
    for server in servers:
        server.stop()


@pytest.fixture
def new_host(site, own_server):
    def start(files=site, *arguments, **options):
        return own_server(StaticHost(files, *arguments, **options))

    return start


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def new_player(new_context, host, watch):
    """Give a function that makes a player with a new browser profile and no page open."""

    def make(url=None, python="micropython", before="", **options):
        context = new_context(**options)
        watch.attach(context)
        if before:
            context.add_init_script(before)
        return PagePlayer(context.new_page(), url or host.url, python)

    return make


@pytest.fixture
def player(new_player):
    return new_player().open()


@pytest.fixture(scope="session")
def shared_relays():
    with running_relays(2) as relays:
        yield relays


@pytest.fixture(scope="session")
def live_site(shared_relays):
    return build_site(relays=[relay.url for relay in shared_relays])


@pytest.fixture
def relays(shared_relays, watch):
    """Give the shared relays, running and empty, whatever the last test did to them."""
    start_all(shared_relays)
    for relay in shared_relays:
        relay.forget()
        watch.origins.append(relay.url)
    return shared_relays


@pytest.fixture
def live_host(new_host, live_site, relays):
    return new_host(live_site)


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    yield from request.param()


@pytest.fixture(params=PAGE_PYTHONS)
def python(request):
    return request.param
