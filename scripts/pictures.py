"""Draws the README's screenshot and the links' preview picture from the page as it is.

.venv/bin/python -m scripts.pictures
"""

import base64

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.page.sites import served_sites
from scripts.browsers import CHROMIUM_FLAGS, system_chromium
from ttt.site.checkout import ROOT
from ttt.site.preview import HEIGHT, PICTURE, WIDTH

_PHONE: ViewportSize = {"width": 390, "height": 720}
_WIN = "#opponent=medium&moves=b2b1a1c3a3a2"
_INFINITE = "#rules=infinite&opponent=hard&moves=b1b2c1a1c3c2"
_ULTIMATE = "#rules=ultimate&moves=f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2b6"
_POSTER = """<body style="margin: 0; height: 100vh; display: flex; align-items: center;
justify-content: space-evenly; background: #f6f2ea; color: #232733; font: 36px system-ui">{}"""


def capture(browser: Browser, url: str, winning_cell: int | None = None, part: str = "body") -> str:
    """An <img> of the page on a phone. A won game is light, and caught amid its confetti."""
    is_won = winning_cell is not None
    page = browser.new_page(
        viewport=_PHONE,
        color_scheme="dark" if "infinite" in url else "light",
        device_scale_factor=2,
    )
    page.goto(url)
    page.wait_for_selector("html[data-state=ready]")
    if winning_cell is not None:
        page.locator("#board button").nth(winning_cell).click()
        page.wait_for_selector("#confetti i", state="attached")
    page.wait_for_timeout(800)
    moment = 800 if is_won and part == "body" else 5000
    page.evaluate(
        "at => document.getAnimations().map(a => (a.pause(), a.currentTime = at))", moment
    )
    picture = base64.b64encode(page.locator(part).screenshot()).decode()
    width = _PHONE["width"] if part == "body" else HEIGHT - 110
    return f'<img width="{width}" src="data:image/png;base64,{picture}">'


def compose(browser: Browser, html: str, size: ViewportSize, path: str) -> None:
    page = browser.new_page(viewport=size)
    page.set_content(_POSTER.format(html))
    page.screenshot(path=ROOT / path)


def main() -> None:
    with served_sites() as origin, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium(), args=CHROMIUM_FLAGS)
        site = f"{origin}/ours/"
        phones = capture(browser, site + _WIN, 2)
        phones += capture(browser, site + _INFINITE) + capture(browser, site + _ULTIMATE)
        size: ViewportSize = {"width": 3 * _PHONE["width"] + 40, "height": _PHONE["height"]}
        compose(browser, phones, size, "docs/screenshot.png")
        board = capture(browser, site + _WIN, 2, "#frame")
        words = "<div><h1>Tic-tac-toe</h1>Tap to play.<br>No account, no ads.</div>"
        compose(browser, board + words, {"width": WIDTH, "height": HEIGHT}, f"static/{PICTURE}")


if __name__ == "__main__":
    main()
