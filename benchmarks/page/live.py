"""How soon a live move shows at the other end, through relays on this machine."""

import time
from dataclasses import replace
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from benchmarks.page.response import open_page, tap, unfinished_game
from benchmarks.page.sites import served_sites
from scripts.relays import running_relays

_RELAYS = 3
# The rules, the most moves, and whether both phones are slow.
_GAMES = (("infinite", 60, False), ("gomoku", 120, False), ("infinite", 60, True))
# Both pages read one machine's clock.
_NOTE_TIMES = """() => {
    const now = () => performance.timeOrigin + performance.now();
    const noteTap = (event) => { window.tapped = performance.timeOrigin + event.timeStamp; };
    addEventListener("click", noteTap, true);
    const board = document.querySelector("#board");
    window.nextMark = () => window.shown = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(now())));
        });
        watcher.observe(board, {subtree: true, attributeFilter: ["data-mark"]});
    });
}"""


def moves(lab: Lab) -> None:
    """From the click to the frame, in the friend's page, that has the mark."""
    with running_relays(_RELAYS) as relays, served_sites([one.url for one in relays]) as origin:
        lab = replace(lab, origin=origin)
        for rules, length, slow in _GAMES:
            with lab.phone(slow) as mover, lab.phone(slow) as waiter:
                seconds = _seat(lab, mover, waiter, rules)
                times = []
                for move in unfinished_game(rules, length, seed=1):
                    waiter.evaluate("() => { nextMark(); }")
                    tap(mover, move)
                    times.append(waiter.evaluate("shown") - mover.evaluate("tapped"))
                    waiter.wait_for_timeout(400)  # Nobody answers faster.
                    mover, waiter = waiter, mover
            print(
                f"{rules}{', two slow phones' * slow}: {len(times)} moves, median"
                f" {median(times):.0f} ms, 95th {quantiles(times, n=20)[-1]:.0f} ms;"
                f" Invite takes {seconds:.1f} s"
            )


def _seat(lab: Lab, host: Page, guest: Page, rules: str) -> float:
    """Gives the seconds from Invite to the link."""
    open_page(lab, host, f"#opponent=live&rules={rules}")
    start = time.perf_counter()
    host.get_by_role("button", name="Invite").click()
    host.wait_for_selector("#link-text")
    seconds = time.perf_counter() - start
    open_page(lab, guest, "#" + host.input_value("#link-text").partition("#")[2])
    guest.get_by_role("button", name="Join").click()
    guest.get_by_text("You have the seat").wait_for()
    for page in (host, guest):
        page.evaluate(_NOTE_TIMES)
    return seconds
