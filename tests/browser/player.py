"""Drive the page through its public interface, as a player would."""

import time

from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

from tests.interpreters import ROOT
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name

AXE = ROOT / "node_modules/axe-core/axe.min.js"
START_MS = 60_000
TAP_MS = 20_000
# Counts the tones and the vibrations.
LISTEN = """window.heard = [];
    window.buzzes = 0;
    navigator.vibrate = () => ++buzzes;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.frequency.value);
        start.call(this, at);
    };"""
# Fills the storage, but for room for so many characters.
FILL = """(room) => {
    localStorage.setItem("room", "x".repeat(room ?? 0));
    for (let size = 1 << 22, count = room ? 100 : 0; size; ) {
        try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
    if (room) localStorage.removeItem("room");
}"""
AFTER_FRAMES = """async () => {
    for (const _ of "123") await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return [heard.splice(0).length, buzzes];
}"""


class PagePlayer:
    def __init__(self, page, url, python="micropython"):
        self.page, self.python = page, python
        self.url = url + ("?python=pyodide" if python == "pyodide" else "")
        self._clock = self._loads = 0
        page.on("domcontentloaded", self._count_load)
        self.html = page.locator("html")
        self.status = page.locator("#status")
        self.notice = page.locator("#notice")
        self.card = page.locator("#card-text")

    def _count_load(self):
        self._loads += 1

    def open(self, fragment=""):
        self.page.goto(self.url + fragment)
        return self.wait_until_ready()

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def new_tab(self, fragment=""):
        return PagePlayer(self.page.context.new_page(), self.url).open(fragment)

    def wait_until_ready(self):
        expect(self.html).to_have_attribute("data-state", "ready", timeout=START_MS)
        expect(self.html).to_have_attribute("data-python", self.python)
        return self

    def wait_until_offline_ready(self):
        expect(self.html).to_have_attribute("data-offline", "ready", timeout=START_MS)

    def paste(self, fragment):
        """Put a link into the address bar of the open tab, and wait until it is taken up."""
        self.page.evaluate(
            """hash => new Promise(done => {
                addEventListener("hashchange", () => done(), {once: true});
                location.hash = hash;
            })""",
            fragment,
        )
        if "opponent=link&" in fragment:  # Its code may have to be fetched first.
            expect(self.card).not_to_contain_text("Getting ready")

    def set_text_size(self, percent):
        """Change the size of text, as the browser's own setting does."""
        tools = self.page.context.new_cdp_session(self.page)
        tools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        return self

    def set_shown(self, is_shown):
        """Tell the page that it is shown or hidden, since a headless browser never hides it."""
        self.page.evaluate(
            """isShown => {
                Object.defineProperty(document, "hidden", {value: !isShown, configurable: true});
                document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
            }""",
            is_shown,
        )

    def cell(self, square):
        row, col = read_moves(square)[0]
        return self.page.locator(f'#board button[data-row="{row}"][data-col="{col}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def tap_twice(self, button, how="tap", apart=0.1, across=0.5):
        """Tap one place twice. The taps carry their own times, however busy the machine is."""
        spot, start = self.spot_on(button, across), self.later()
        self.tap_at(spot, how, start)
        self.tap_at(spot, how, start + apart, count=2 if apart < 0.5 else 1)

    def later(self):
        """Return a time for a tap that forms no double tap with any earlier one."""
        self._clock = max(self._clock, time.time()) + 1.5
        return self._clock

    def spot_on(self, target, across=0.5):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}

    def tap_at(self, spot, how="tap", timestamp=None, count=1):
        loads, when = self._loads, {"timestamp": timestamp or self.later()}
        tools = self.page.context.new_cdp_session(self.page)
        if how == "tap":
            method, shared = "Input.dispatchTouchEvent", when
            events = [
                {"type": "touchStart", "touchPoints": [spot]},
                {"type": "touchEnd", "touchPoints": []},
            ]
        else:
            method = "Input.dispatchMouseEvent"
            shared = when | spot | {"button": "left", "clickCount": count}
            events = [{"type": "mousePressed"}, {"type": "mouseReleased"}]
        try:
            for event in events:
                tools.send(method, event | shared, timeout=TAP_MS)
        except BrowserTimeoutError:
            # Chromium never answers a touch on a page that a reload is replacing. The tap is
            # lost, as a player's would be. On a page that has stayed, silence is a fault.
            if self._loads == loads:
                raise

    def choose(self, opener, *names):
        """Pick each of `names` in the sheet that the button before it opens."""
        self.press(opener)
        for name in names:
            self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def toggle(self, *path):
        """Press the buttons in `path`, and then the checkbox that its last name labels."""
        self.choose(*path[:-1])
        self.page.get_by_role("checkbox", name=path[-1]).click()
        self.page.get_by_role("dialog").get_by_role("button", name="Close").click()

    def play(self, squares, how="click"):
        for square in squares.split():
            getattr(self.cell(square), how)()

    def squares(self, selector):
        cells = self.page.locator(f"#board button{selector}").evaluate_all(
            "cells => cells.map(cell => [+cell.dataset.row, +cell.dataset.col])"
        )
        return " ".join(square_name(Move(*cell)) for cell in cells)

    def marks(self):
        """Return the squares of X and of O, each in row order."""
        return self.squares('[data-mark="X"]'), self.squares('[data-mark="O"]')

    def expect_marks(self, count, timeout=15_000):
        marked = self.page.locator('#board button:not([data-mark=""])')
        expect(marked).to_have_count(count, timeout=timeout)

    def score(self):
        """Return the games won, drawn and lost, after checking that text and attributes agree."""
        shown, carried = self.page.locator("#score").evaluate(
            """score => [
                [...score.querySelectorAll("b")].map(count => count.textContent),
                [score.dataset.won, score.dataset.drawn, score.dataset.lost],
            ]"""
        )
        assert shown == carried
        return tuple(map(int, shown))

    def games(self):
        """Open the list of games, and return its rows."""
        self.choose("Menu", "Games")
        expect(self.page.get_by_role("dialog", name="Games")).to_be_visible()
        return self.page.locator("#sheet-rows .choice")

    def share(self, button="Share"):
        """Press the button, and return the fragment of the link that it copies."""
        self.page.evaluate(
            "() => { navigator.clipboard.writeText = async text => { window.copied = text; }; }"
        )
        self.press(button)
        expect(self.card).to_contain_text("Link copied")
        address, _, fragment = self.page.evaluate("window.copied").partition("#")
        assert address == self.url.partition("?")[0]
        return "#" + fragment
