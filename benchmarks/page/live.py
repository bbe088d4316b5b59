"""Measure how soon a live move shows in the friend's page, through relays on loopback."""

import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from benchmarks.page.sites import served_sites
from benchmarks.page.taps import tap, unfinished_game
from scripts.relays import Relay, running_relays
from ttt.rules.notation import read_moves

_RELAYS = 3
_PAIRS = 15
_DRAW = "b2 a1 c1 a3 a2 c2 b1 b3 c3"
# Each row has the rules, the most moves, and whether both phones are slow.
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
    """Time each move from the click to the frame in the friend's page that has the mark."""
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


def school(lab: Lab) -> None:
    """Time a class that plays at once from one address, through the relay for schools."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        relay = Relay(Path(folder, "relay"))
        relay.start_as_documented()
        stack.callback(relay.stop)
        relay.wait()
        lab = replace(lab, origin=stack.enter_context(served_sites([relay.url])))
        pairs = [[stack.enter_context(lab.phone(False)) for _ in "XO"] for _ in range(_PAIRS)]
        for host, guest in pairs:
            _seat(lab, host, guest, "classic")
        times, start = [], time.perf_counter()
        for count, move in enumerate(read_moves(_DRAW)):
            for pair in pairs:  # Every pair moves before any move is waited for.
                pair[1 - count % 2].evaluate("() => { nextMark(); }")
                tap(pair[count % 2], move)
            for pair in pairs:
                shown = pair[1 - count % 2].evaluate("shown")
                times.append(shown - pair[count % 2].evaluate("tapped"))
        seconds = time.perf_counter() - start
        drawn = [[page.get_attribute("#score", "data-drawn") for page in pair] for pair in pairs]
        print(
            f"{drawn.count(['1', '1'])} of {_PAIRS} pairs finished in {seconds:.0f} s;"
            f" {len(times)} moves, median {median(times):.0f} ms, slowest {max(times):.0f} ms"
        )


def _seat(lab: Lab, host: Page, guest: Page, rules: str) -> float:
    """Start a live game between two pages, and return the seconds from Invite to the link."""
    lab.open(host, f"#opponent=live&rules={rules}")
    start = time.perf_counter()
    host.get_by_role("button", name="Invite").click()
    host.wait_for_selector("#link-text")
    seconds = time.perf_counter() - start
    lab.open(guest, "#" + host.input_value("#link-text").partition("#")[2])
    guest.get_by_role("button", name="Join").click()
    guest.get_by_text("You have joined the game").wait_for()
    for page in (host, guest):
        page.evaluate(_NOTE_TIMES)
    return seconds
