"""Test the checkout as an ordinary PyScript app: unbuilt, under `serve --dev`, and the example."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import RunningServer
from tests.browser.player import START_MS
from tests.checkouts import edit, fresh_clone, run_first
from tests.games import X_WINS
from tests.interpreters import PAGE_PYTHONS, ROOT
from ttt.site.dev import checkout_lookup
from ttt.site.serve import SiteHandler


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def serve(own_server):
    """Give a function that starts a server with a handler, and returns its address."""
    return lambda handler: own_server(RunningServer(handler)).origin + "/"


@pytest.fixture
def dev(serve, checkout):
    return serve(partial(SiteHandler, checkout_lookup(checkout)))


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_any_static_server_runs_the_whole_game(serve, new_player, python):
    player = new_player(serve(partial(QuietFiles, directory=ROOT)), python).open()
    player.play(X_WINS)
    assert player.score() == (1, 0, 0)
    player.press("Undo", "Hint", "Show the square")
    player.choose("Menu", "Help")
    licences = player.page.get_by_role("link", name="Licences").evaluate("link => link.href")
    assert player.page.request.get(licences).ok
    player.paste("#rules=ultimate&opponent=expert&moves=e5")
    player.expect_marks(2)
    expect(player.page.locator("#loading")).to_be_hidden(timeout=START_MS)
    player.page.locator('#board [data-mark=""]:not([data-blocked])').first.click()
    expect(player.html).to_have_attribute("data-engine", "worker")
    player.reload().expect_marks(4)
    assert player.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_before_npm_ci_the_page_says_so(serve, new_player, tmp_path, watch):
    watch.allow("404")
    player = new_player(serve(partial(QuietFiles, directory=fresh_clone(tmp_path))))
    player.page.goto(player.url)
    expect(player.notice).to_contain_text("npm ci")


def test_one_reload_shows_an_edit_to_python_css_and_html(dev, checkout, new_player):
    player = new_player(dev).open()
    edit(checkout / "ttt/words.py", "Two players", "Two people")
    edit(checkout / "static/css/layout.css", "header {", "h1 { rotate: 3deg; }\nheader {")
    edit(checkout / "index.html", "<h1>Tic-tac-toe", "<h1>Noughts")
    run_first(checkout, "from pyscript import document\ndocument.title = 'A new module'")
    page = player.reload().page
    expect(page.locator("#opponent-name")).to_have_text("Two people")
    expect(page.locator("h1")).to_have_css("rotate", "3deg")
    assert (page.locator("h1").text_content(), page.title()) == ("Noughts", "A new module")


@pytest.mark.slow
def test_a_built_sites_offline_copy_does_not_get_in_the_way(serve, checkout, site, new_player):
    lookups = [site.get]
    player = new_player(serve(partial(SiteHandler, lambda name: lookups[-1](name)))).open()
    player.wait_until_offline_ready()
    edit(checkout / "ttt/words.py", "Two players", "Two people")
    lookups.append(checkout_lookup(checkout))
    player.page.reload(wait_until="commit")
    expect(player.page.locator("#opponent-name")).to_have_text("Two people", timeout=START_MS)
    assert player.page.evaluate("navigator.serviceWorker.controller") is None


@pytest.mark.parametrize("python", PAGE_PYTHONS)
@pytest.mark.parametrize(
    ("file", "before", "mistake", "error"),
    [
        ("ttt/words.py", "def standing", "1 +", "SyntaxError"),
        ("ttt/web/app.py", "if is_link(fragment)", "1 / 0", "ZeroDivisionError"),
        ("ttt/web/controls.py", "scene.aim_at(None)", "1 / 0", "ZeroDivisionError"),
        ("ttt/web/computer/opponent.py", "earliest = scene", "1 / 0", "ZeroDivisionError"),
    ],
    ids=["import", "start", "handler", "task"],
)
def test_an_exception_shows_with_its_file_and_line(
    dev, checkout, new_player, watch, python, file, before, mistake, error
):
    watch.allow_errors()
    indent = re.search(rf"( *){re.escape(before)}", (checkout / file).read_text("utf-8"))[1]
    line = edit(checkout / file, before, f"{mistake}\n{indent}{before}")
    player = new_player(dev, python)
    player.page.goto(player.url + "#opponent=easy")
    expect(player.html).not_to_have_attribute("data-state", "loading", timeout=START_MS)
    player.cell("b2").dispatch_event("click")
    traceback = player.page.locator("#traceback")
    expect(traceback).to_contain_text(f'{file}", line {line}')
    expect(traceback).to_contain_text(error)
    expect(traceback).to_be_in_viewport()


@pytest.mark.slow
def test_an_exception_in_the_worker_shows_too(dev, checkout, new_player, watch):
    watch.allow("ZeroDivisionError")
    line = edit(checkout / "ttt/web/computer/worker.py", "Engine(clock)", "1 / 0")
    player = new_player(dev).open("#rules=ultimate&opponent=expert")
    expected = f'worker.py", line {line}'
    expect(player.page.locator("#traceback")).to_contain_text(expected, timeout=START_MS)


def test_the_minimal_example(serve, new_player):
    player = new_player(serve(partial(QuietFiles, directory=ROOT)))
    player.page.goto(player.url + "examples/minimal/")
    expect(player.status).to_contain_text("X to move", timeout=START_MS)
    expect(player.page.locator("#board")).to_have_css("display", "grid")
    player.play("a1 a1")
    expect(player.status).to_contain_text(re.compile("O to move.*taken"))
    player.play(X_WINS.removeprefix("a1"))
    expect(player.status).to_contain_text("X wins")
    player.press("Undo")
    expect(player.status).to_contain_text("X to move")
    assert "".join(player.page.locator("#board button").all_text_contents()) == "XX OO    "
