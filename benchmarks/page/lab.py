"""Open pages in a browser, with probe.js to take the times and a profile for a slow phone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.page.sites import OTHER, OURS

_PROBE = Path(__file__).with_name("probe.js")
CPU_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


@dataclass(frozen=True)
class Lab:
    """A lab holds the browser, the server's origin and the options that every part needs."""

    browser: Browser
    executable: str
    origin: str
    runs: int
    commit: str = ""  # This commit is measured in turns with the checkout.
    site: str = OURS  # `open` visits the site in this folder.

    @property
    def contenders(self) -> list["Lab"]:
        """Return a lab for the checkout's site, and another for the other commit's, if any."""
        return [self] + [replace(self, site=OTHER)] * bool(self.commit)

    def compare(self, measure: Callable[["Lab"], dict[str, float]], prefix: str = "") -> None:
        """Print the medians of the seconds that `measure` gives for each contender, in turns."""
        runs = [[measure(lab) for lab in self.contenders] for _ in range(self.runs)]
        for name in runs[0][0]:
            ours, *others = (median(one[name] for one in column) for column in zip(*runs))
            beside = [f": {ours / other:.2f} of {self.commit}'s {other:.2f} s" for other in others]
            print(f"{prefix}{name}: {ours:.2f} s", *beside, sep="", flush=True)

    @contextmanager
    def phone(self, slow: bool = True) -> Iterator[Page]:
        """Open a tab with a phone's screen in a new profile, and throttle it if `slow`."""
        screen: ViewportSize = {"width": 390, "height": 844}
        with self.browser.new_context(viewport=screen, has_touch=True) as context:
            context.add_init_script(path=_PROBE)
            context.set_default_timeout(120_000)
            page = context.new_page()
            if slow:
                tools = context.new_cdp_session(page)
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", _NETWORK)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            yield page

    def visit(self, page: Page, path: str) -> dict[str, float]:
        """Open `path`, and return what probe.js knows once the page handles taps."""
        page.goto("about:blank")
        page.goto(f"{self.origin}/{path}", wait_until="commit")
        return dict(page.evaluate("probe.started"))

    def open(self, page: Page, fragment: str = "") -> None:
        """Open this lab's site, and wait until it has stored its offline copy."""
        self.visit(page, f"{self.site}/{fragment}")
        page.evaluate("probe.untilOffline()")
