"""Games played on a real build of the first release, and then this one at the same address."""

import io
import re
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from tests.games import DRAWN, O_WINS, X_WINS
from tests.interpreters import ROOT

FORMAT_1 = "fd045bb"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Needs the project's history, so a shallow clone fails here."""
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.check_output(["git", "archive", FORMAT_1], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as source:
        source.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "ttt", "build"], cwd=folder, check=True)
    files = [path for path in (folder / "dist").rglob("*") if path.is_file()]
    return {path.relative_to(folder / "dist").as_posix(): path.read_bytes() for path in files}


@pytest.mark.slow
def test_everything_comes_along_and_an_old_tab_may_play_on(released, site, new_host, new_player):
    host, friends_host = new_host(released), new_host(released)
    old = new_player(host.url).open()
    friend = new_player(friends_host.url, service_workers="block").open()
    old.choose("Menu", "Puzzles")
    expect(old.status).to_contain_text("Puzzle 1 of")
    old.press("Hint", "Show the square")
    expect(old.page.locator("[data-advised]")).to_have_count(1)
    old.play(old.squares("[data-advised]"))
    old.press("Back to my game")
    for squares in (X_WINS, O_WINS, DRAWN):
        old.play(squares)
        old.press("New game")
    old.paste("#rules=gomoku&moves=h8h9i8")
    old.paste("#opponent=link")
    old.play("a1")
    friend.paste(old.share())
    friend.play("a2")
    answer = friend.share()
    old.paste("#moves=a1a2b1b2")
    old.press("Undo")
    old.toggle("Menu", "Analysis")
    old.wait_until_offline_ready()

    host.sites["/games/ttt/"] = site
    old.page.evaluate(
        """async () => {
            const workers = navigator.serviceWorker;
            const changed = new Promise(done => workers.addEventListener("controllerchange", done));
            await (await workers.getRegistration()).update();
            await changed;
        }"""
    )
    new = old.new_tab()
    assert (new.marks(), new.score()) == (("a1 b1", "a2"), (1, 1, 1))
    expect(new.page.locator("[data-verdict]")).to_have_count(6)
    new.press("Redo")
    assert new.marks() == ("a1 b1", "a2 b2")
    texts = ("Waiting for your friend", "Unfinished Classic", "Unfinished Gomoku")
    expect(new.games()).to_have_text([re.compile(text) for text in texts])
    new.paste(answer)
    for mine, theirs in (("b1", "b2"), ("c3", "c2")):
        new.play(mine)
        friend.paste(new.share())
        friend.play(theirs)
        new.paste(friend.share())
    assert (new.score(), new.games().count()) == ((0, 0, 1), 3)
    new.press("Close")
    new.choose("Menu", "Puzzles")
    new.press("Classic 1 of 20")
    expect(new.status).to_contain_text("Puzzle 2 of")
    new.press("Back to my game")

    old.play("b2 c1")
    old.press("New game")
    old.play(X_WINS)
    old.press("Update")
    expect(old.page.locator("#score")).to_have_attribute("data-won", "3", timeout=60_000)
    expect(old.status).to_contain_text("X wins")
    assert old.reload().score() == (3, 1, 1)
