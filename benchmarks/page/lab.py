"""A browser, the slow-phone profile, and the probe that takes the times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

_PROBE = Path(__file__).with_name("probe.js")
_CPU_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


@dataclass(frozen=True)
class Lab:
    browser: Browser
    executable: str
    origin: str
    runs: int

    @contextmanager
    def phone(self, slow: bool = True) -> Iterator[Page]:
        """A tab in a new profile."""
        with self.browser.new_context(viewport={"width": 390, "height": 844}) as context:
            context.add_init_script(path=_PROBE)
            context.set_default_timeout(120_000)
            page = context.new_page()
            if slow:
                tools = context.new_cdp_session(page)
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", _NETWORK)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
            yield page

    def visit(self, page: Page, path: str) -> dict[str, float]:
        """Open `path`, and return what probe.js knows once the page handles taps."""
        page.goto("about:blank")
        page.goto(f"{self.origin}/{path}", wait_until="commit")
        return dict(page.evaluate("probe.started"))
