"""Test two players at one screen."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on
from tests.games import DRAWN, O_WINS, X_WINS
from tests.marks import slow
from ttt.rules.notation import read_moves


class Fingers:
    def __init__(self, player):
        self.play = lambda squares: player.play(squares, "tap")
        self.press = lambda name: player.button(name).tap()


class Keys:
    def __init__(self, player):
        self._player, self._keys = player, player.page.keyboard

    def play(self, squares):
        self._tab_to(self._player.page.locator('#board [tabindex="0"]'))
        for number, (row, col) in enumerate(read_moves(squares)):
            for key in ["PageUp", "Home"] + ["ArrowDown"] * row + ["ArrowRight"] * col:
                self._keys.press(key)
            self._keys.press("Space" if number % 2 else "Enter")

    def press(self, name):
        self._tab_to(self._player.button(name))
        self._keys.press("Enter")

    def _tab_to(self, target):
        for _ in range(20):
            if target.evaluate("target => target === document.activeElement"):
                return
            self._keys.press("Tab")
        raise AssertionError("Tab never got there")


@pytest.mark.parametrize(
    ("python", "way"),
    [
        ("micropython", Fingers),
        ("micropython", Keys),
        slow("pyodide", Fingers),
        slow("pyodide", Keys),
    ],
)
def test_whole_games(new_player, python, way):
    player = new_player(python=python, has_touch=True).open()
    hands = way(player)
    expect(player.status).to_contain_text("X to move")

    hands.play("b2 a1 b2")
    expect(player.notice).to_contain_text("b2 is already taken")
    expect(player.status).to_contain_text("X to move")
    hands.press("Undo")
    hands.press("Undo")
    expect(player.notice).to_be_empty()

    hands.play(X_WINS + " c2")
    expect(player.page.locator("#speech")).to_contain_text("The game is over")
    expect(player.notice).to_be_empty()
    expect(player.status).to_contain_text("X wins")
    assert player.marks() == ("a1 b1 c1", "a2 b2")
    assert (player.squares("[data-win]"), player.score()) == ("a1 b1 c1", (1, 0, 0))
    hands.press("Undo")
    assert (player.squares("[data-win]"), player.score()) == ("", (1, 0, 0))
    hands.press("Redo")
    expect(player.status).to_contain_text("X wins")

    for squares, result in [(O_WINS, "O wins"), (DRAWN, "Draw")]:
        hands.press("New game")
        hands.play(squares)
        expect(player.status).to_contain_text(result)
    assert player.score() == (1, 1, 1)


def test_a_ninth_move_that_makes_two_lines(player):
    player.play("a1 b1 c1 c2 c3 b3 a3 a2 b2")
    expect(player.status).to_contain_text("X wins")
    assert player.squares("[data-win]") == "a1 c1 b2 a3 c3"
    expect(player.page.locator("#lines .strike")).to_have_count(2)
    assert player.squares("[data-last]") == "b2"


def test_the_move_list_jumps_without_changing_the_score(player):
    player.toggle("Menu", "Settings", "list of moves")
    player.play(X_WINS)
    player.press("2. O a2")
    assert (player.marks(), player.score()) == (("a1", "a2"), (1, 0, 0))
    player.page.keyboard.press("ArrowRight")
    expect(player.button("3. X b1")).to_be_focused()
    player.play("c3")
    moves = player.page.locator("#moves button")
    expect(moves).to_have_text(["Start", "1. X a1", "2. O a2", "3. X b1", "4. O c3"])
    expect(player.status).to_contain_text("Practice")
    assert player.score() == (1, 0, 0)


def test_a_double_tap_moves_once(player):
    player.cell("b2").dblclick(delay=20)
    assert player.marks() == ("b2", "")


def open_with_python_held_back(player, host, fragment=""):
    arrives = threading.Event()
    host.quirks.append(on(".wasm", lambda reply: reply.hold(arrives)))
    player.page.goto(player.url + fragment, wait_until="commit")
    expect(player.page.locator("#loading")).to_be_visible()
    return arrives


def test_the_first_tap_while_loading_is_shown_and_then_played(new_player, host, python):
    player = new_player(python=python)
    arrives = open_with_python_held_back(player, host)
    player.play("b2 a1")
    assert (player.squares("[data-pending]"), player.marks()) == ("b2", ("", ""))
    arrives.set()
    player.wait_until_ready()
    assert (player.squares("[data-pending]"), player.marks()) == ("", ("b2", ""))


def test_a_tap_before_any_script_is_played_too(new_player, host):
    player, arrives = new_player(), threading.Event()
    host.quirks.append(on("boot.js", lambda reply: reply.hold(arrives)))
    player.page.goto(player.url, wait_until="commit")
    player.play("c1")
    arrives.set()
    assert player.wait_until_ready().marks() == ("c1", "")


@pytest.mark.parametrize(("link", "marks"), [("#moves=a1", "a1"), ("#rules=gomoku", "")])
def test_a_tap_while_loading_never_lands_on_another_game(new_player, host, link, marks):
    player = new_player()
    arrives = open_with_python_held_back(player, host, link)
    expect(player.status).to_be_hidden()
    player.play("b2")
    arrives.set()
    assert player.wait_until_ready().marks() == (marks, "")


def test_a_two_player_game_loads_nothing_else(new_player, host):
    player = new_player(service_workers="block").open()
    with player.page.expect_response("**/offers.json"):  # A result is worth lasting storage.
        player.play(X_WINS)
    assert not [path for path in host.requests if "engine" in path or "pyodide" in path]
    assert not [path for path in host.requests if "coach" in path or "sheets" in path]
    assert not [path for path in host.requests if "match" in path or "migration" in path]
