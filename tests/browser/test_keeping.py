"""Nothing that a player has made is lost: to a slip, to short storage, or to the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import FILL
from tests.browser.tour import keeping_tour
from tests.browser.workshop import WorkshopUser
from tests.games import O_WINS, X_WINS

# Counts the requests for lasting storage, and gives each the answer that is filled in.
PERSIST = """window.asked = 0;
    const persist = async () => { asked += 1; return %s; };
    Object.assign(navigator.storage ?? {}, { persist, persisted: async () => false });"""


def play_games(player, count):
    for _ in range(count):
        player.play(X_WINS)
        expect(player.status).to_contain_text("X wins")
        player.press("Rematch")


def test_a_held_undo_stops_at_the_won_game_and_a_take_back_can_be_reversed(player):
    play_games(player, 1)
    player.button("Undo").hover()
    player.page.mouse.down()
    player.expect_marks(5)
    player.page.wait_for_timeout(1000)
    player.page.mouse.up()
    expect(player.status).to_contain_text("X wins")
    player.press("Undo")
    player.play("c3")
    assert player.score() == (0, 0, 0)
    player.reload().press("Bring the finished game back")
    assert (player.marks()[0], player.score()) == ("a1 b1 c1", (1, 0, 0))


def test_a_set_up_comes_back_after_cancel_and_after_a_reload(player):
    player.choose("Menu", "Study", "Set up")
    expect(player.card).to_contain_text("place a mark")
    player.play("a1 b2 c3")
    player.press("Cancel")
    player.expect_marks(0)
    player.reload().choose("Menu", "Study", "Bring the position back")
    player.expect_marks(3)
    assert player.marks() == ("a1 c3", "b2")


def test_short_storage_is_announced_and_old_games_can_go_and_come_back(player):
    play_games(player, 4)
    player.page.evaluate(FILL, 100_000)
    player.play(O_WINS)
    expect(player.card).to_contain_text("running short")
    expect(player.notice).to_be_empty()
    player.press("Make room", "Remove old games")
    expect(player.page.get_by_role("dialog", name="Remove 3 old games?")).to_be_visible()
    with player.page.expect_download():
        player.press("Download all")
    player.button("Remove").press("Enter")
    expect(player.games()).to_have_count(2)
    assert player.score() == (4, 0, 1)
    player.page.get_by_role("dialog").get_by_role("button", name="Bring them back").click()
    expect(player.games()).to_have_count(5)


@pytest.mark.parametrize("is_granted", [True, False])
def test_lasting_storage_is_asked_for_and_a_refusal_brings_advice_once(new_player, is_granted):
    player = new_player(before=PERSIST % str(is_granted).lower()).open()
    player.play("c3")
    player.press("Undo")
    assert player.page.evaluate("asked") == 0
    player.play(X_WINS)
    player.page.wait_for_function("() => asked === 1")
    player.press("Rematch")
    play_games(player, 1)
    player.play(O_WINS)
    if not is_granted:
        expect(player.card).to_contain_text("may erase your games")
        expect(player.button("Keep them safe")).to_be_visible()
    player.games()
    advice = player.page.get_by_role("dialog").get_by_text("home screen")
    expect(advice).to_have_count(0 if is_granted else 1)
    player.press("Close", "Rematch")
    player.reload().play(O_WINS)
    expect(player.games()).to_have_count(4)
    expect(player.card).not_to_contain_text("may erase")


@pytest.mark.slow
def test_the_workshop_asks_at_the_first_edit_and_advises_once(new_player):
    student = WorkshopUser(new_player(before=PERSIST % "false")).open()
    news = student.page.locator("#editor-news")
    assert student.page.evaluate("asked") == 0
    student.write("x = 1")
    expect(news).to_contain_text("may erase your files")
    student.reload().write("x = 2")
    student.run("Test", "failed")
    expect(news).not_to_contain_text("may erase")


def test_a_corrected_name_keeps_the_score_and_a_file_asks_whose_it_is(new_player):
    player, other = new_player().open(), new_player().open()
    stops = keeping_tour(player, other)
    assert next(stops)[0] == "same player"
    expect(player.page.get_by_role("dialog")).to_contain_text("Is Бобик the same player as Бобк?")
    assert next(stops)[0] == "whose file"
    assert player.score() == (1, 0, 0)
    expect(other.page.get_by_role("dialog")).to_contain_text("It was saved by Аня.")
    assert next(stops)[0] == "file added"
    other.press("Close")
    expect(other.page.locator("#score")).to_contain_text("Бобик")
    assert other.score() == (1, 0, 0)
