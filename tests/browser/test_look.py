"""Test the first screen, the menu, and what each screen shows and leaves out."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.player import AFTER_FRAMES, LISTEN
from tests.games import OPEN_THREE, X_WINS
from ttt import __version__

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
# The text that is seen, without what only a screen reader is given.
SEEN = """status => [...status.children]
    .filter(part => getComputedStyle(part).clipPath === "none")
    .map(part => part.textContent).join("")"""


@pytest.fixture
def phone(new_player):
    return new_player(**PHONE).open()


def test_a_first_visit_shows_the_name_the_opponents_the_other_games_and_the_puzzle(phone):
    page, door = phone.page, phone.page.locator("#door")
    games = ["Four in a row", "Infinite", "Ultimate", "Gomoku", "Misère", "Today’s puzzle"]
    expect(page.locator("#other-games button:visible:has(svg)")).to_have_text(games)
    for part in (page.get_by_role("heading", name="Tic-tac-toe"), door):
        expect(part).to_be_in_viewport(ratio=1)
    phone.press("Today’s puzzle")
    expect(page.locator("#score")).to_contain_text("Today’s puzzle")
    phone.press("Back to my game", "Play the computer", "Misère")
    games[games.index("Misère")] = "Classic"
    expect(page.locator("#other-games button:visible")).to_have_text(games)
    phone.play("b2", "tap")
    phone.expect_marks(2)
    expect(door).to_be_hidden()


def test_a_returning_player_finds_the_game_that_waits(new_player):
    friend = new_player().open("#opponent=link")
    friend.play("a1")
    player = new_player(**PHONE).open(friend.share("Copy link"))
    player.choose("Opponent and side", "Two players")
    player = player.new_tab()
    expect(player.page.locator("#other-games")).to_be_visible()
    player.press("A game is waiting for you")
    assert player.marks() == ("a1", "")


def test_a_preset_starts_a_size_of_ones_own(player):
    player.choose("Choose a game", "9×9")
    expect(player.page.locator("#board button")).to_have_count(81)


def test_a_child_finds_mute_the_stars_and_rematch_by_pictures(phone):
    phone.play(X_WINS)
    expect(phone.button("Rematch").locator("svg")).to_be_visible()
    phone.press("Menu")
    entries = phone.page.locator("#sheet-body :is(button, a, input)")
    expect(entries).to_have_count(8)
    expect(entries.locator("svg:visible")).to_have_count(8)
    phone.button("Mute").press("Enter")
    expect(phone.button("Mute")).to_have_attribute("aria-pressed", "true")
    expect(phone.button("Mute")).to_be_focused()
    phone.page.locator('dialog [href="#i-star"]').click()
    expect(phone.page.locator(".stars th svg")).to_have_count(6)


def test_either_card_leads_to_its_name(phone):
    for seat, label, name in (("#first", "Your name", "Ann"), ("#second", "Player 2", "Bo")):
        phone.page.locator(seat).click()
        phone.page.get_by_label(label).fill(name)
        phone.press("Save")
    expect(phone.page.locator("#score bdi")).to_have_text(["Ann", "Bo"])


def test_the_focus_and_typed_text_stay_when_a_sheet_changes(player):
    turns = player.page.get_by_label("Take turns")
    player.toggle("Opponent and side", "Take turns")
    player.play(X_WINS)
    player.press("Rematch", "Opponent and side")
    player.page.get_by_label("Player 2").fill("Bo")
    turns.press("Space")
    expect(player.button("Goes first")).to_have_attribute("aria-pressed", "true")
    expect(turns).to_be_focused()
    expect(player.page.get_by_label("Player 2")).to_have_value("Bo")
    player.press("Close", "Share", "Embed")
    player.button("Copy snippet").press("Enter")
    expect(player.page.locator("dialog [role=status]")).not_to_be_empty()
    expect(player.button("Copy snippet")).to_be_focused()


def test_the_status_keeps_its_words_and_shows_only_the_result(phone):
    phone.paste("#opponent=easy&moves=a1a2b1b2")
    expect(phone.status).to_contain_text("X to move Your turn")
    assert phone.status.evaluate(SEEN) == ""
    phone.play("c1")
    expect(phone.status).to_contain_text("X wins")
    assert phone.status.evaluate(SEEN) == "You win!"


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)])
def test_the_crown_is_clear_of_the_name(new_player, size):
    player = new_player(viewport={"width": size[0], "height": size[1]}).open()
    player.play(X_WINS)
    crown_ends = player.page.locator("#first").evaluate(
        """seat => {
            const {left, width} = getComputedStyle(seat, "::before");
            return seat.getBoundingClientRect().left + parseFloat(left) + parseFloat(width);
        }"""
    )
    assert crown_ends < player.page.locator("#first-name").bounding_box()["x"] - 2


def test_a_review_of_3x3_on_a_phone_is_a_sentence_the_board_and_two_buttons(phone):
    phone.play("b2 b1 a1 c3 a3 a2 c1")
    phone.press("Review")
    expect(phone.card).to_contain_text("Oops")
    shown = phone.page.locator(":is(#panel, #actions, #score) :is(button, #graph):visible")
    expect(shown).to_have_text(["Show why", "Try again"])
    board, letters, numbers = (
        phone.page.locator(one).bounding_box() for one in ("#board", "#letters", "#numbers")
    )
    assert letters["y"] + letters["height"] <= board["y"]
    assert 0 <= numbers["x"] < numbers["x"] + numbers["width"] <= board["x"]


def test_a_study_on_a_desktop_is_the_board_and_one_panel(player):
    page = player.page
    player.paste(OPEN_THREE)
    player.choose("Menu", "Study", "This game")
    player.toggle("More", "numbers")
    expect(player.cell("g8")).to_have_text("9")
    player.button("5. X j8").click()
    board, panel = (page.locator(one).bounding_box() for one in ("#board", "#panel"))
    assert board["x"] + board["width"] < panel["x"]
    for part in ("#lead-bar", "#choice-0", "#moves", "#graph"):
        expect(page.locator(f"#panel {part}")).to_be_in_viewport(ratio=1, timeout=60_000)
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
    marks = page.locator(".seat use").evaluate_all("all => all.map(one => one.href.baseVal)")
    assert marks == ["#i-x", "#i-o"]


def test_on_stones_the_focus_is_a_square_and_the_last_move_a_ring(new_player):
    player = new_player().open("#rules=gomoku&moves=h8i8")
    player.cell("i8").press("ArrowLeft")
    frame = player.cell("h8").locator("..")
    for name, value in (("outline-style", "solid"), ("border-radius", "0px")):
        expect(frame).to_have_css(name, value)
    expect(player.cell("h8")).to_have_css("outline-style", "none")
    expect(player.cell("i8")).to_have_css("border-radius", "50%")


def test_todays_puzzle_changes_at_the_players_midnight(new_player):
    def puzzle_at(time, zone="America/Los_Angeles"):
        player = new_player(timezone_id=zone)
        player.page.clock.set_fixed_time(datetime.fromisoformat(time))
        player.open("#puzzle=daily")
        expect(player.page.locator("#score")).to_contain_text("Today’s puzzle")
        return player.share()

    afternoon = puzzle_at("2027-01-05T15:55-08:00")
    assert puzzle_at("2027-01-05T16:05-08:00") == afternoon
    assert puzzle_at("2027-01-05T00:05+09:00", "Asia/Tokyo") == afternoon
    assert puzzle_at("2027-01-06T07:00-08:00") != afternoon


def test_a_slower_win_is_called_a_win(new_player, host):
    player = new_player().open("#puzzle=gomoku-24")
    player.play("h12")
    expect(player.notice).to_have_text("h12 wins too, but there is a quicker way.")
    assert [path for path in host.requests if "pyodide" in path] == []


def test_sound_gets_a_new_context_after_a_trip_to_another_app(new_player):
    count = """window.contexts = [];
        window.AudioContext = class extends AudioContext {
            constructor() { super(); contexts.push(this); }
        };"""
    player = new_player(before=LISTEN + count).open()
    for square in ("b2", "a1"):
        player.set_shown(False)
        player.set_shown(True)
        player.play(square)
        assert player.page.evaluate(AFTER_FRAMES)[0] == 1
    first, second = player.page.evaluate("contexts.map(one => one.state)")
    assert first == "closed" != second


def test_help_shows_the_version(player):
    player.choose("Menu", "Help")
    expect(player.page.get_by_role("dialog")).to_contain_text(f"Version {__version__}")
