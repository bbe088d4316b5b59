"""Time the workshop with no throttling: its start, its tests, and a league of 30 bots."""

import time
from pathlib import Path

from playwright.sync_api import FilePayload, Page

from benchmarks.grading import hand_ins
from benchmarks.page.lab import Lab

_BOTS = Path(__file__).parents[2] / "examples/bots"
_PATIENCE_MS = 900_000
_BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def times(lab: Lab) -> None:
    bots = {path.stem: path.read_text("utf-8") for path in _BOTS.glob("*.py")}
    uncached = bots["minimax"].replace("key not in known", "True")
    with lab.phone(slow=False) as page:
        began = time.monotonic()
        page.goto(f"{lab.origin}/ours/workshop/")
        page.wait_for_selector('html[data-state="ready"]')
        print(f"Ready: {time.monotonic() - began:.1f} s, {page.evaluate(_BYTES):,} bytes")
        print(f"The first Test, pressed at once: {_run(page, 'test'):.1f} s")
        for name, code in (("minimax", bots["minimax"]), ("an uncached minimax", uncached)):
            page.locator(".cm-content").fill(code)
            print(f"Test of {name}: {_run(page, 'test'):.1f} s")

        for label, (assignment, code) in hand_ins().items():
            page.select_option("#file", f"exercise/{assignment}")
            page.locator(".cm-content").fill(code)
            seconds = _run(page, "test")
            print(f"Test of {label}: {seconds:.1f} s, {page.inner_text('#verdict .points')}")

        page.select_option("#file", "winner")
        page.press('[data-do="view class"]', "Enter")
        mix = [bots[name].encode() for name in ("random_bot", "win_and_block", "minimax")] * 10
        files = [
            FilePayload(name=f"{number}.py", mimeType="text/x-python", buffer=code)
            for number, code in enumerate(mix)
        ]
        page.set_input_files("#class-picker", files)
        page.wait_for_selector("#grades-rows tr")
        print(f"30 files: grades {_run(page, 'grade'):.0f} s, league {_run(page, 'league'):.0f} s")


def _run(page: Page, job: str) -> float:
    began = time.monotonic()
    page.press(f'[data-do="{job}"]', "Enter")
    page.wait_for_selector('#output[data-run="done"]', timeout=_PATIENCE_MS)
    return time.monotonic() - began
