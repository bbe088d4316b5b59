"""Test the list of games, Remove and Reset, and the file of games."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import DRAWN, X_WINS
from tests.marks import slow
from tests.unit.page.visitor import Visitor


def load(player, content):
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
    player.page.get_by_label("Load a file").set_input_files(file)
    return player.page.get_by_role("dialog")


@pytest.mark.slow
def test_a_file_takes_games_to_another_device(new_player, python, tmp_path):
    one, two = new_player(python=python).open(), new_player().open()
    one.press("Names")
    one.page.get_by_label("Player 2").fill("👩‍💻")
    one.press("Save")
    one.play(X_WINS)
    one.games()
    with one.page.expect_download() as started:
        one.press("Download all")
    content = started.value.path().read_bytes()
    two.play(DRAWN)
    rows = two.games()
    for wrong, cause in [
        (content[:-9], "damaged"),
        (b"\x89PNG\xff", "not a"),
        (b" " * 10**6, "damaged"),
    ]:
        expect(load(two, wrong)).to_contain_text(cause)
    with (tmp_path / "video.mp4").open("wb") as video:
        video.truncate(2 * 10**9)
    two.page.get_by_label("Load a file").set_input_files(video.name)
    expect(two.page.get_by_role("dialog")).to_contain_text("over 50 MB")
    expect(load(two, b"\xef\xbb\xbf" + content)).to_contain_text("1 game was added")
    expect(load(two, content)).to_contain_text("here already")
    expect(rows).to_have_count(2)
    rows.filter(has_text="👩‍💻").click()
    assert (two.marks(), two.score()) == (one.marks(), (1, 0, 0))
    two.games().filter(has_not_text="👩‍💻").click()
    assert two.score() == (0, 1, 0)


@pytest.mark.slow
def test_years_of_games_load_with_progress_and_the_page_loads_its_own_file_of_them(new_player):
    owner = Visitor()
    for _ in range(600):
        owner.press("New game").play(X_WINS)
    file = json.loads(owner.download())
    file["points"] |= {f"{n:010}": {"score": "human classic", "drawn": 1} for n in range(20_000)}
    content = json.dumps(file).encode()
    for player in (new_player().open(), new_player().open()):
        rows = player.games()
        dialog = load(player, content)
        expect(dialog.get_by_role("progressbar")).to_be_visible()
        expect(dialog).to_contain_text("600 games were added", timeout=120_000)
        expect(rows).to_have_count(500)
        with player.page.expect_download(timeout=120_000) as started:
            player.press("Download all")
        content = started.value.path().read_bytes()
        player.press("Older games")
        expect(rows).to_have_count(100)
        rows.last.click()
        assert player.reload().score() == (600, 20_000, 0)


@pytest.mark.parametrize("size", [(320, 568), slow((390, 844)), slow((844, 390))])
def test_remove_and_reset_ask_even_on_a_double_tap_and_can_be_undone(new_player, size):
    player = new_player(viewport={"width": size[0], "height": size[1]}, has_touch=True).open()
    player.play(X_WINS)
    dialog = player.page.get_by_role("dialog")

    player.games()
    player.tap_twice(player.button("Remove"))
    expect(dialog).to_contain_text("Remove this game?")
    player.button("Remove").press("Enter")
    expect(dialog).to_contain_text("No games yet")
    dialog.get_by_role("button", name="Bring the game back").click()
    expect(player.status).to_contain_text("X wins")
    player.choose("Menu", "Settings")
    player.tap_twice(player.button("Reset the score"))
    expect(dialog).to_contain_text("Reset the score?")
    player.button("Reset").press("Enter")
    assert player.score() == (0, 0, 0)
    player.press("Undo")
    assert (player.reload().score(), player.marks()[0]) == ((1, 0, 0), "a1 b1 c1")


def test_a_double_tap_in_the_list_neither_plays_a_mark_nor_opens_another_game(new_player):
    player = new_player(viewport={"width": 320, "height": 568}, has_touch=True).open()
    for square in ("c3", "b3", "a3"):
        player.press("New game")
        player.play(square)
    player.tap_twice(player.games().nth(1))
    assert (player.marks(), player.notice.inner_text()) == (("b3", ""), "")
    player.games()
    player.button("Remove").first.press("Enter")
    player.tap_twice(player.button("Remove"))
    expect(player.page.get_by_role("dialog")).to_contain_text("The game has been removed")
