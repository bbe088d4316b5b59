"""Test several tabs on one device."""

from tests.games import O_WINS, X_WINS
from tests.unit.page.visitor import BY_LINK, Visitor


def test_each_tab_keeps_its_own_game_through_a_reload():
    friends = [Visitor(BY_LINK).play(square).share("Send link") for square in ("a1", "c3")]
    first = Visitor(friends[0])
    second = first.new_tab(friends[1])
    first.play("b2"), second.play("b1")
    assert "moves=a1b2&" in first.share("Send link")
    assert (first.reload().board, second.reload().board) == ("a1b2", "c3b1")


def test_two_empty_boards_are_two_games_with_one_score():
    first = Visitor().do("rules", "misere")
    second = first.new_tab()
    first.play(X_WINS), second.play(O_WINS)
    assert (first.score, second.score, len(first.games())) == ((1, 1, 0), (1, 1, 0), 2)


def test_two_tabs_on_one_game_follow_each_other():
    first = Visitor().play("a1")
    second = first.new_tab().play("a2")
    assert first.board == "a1a2"
    assert "another tab" in first.notice
    first.play("b1 b2 c1").press("New game")
    assert (second.status, second.score, first.line) == ("X wins", (1, 0, 0), "")


def test_a_tap_on_an_outdated_board_is_dropped():
    first = Visitor().play("a1")
    second = first.new_tab()
    first.app.do("play", "a2")
    second.app.do("play", "c3")
    assert (second.board, first.settle().lines()) == ("a1a2", ["a1a2"])


def test_neither_overwrites_the_others_settings():
    first = Visitor()
    second = first.new_tab().press("Menu")
    first.press("Menu").app.do("toggle", "take_turns")
    second.do("names", "Ann\n")
    settings = first.reload().app.scene.library.settings
    assert settings.take_turns is True
    assert settings.name == "Ann"


def test_the_row_that_was_picked_opens_whatever_another_tab_has_done():
    first = Visitor().play("a1").press("New game").play("b2").press("New game")
    picked = first.games()[1].id
    first.do("games").new_tab("#moves=c3")
    assert first.do("resume", picked).board == "a1"


def test_the_computer_moves_when_the_tab_that_played_is_closed():
    first = Visitor("#opponent=expert&moves=a1b2")
    second = first.new_tab()
    first.host.holds_pauses = True
    first.app.do("play", "b1")
    assert first.settle(alone=True).status == "O to move Thinking…"
    first.close()
    second.app.follow_other_tabs()
    assert second.settle().board == "a1b2b1c1"


def test_a_game_that_another_tab_removes_stays_on_the_board_and_counts_once():
    first = Visitor().play(X_WINS)
    second = first.new_tab()
    second.do("remove", second.games()[0].id).do("reset_score")
    assert (first.status, first.jump(2).score) == ("X wins", (0, 0, 0))
    assert first.games() == []
