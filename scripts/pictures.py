"""Draws the docs' screenshots and the links' preview picture from the pages as they are.

.venv/bin/python -m scripts.pictures
"""

import base64
import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, FilePayload, ViewportSize, sync_playwright

from scripts.browsers import CHROMIUM_FLAGS, system_chromium
from ttt.classroom.assignments import built_in
from ttt.site.checkout import ROOT
from ttt.site.preview import HEIGHT, PICTURE, WIDTH

_PHONE: ViewportSize = {"width": 390, "height": 720}
_WIN = "#opponent=medium&moves=b2b1a1c3a3a2"
_ULTIMATE = "#rules=ultimate&moves=f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2b6"
_NO_NINTH_MOVE = 'if set(board.values()) != {"X", "O"} and has_won('
_POSTER = """<body style="margin: 0; height: 100vh; display: flex; align-items: center;
justify-content: space-evenly; background: #f6f2ea; color: #232733; font: 36px system-ui">{}"""


def capture(browser: Browser, url: str, winning_cell: int | None = None, part: str = "body") -> str:
    """An <img> of the page on a phone. A won game is light, and caught amid its confetti."""
    is_won = winning_cell is not None
    page = browser.new_page(
        viewport=_PHONE,
        color_scheme="dark" if "ultimate" in url else "light",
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


def capture_workshop(browser: Browser, site: str) -> None:
    """The Test of a console game that takes a win on the ninth move for a draw."""
    code = (ROOT / "examples/solutions/squares.py").read_text("utf-8").split("\n", 2)[2]
    code = code.replace("if has_won(", _NO_NINTH_MOVE)
    page = browser.new_page(viewport={"width": 1200, "height": 700})
    page.goto(f"{site}workshop/#assignment=squares")
    page.locator(".cm-content").fill(code, timeout=90_000)
    page.reload()  # That takes away the advice about storage.
    page.click('[data-do="test"]', timeout=90_000)
    page.wait_for_selector('#output[data-run="done"]', timeout=90_000)
    page.screenshot(path=ROOT / "docs/pictures/workshop.png")


def sample_class() -> bytes:
    """A zip as Moodle makes it. Each program is the model solution with one mistake, or none."""
    code = (ROOT / "examples/solutions/squares.py").read_text("utf-8").split("\n", 2)[2]
    no_columns = code.replace('"147", "258", "369", ', "")
    files = {
        "Ada/game.py": code,
        "Bo/main.py": no_columns,
        "Cy/first.py": code.replace("357", "157"),
        "Cy/second.py": code.replace("if has_won(", _NO_NINTH_MOVE),
        "Dev/tictactoe.py": no_columns + "# Done.\n",
        "Eli/squares.py": built_in("squares").starter,
        "Zoë/homework.docx": "",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, text in files.items():
            student, name = path.split("/")
            number = 4700 + ord(student[1])
            archive.writestr(f"{student}_{number}_assignsubmission_file/{name}", text)
    return data.getvalue()


def capture_class(browser: Browser, site: str) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 700})
    page.goto(f"{site}workshop/#assignment=squares")
    page.click('[data-do="view class"]', timeout=90_000)
    file = FilePayload(name="class.zip", mimeType="application/zip", buffer=sample_class())
    page.set_input_files("#class-picker", file)
    page.wait_for_selector("#grades-rows tr")
    page.press('[data-do="grade"]', "Enter")
    page.wait_for_selector('#output[data-run="done"]', timeout=180_000)
    page.screenshot(path=ROOT / "docs/pictures/class.png", full_page=True)


@contextmanager
def served_site() -> Iterator[str]:
    """The address at which `ttt serve` is running."""
    command = [sys.executable, "-u", "-m", "ttt", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = server.stdout or ()
            yield next(found[0] for line in lines if (found := re.search(r"http://\S+/", line)))
        finally:
            server.terminate()


def main() -> None:
    with served_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium(), args=CHROMIUM_FLAGS)
        capture_workshop(browser, site)
        capture_class(browser, site)
        phones = capture(browser, site) + capture(browser, site + _WIN, 2)
        phones += capture(browser, site + _ULTIMATE)
        size: ViewportSize = {"width": 3 * _PHONE["width"] + 40, "height": _PHONE["height"]}
        compose(browser, phones, size, "docs/pictures/screenshot.png")
        board = capture(browser, site + _WIN, 2, "#frame")
        words = "<div><h1>Tic-tac-toe</h1>Tap to play.<br>No account, no ads.</div>"
        compose(browser, board + words, {"width": WIDTH, "height": HEIGHT}, f"static/{PICTURE}")


if __name__ == "__main__":
    main()
