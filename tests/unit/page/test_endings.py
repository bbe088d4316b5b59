"""Test the seats, the ending of a game, and what the page offers next."""

import pytest

from tests.games import DRAWN, X_WINS
from tests.unit.page.visitor import BY_LINK, Visitor, exchange, text_of

ALMOST_DRAWN = "a1b2b1c1a3a2c2b3"


def moods(me):
    return [side.mood for side in me.page.score[:2]]


def win(me, level="easy", rules="classic"):
    return me.open(f"#rules={rules}&opponent={level}&moves=a1a2b1b2").play("c1")


def draw(me, level="expert"):
    return me.open(f"#opponent={level}&moves={ALMOST_DRAWN}").play("c3")


def lose(me, level="medium"):
    return me.open(f"#opponent={level}&moves=a1b2b1c1").play("a2")


def offered(me):
    return me.page.offer and me.page.offer.button.label


def test_the_seats_follow_the_turn():
    me = Visitor("#opponent=hard")
    assert (me.players, moods(me)) == ([("You", "X"), ("Hard", "O")], ["turn", ""])
    me.app.do("play", "b2")
    assert (moods(me), me.page.score.second.level) == (["", "turn"], "hard")
    assert moods(me.settle()) == ["turn", ""]


@pytest.mark.parametrize(
    ("end", "outcome", "seats"),
    [
        (win, "won", ["won", "lost"]),
        (lose, "lost", ["lost", "won"]),
        (draw, "drawn", ["drawn", "drawn"]),
        (lambda me: me.play("b2 a1 c3 b1 a3 c1"), "won", ["lost", "won"]),
    ],
)
def test_each_ending_has_its_moment_once_and_then_rematch_and_review(end, outcome, seats):
    me = end(Visitor())
    assert (me.page.outcome, me.page.moment.text, moods(me)) == (outcome, outcome, seats)
    assert [(one.label, one.is_main) for one in me.page.card.buttons] == [
        ("Rematch", True),
        ("Review", False),
    ]
    assert (me.press("Undo", "Redo").page.moment.text, me.reload().page.moment.text) == ("", "")
    score = me.score
    assert (me.page.outcome, me.press("Rematch").board, me.score) == (outcome, "", score)


def test_the_ending_that_a_link_brings_has_its_moment_and_an_old_link_none():
    me, friend = Visitor(BY_LINK), Visitor()
    links = exchange(me, friend, X_WINS)
    assert (friend.page.moment.text, friend.open(links[-1]).page.moment.text) == ("lost", "")


def test_three_wins_in_a_row_offer_the_next_level():
    me = Visitor()
    assert [offered(win(me)) for _ in range(3)] == ["See your stars", None, "Play Medium"]
    assert (me.card, me.press("Play Medium").page.bar.opponent) == ("3 wins in a row!", "Medium")
    games = (win, win, lose, win, win, win)
    assert [offered(end(me, "medium")) for end in games][1:] == [None] * 4 + ["Play Hard"]


def test_three_draws_against_the_best_offer_a_new_game_at_its_first_level():
    me = Visitor()
    assert [offered(draw(me, "hard")) for _ in range(3)] == [None] * 3
    assert [offered(draw(me)) for _ in range(3)] == ["See your stars", None, "Try Infinite"]
    assert me.press("Try Infinite").page.bar == ("Easy", "Infinite")


def test_two_who_keep_drawing_are_offered_infinite():
    me = Visitor()
    assert [offered(me.press("New game").play(DRAWN)) for _ in range(3)][1:] == [
        None,
        "Try Infinite",
    ]
    assert me.press("Try Infinite").page.bar == ("Two players", "Infinite")


def test_an_offer_that_cannot_be_fetched_is_no_fault():
    me = win(Visitor().reload(missing=["ttt.web.offers"]))
    assert (offered(me), me.notice) == (None, "")


def test_the_map_shows_what_is_beaten_and_starts_any_match():
    me = draw(draw(win(win(Visitor()), "hard", "infinite"), "medium"))
    me.open("#opponent=hard&moves=a1a2b1b2c1").jump(4).play("c1")
    assert "3 of 24" in text_of(me.reload().press("Menu").sheet)
    starred = [one.split('"')[0] for one in me.press("Your stars").sheet.split("Star earned. ")[1:]]
    assert starred == [
        "Play Easy at Classic",
        "Play Expert at Classic",
        "Play Hard at Infinite",
    ]
    assert me.do("rules", "gomoku medium").page.bar == ("Medium", "Gomoku")


def test_3x3_shows_its_notation_only_when_it_is_wanted():
    me = Visitor().play(X_WINS)
    assert not me.press("Undo", "Redo").page.shows_notation
    assert me.press("Review").page.shows_notation
    assert not me.press("Close review", "New game").page.shows_notation
    assert me.play("b2 a1").jump(1).jump(2).page.shows_notation
    assert me.press("New game").do("toggle", "notation").reload().page.shows_notation
    assert Visitor("#rules=4x4-4").page.shows_notation


def test_a_friend_far_away_is_one_tap_and_a_second_opens_the_choices():
    me = Visitor().do("switch", "far")
    assert (me.page.door.seat, me.do("switch", "far").page.sheet.title) == ("far", "Who plays?")
    assert "Send link" in me.do("close").play("b2").controls()


def test_a_screen_reader_is_told_what_happened():
    me = Visitor().do("rules", "gomoku")
    assert me.page.status.before == "New game: Gomoku, Two players."
    assert me.play("h8").press("Undo", "Redo").page.status.before == "Redone. X played h8."
    assert me.do("opponent", "easy").page.status.before == "New game: Gomoku, Easy. You are X."
    assert me.do("opponent", "link").do("you", "O").page.status.before.endswith("You are O.")


def test_rematch_stays_first_whatever_buttons_come():
    me = Visitor().play(X_WINS).press("Share")
    assert [one.label for one in me.page.card.buttons] == [
        "Rematch",
        "Review",
        "Copy link",
        "Embed",
    ]


def test_the_line_that_loses_misere_is_not_celebrated():
    me = Visitor("#rules=misere").play(X_WINS)
    assert me.page.outcome == "won"
    assert me.page.board.line_wins is False
    assert moods(me) == ["lost", "won"]
