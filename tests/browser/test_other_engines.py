"""Firefox and WebKitGTK, through Selenium: Playwright drives only its own builds of them."""

import os
import subprocess
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from scripts import browsers
from tests.games import X_WINS
from tests.interpreters import ROOT
from ttt.rules.notation import read_moves
from ttt.site.dev import live_checkout

pytestmark = pytest.mark.slow

# Selenium reads no console here, so the page notes its own errors from the first script on.
NOTE_ERRORS = b"""window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (e) => errors.push(`${kind}: ${e.message ?? e.reason ?? e.blockedURI}`));
}"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = browsers.firefox()
    options.add_argument("--headless")
    service = webdriver.FirefoxService(browsers.geckodriver())
    with webdriver.Firefox(options, service) as driver:
        yield driver


def webkit():
    command = [browsers.virtual_screen(), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = os.environ | {"DISPLAY": ":" + screen.stdout.readline().strip()}
            service = webdriver.WebKitGTKService(browsers.webkit_driver(), env=display)
            service.start()
            # webdriver.WebKitGTK would connect in a way that Selenium itself has deprecated.
            line = RemoteConnection(client_config=ClientConfig(service.service_url))
            with webdriver.Remote(line, options=webdriver.WebKitGTKOptions()) as driver:
                yield driver
            service.stop()
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    yield from request.param()


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        """Waits for the element."""
        return WebDriverWait(self.driver, 90, 0.1).until(
            lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector
        )

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def open(self, url):
        assert self.errors() == []
        self.driver.get("about:blank")
        self.driver.get(url)
        self.find('html[data-state="ready"]')

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")


@pytest.fixture
def noting_host(new_host, site):
    script = b'<script src="assets/errors.js"></script>'
    page = site["index.html"].replace(b"<title>", script + b"<title>")
    return new_host(site | {"index.html": page, "assets/errors.js": NOTE_ERRORS})


def test_a_game_a_reload_a_link_and_a_worker_reply(driver, noting_host, python):
    visitor, url = Visitor(driver), f"{noting_host.url}?python={python}"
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


def test_the_unbuilt_checkout(driver, new_host):
    host = new_host(SimpleNamespace(get=live_checkout(ROOT)))
    visitor = Visitor(driver)
    visitor.open(host.url + "#rules=ultimate&opponent=expert&moves=e5")
    visitor.find('[data-mark="O"]')
    visitor.find("#loading:not(.busy)")
    visitor.find('#board [data-mark=""]:not([data-blocked])').click()
    visitor.find('html[data-engine="worker"]')
    assert visitor.count("#traceback") == 0
