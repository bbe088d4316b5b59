"""Serve the site on loopback, open its pages in Chromium, and arrange screenshots of them."""

import base64
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from scripts.browsers import CHROMIUM_FLAGS, system_chromium
from scripts.relays import running_relays
from ttt.site.checkout import ROOT

PHONE: ViewportSize = {"width": 390, "height": 720}
LAPTOP: ViewportSize = {"width": 1200, "height": 700}
_PATIENCE_MS = 90_000
_POSTER = """<style>
body { margin: 0; height: 100vh; display: flex; flex-wrap: wrap; align-items: center;
  justify-content: space-evenly; background: #f6f2ea; color: #232733; font: 36px system-ui }
figure { margin: 0; font-size: 20px; font-weight: bold; text-align: center }
figure img { display: block; margin-top: 8px }
figure.board img { aspect-ratio: 1; object-fit: contain }
figure.screen img { outline: 2px solid #232733; border-radius: 12px }
</style>"""


class Camera:
    """A camera opens pages of the site at the address `site`. Each page has storage of its own."""

    def __init__(self, browser: Browser, site: str) -> None:
        self._browser, self.site = browser, site

    def open(
        self, path: str = "", size: ViewportSize = PHONE, scale: int = 1, is_dark: bool = False
    ) -> Page:
        """Open `path`, which may be a fragment, and wait until the page has started."""
        page = self._browser.new_page(
            viewport=size, color_scheme="dark" if is_dark else "light", device_scale_factor=scale
        )
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(self.site + path)
        page.wait_for_selector("html[data-state=ready]")
        return page

    def compose(self, html: str, width: int, height: int) -> bytes:
        """Return a PNG in which the elements of `html` are spread evenly, in rows."""
        page = self._browser.new_page(viewport={"width": width, "height": height})
        page.set_content(_POSTER + html)
        return page.screenshot()

    def close_pages(self) -> None:
        for context in self._browser.contexts:
            context.close()


def image_of(page: Page, part: str = "body", width: int = PHONE["width"], at_ms: int = 5000) -> str:
    """Return an <img> of the element `part`, with every animation stopped at `at_ms`."""
    page.mouse.move(0, 0)  # A button under the pointer would be highlighted.
    page.wait_for_timeout(800)
    page.evaluate("at => document.getAnimations().map(a => (a.pause(), a.currentTime = at))", at_ms)
    picture = base64.b64encode(page.locator(part).screenshot()).decode()
    return f'<img width="{width}" src="data:image/png;base64,{picture}">'


def captioned(caption: str, image: str, is_screen: bool = True) -> str:
    """Return `image` under a caption. A whole screen gets a frame, and a board is square."""
    return f'<figure class="{"screen" if is_screen else "board"}">{caption}{image}</figure>'


@contextmanager
def open_camera() -> Iterator[Camera]:
    """Start a relay, the site and Chromium. The relay keeps live play away from public ones."""
    with running_relays(1) as (relay,), _served_site(relay.url) as site, sync_playwright() as tools:
        browser = tools.chromium.launch(executable_path=system_chromium(), args=CHROMIUM_FLAGS)
        yield Camera(browser, site)


@contextmanager
def _served_site(relay: str) -> Iterator[str]:
    """Run `ttt serve` on a free port, and yield its address."""
    options = ["--no-open", "--port", "0", "--relay", relay]
    command = [sys.executable, "-u", "-m", "ttt", "serve", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = server.stdout or ()
            yield next(found[0] for line in lines if (found := re.search(r"http://\S+/", line)))
        finally:
            server.terminate()
