"""Source that uses more of PyScript than the game does works in a built site too."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import START_MS
from tests.checkouts import edit, run_first
from tests.games import X_WINS
from ttt.site.build import build_site

MORE_NAMES = """
from pyscript import config, display, fetch, storage, web, when
from pyscript.ffi import to_js

@when("click", "#board", once=True)
async def show():
    store = await storage("trial")
    store["text"] = await (await fetch("static/notes/one.txt")).text()
    await store.sync()
    display(config["name"], store["text"], open("two.txt").read(), target="speech")
    web.page.find("h1")[0].textContent = to_js({"title": "Noughts"}).title
"""
OWN_WORKER = """
import asyncio
from pyscript import config, create_named_worker, document

async def ask():
    settings = {"interpreter": config["interpreter"]}
    worker = await create_named_worker("static/sum.py", "sum", settings, "mpy")
    document.title = str(await worker.add(2, 3))

asyncio.create_task(ask())
"""


@pytest.mark.parametrize("python", ["micropython", pytest.param("pyodide", marks=pytest.mark.slow)])
def test_other_names_and_other_files(checkout, new_host, new_player, python):
    run_first(checkout, MORE_NAMES)
    (checkout / "static/notes").mkdir()
    (checkout / "static/notes/one.txt").write_text("fetched")
    (checkout / "two.txt").write_text("listed")
    edit(checkout / "pyscript.toml", "[files]\n", '[files]\n"two.txt" = ""\n')
    player = new_player(new_host(build_site(root=checkout)).url, python).open()
    player.play(X_WINS)
    expect(player.page.locator("#speech")).to_have_text("tttfetchedlisted")
    expect(player.page.locator("h1")).to_have_text("Noughts")
    player.press("Undo", "Hint", "Show the square")
    player.wait_until_offline_ready()


def test_pyscripts_own_workers(checkout, new_host, new_player, watch):
    run_first(checkout, OWN_WORKER)
    (checkout / "static/sum.py").write_text("def add(a, b): return a + b\n__export__ = ['add']")
    host = new_host(build_site(root=checkout))
    watch.origins.append(f"blob:{host.origin}")
    expect(new_player(host.url).open().page).to_have_title("5", timeout=START_MS)
