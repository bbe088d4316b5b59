"""What a programmer adds to the checkout works in a built site too."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import START_MS
from tests.checkouts import edit, run_first
from tests.games import X_WINS
from tests.interpreters import PAGE_PYTHONS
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
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
ADDED_FILES = {
    "static/js/state.js": "export const ran = (window.ran = []);",
    "static/js/worker.js": "import {ran} from './state.js'; import './tasks.js'; ran.push('a');",
    "static/more/worker.js": "import {ran} from '../js/state.js'; ran.push('b');",
    "static/js/mine.js": "import {ran} from './state.js'; export const count = () => ran.length;",
    "static/css/print.css": "header { display: none; }",
    "static/css/mine.css": "h1 { background: url('../my pictures/é.svg'); }",
    "static/my pictures/é.svg": PICTURE,
    "logo.svg": PICTURE,
}
ADDED_TAGS = """<script type="module" src='static/js/worker.js?v=2'></script>
<script type="module" src="./static/more/worker.js"></script>
<link rel="stylesheet" media="print" href="static/css/print.css">
<link rel="stylesheet" href="static/css/mine.css">"""
WIDTHS = """async () => {
    const background = getComputedStyle(document.querySelector("h1")).backgroundImage;
    const sources = [document.images[0].src, background.slice(5, -2)];
    const images = sources.map(src => Object.assign(new Image(), {src}));
    await Promise.all(images.map(image => image.decode()));
    return images.map(image => image.width);
}"""


@pytest.mark.parametrize("python", PAGE_PYTHONS)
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


def test_added_scripts_styles_and_pictures_work_offline_too(checkout, new_host, new_player):
    for name, text in ADDED_FILES.items():
        (checkout / name).parent.mkdir(exist_ok=True)
        (checkout / name).write_text(text, "utf-8")
    edit(checkout / "index.html", "</head>", f"{ADDED_TAGS}</head>")
    edit(checkout / "index.html", "</h1>", '<img src="logo.svg" alt=""></h1>')
    edit(checkout / "pyscript.toml", '= "host"', '= "host"\n"static/js/mine.js" = "mine"')
    run_first(checkout, "from pyscript.js_modules import mine\nassert mine.count() == 2")
    host = new_host(build_site(root=checkout))
    player = new_player(host.url).open()
    player.wait_until_offline_ready()
    host.stop()
    expect(player.reload().button("Menu")).to_be_visible()
    assert (player.page.evaluate("ran"), player.page.evaluate(WIDTHS)) == (["a", "b"], [7, 7])
