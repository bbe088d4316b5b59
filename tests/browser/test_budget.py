"""The bytes that a first visit needs before Python handles taps."""

import gzip

import pytest

BUDGET = 325_000
# Sent by the page at the moment it becomes ready, and so ahead of any later download.
SIGNAL = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") fetch("ready");
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""


@pytest.mark.parametrize("query", ["", "?lang=ru"])  # The largest catalogue.
def test_start_up_stays_within_its_budget(new_player, host, site, query):
    host.sites["/games/ttt/"] = site | {"ready": b""}
    player = new_player(before=SIGNAL)
    with player.page.expect_response("**/ready"):
        player.open(query)
    names = [path.removeprefix("/games/ttt/") or "index.html" for path in host.requests]
    needed = names[: names.index("ready")]
    assert any(name.endswith(".wasm") for name in needed)
    assert sum(len(gzip.compress(site[name], 6)) for name in needed) <= BUDGET
