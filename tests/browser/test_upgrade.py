"""Use a real build of an earlier release, and then put this release at the same address."""

import io
import re
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from tests.browser.friends import LIVE, address_of, invite, play_in_turns
from tests.browser.workshop import WorkshopUser, code_link
from tests.games import DRAWN, O_WINS, X_WINS
from tests.interpreters import ROOT
from tests.unit.classroom.commands import BOTS, FIRST_MOVE

FORMAT_1, FORMAT_2 = "fd045bb", "0c1b33c"


@pytest.fixture
def released(request, tmp_path, shared_relays):
    """Build an earlier release from git. A shallow clone fails here, since it has no history."""
    archive = subprocess.check_output(["git", "archive", request.param], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as source:
        source.extractall(tmp_path, filter="data")
    relays = [] if request.param == FORMAT_1 else ["--relay", shared_relays[0].url]
    subprocess.run([sys.executable, "-m", "ttt", "build", *relays], cwd=tmp_path, check=True)
    files = [path for path in (tmp_path / "dist").rglob("*") if path.is_file()]
    return {path.relative_to(tmp_path / "dist").as_posix(): path.read_bytes() for path in files}


def release(site, host, old):
    """Put `site` in the old release's place, and open it in a new tab."""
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
    return old.new_tab()


@pytest.mark.slow
@pytest.mark.parametrize("released", [FORMAT_1], indirect=True)
def test_everything_comes_along_from_format_1(released, site, new_host, new_player):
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

    new = release(site, host, old)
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


@pytest.mark.slow
@pytest.mark.parametrize("released", [FORMAT_2], indirect=True)
def test_names_scores_lines_and_a_file_come_along_from_format_2(
    released, site, new_host, new_player
):
    host = new_host(released)
    old = new_player(host.url).open()
    for guest, squares in (("Bob", X_WINS), ("Zoë", O_WINS), ("Zoë", DRAWN)):
        name_player_2(old, guest, "Opponent and side", "Names")
        old.press("New game")
        old.play(squares)
        old.press("New game")
    old.games()
    with old.page.expect_download() as download:
        old.press("Download all")
    old.press("Close")
    old.play("b2 a1")
    old.choose("Menu", "Study")
    expect(old.button("Close study")).to_be_visible()
    old.play("c3")

    new = release(site, host, old)
    assert new.marks() == ("b2 c3", "a1")
    new.press("Close study")
    assert (new.marks(), new.score()) == (("b2", "a1"), (0, 1, 1))
    expect(new.games()).to_have_count(4)
    new.page.get_by_label("Load a file").set_input_files(download.value.path())
    expect(new.page.get_by_role("dialog")).to_contain_text("here already")
    new.press("Close")
    name_player_2(new, "Bob", "Opponent and side")
    assert new.score() == (1, 0, 0)

    fresh = new_player().open()
    fresh.games()
    fresh.page.get_by_label("Load a file").set_input_files(download.value.path())
    expect(fresh.page.get_by_role("dialog")).to_contain_text("3 games were added")
    fresh.press("Close")
    assert fresh.score() == (0, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("released", [FORMAT_2], indirect=True)
@pytest.mark.parametrize("old_is_host", [True, False])
def test_the_earlier_release_plays_live_against_this_one_and_is_then_upgraded(
    released, live_site, live_host, new_host, new_player, old_is_host
):
    host = new_host(released)
    old, new = new_player(host.url), new_player(live_host.url)
    ann, bo = (old, new) if old_is_host else (new, old)
    bo.open(invite(ann.open(LIVE))).press("Join")
    play_in_turns(ann, bo, "c3")
    expect(ann.button("Undo")).to_be_enabled()
    ann.press("Undo")
    bo.press("Allow")
    ann.expect_marks(0)
    play_in_turns(ann, bo, X_WINS)
    old.press("Rematch")
    new.press("Decline", "Rematch")
    play_in_turns(bo, ann, "b2")
    assert (ann.score(), bo.score(), new.html.get_attribute("data-friend")) == (
        (1, 0, 0),
        (0, 0, 1),
        None,
    )
    watcher = new_player(host.url, service_workers="block").open(address_of(new))
    expect(watcher.status).to_contain_text("Not your game")

    upgraded = release(live_site, host, old)
    old.page.close()
    ann, bo = (upgraded, new) if old_is_host else (new, upgraded)
    play_in_turns(ann, bo, "a1 b1 a2 b3")
    assert (ann.score(), bo.score()) == ((1, 0, 1), (1, 0, 1))


@pytest.mark.slow
@pytest.mark.parametrize("released", [FORMAT_2], indirect=True)
def test_a_students_files_name_and_link_come_along(released, site, new_host, new_player):
    host, solved = new_host(released), (BOTS / "who_won.py").read_text("utf-8") + "# Zoë 👩‍💻"
    player = new_player(host.url)
    old = WorkshopUser(player).open()
    old.write(solved)
    old.press("Share")
    old.page.get_by_label("Your name").fill("Zoë")
    link = "#" + old.page.locator("#link-text").input_value().partition("#")[2]
    old.paste(code_link(FIRST_MOVE))
    expect(old.editor).to_contain_text("def choose")
    old.pick("Lesson or file", "4. Minimax")
    old.write("half_done = True")
    old.wait_until_offline_ready()

    new = WorkshopUser(release(site, host, player.open())).open()
    expect(new.button("Run")).to_be_visible()
    assert new.code() == "half_done = True"
    new.pick("Lesson or file", "from_link")
    assert new.code() == FIRST_MOVE
    new.pick("Lesson or file", "1. Who has won?")
    assert new.downloaded("Download") == ("Zoë-winner.py", solved)
    new.run("Test")
    expect(new.output).to_contain_text("10 of 10 points")

    teacher = WorkshopUser(new_player()).open()
    teacher.press("A class")
    teacher.page.get_by_label("paste their links").fill(new.url + link)
    teacher.press("Add links")
    teacher.run("Grade")
    teacher.press("Zoë")
    expect(teacher.page.locator("#student .code")).to_contain_text("# Zoë 👩‍💻")


def name_player_2(player, name, *path):
    player.choose(*path)
    player.page.get_by_label("Player 2").fill(name)
    player.press("Save")
