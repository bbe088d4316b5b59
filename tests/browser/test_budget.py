"""Count the bytes of a first visit, from a host that obeys our `_headers`."""

import pytest

from tests.browser.hosts import compress, obeys_headers
from tests.marks import slow

# It notes, at the moment when the page is ready, what has crossed the network, headers included.
COUNT = """new MutationObserver(() => {
    if (document.documentElement.dataset.state !== "ready") return;
    const loads = performance.getEntries().filter((entry) => entry.transferSize);
    window.loaded ??= Object.fromEntries(loads.map((load) => [load.name, load.transferSize]));
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""


@pytest.mark.parametrize(
    ("address", "budget"),
    [
        ("", 305_000),
        *[(f"?lang={code}", 312_000) for code in ("ar", "es", "fr", "ru", "zh")],
        slow("workshop/", 6_700_000),
    ],
)
def test_start_up_stays_within_its_budget(new_player, new_host, site, address, budget):
    host = new_host(site, "/", [obeys_headers(site), compress])
    page = new_player(host.url, before=COUNT).page
    page.goto(host.url + address)
    page.wait_for_selector("html[data-state=ready]", timeout=120_000)
    loaded = page.evaluate("loaded")
    assert {"launch.js", "host.js"} < {name.rpartition("/")[2] for name in loaded}
    assert "wasm" in {name.rpartition(".")[2] for name in loaded}
    assert sum(loaded.values()) <= budget
