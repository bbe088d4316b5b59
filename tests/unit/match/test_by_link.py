"""Two friends who send each other links."""

import pytest

from tests.games import X_WINS
from tests.unit.match.sittings import board, match_after, open_link, play, recent, send
from ttt import Move
from ttt.match.match import Match, NotYourTurnError
from ttt.match.save import read_save, write_save
from ttt.match.setup import make_setup

BY_LINK = make_setup(opponent="link")


def exchange(mover, waiter, squares, key="k"):
    """Play `squares` to and fro, and return every link that was sent."""
    links = []
    for square in squares.split():
        links.append(send(play(mover, square), key))
        mover, waiter = open_link(waiter, links[-1]), mover
    return links


def test_only_an_unsent_move_can_be_taken_back():
    match = open_link(Match(), "#opponent=link&moves=a1a2")
    assert not match.undo()
    play(match, "b1")
    with pytest.raises(NotYourTurnError, match=r"^It is your friend's turn. Send them the link"):
        match.play(Move(2, 2))
    assert match.undo()
    assert send(play(match, "c3")) == "#rules=classic&moves=a1a2c3&opponent=link&you=O&game=k"
    assert not match.undo()


def test_looking_back_allows_no_move_and_sends_the_whole_game():
    match = open_link(Match(), "#opponent=link&moves=a1a2")
    match.timeline.show(0)
    assert not match.is_players_turn
    assert "moves=a1a2&" in send(match)


def test_a_move_changed_while_the_share_sheet_was_open_is_not_sent():
    match = match_after("a1", opponent="link")
    link = match.link("k")
    match.undo()
    play(match, "b2").mark_sent(link)
    assert match.undo()


@pytest.mark.parametrize("key", ["k", ""], ids=["with a key", "without"])
def test_a_result_counts_once_however_often_its_link_is_opened(key):
    first, second = Match(BY_LINK), Match()
    last = exchange(first, second, X_WINS, key)[-1]
    for put_away in (lambda: None, second.new_game, lambda: open_link(second, "#moves=b2")):
        put_away()
        open_link(second, last)
        assert (board(second), second.score()) == ("a1a2b1b2c1", (0, 1, 0))
    assert (first.score(), recent(first), recent(second)) == ((1, 0, 0), [], ["b2"])


def test_an_old_link_shows_the_latest_position():
    first, second = Match(BY_LINK), Match()
    links = exchange(first, second, "a1 a2 b1")
    play(second, "b2").timeline.show(0)
    open_link(second, links[0])
    assert (board(second), second.undo(), second.undo()) == ("a1a2b1b2", True, False)


def test_games_that_begin_alike_run_side_by_side():
    me, friends = Match(), {"one": Match(), "two": Match()}
    for key, friend in friends.items():
        me.new_game(BY_LINK)
        exchange(me, friend, "a1", key)
    for friend in friends.values():
        exchange(friend, me, "a2 b1")
    assert recent(me) == ["a1a2b1"]
    for friend in friends.values():
        exchange(friend, me, "b2 c1")
    assert (me.score(), recent(me)) == ((2, 0, 0), ["a1a2b1b2c1"])


def test_without_keys_a_link_continues_the_game_that_shares_most():
    match = Match()
    for moves in ("b2a1c3", "a1", "a1b1c1"):
        open_link(match, f"#opponent=link&you=O&moves={moves}")
    open_link(match, "#opponent=link&you=O&moves=b2a1c3c1b1")
    assert recent(match) == ["a1b1c1"]
    open_link(match, "#opponent=link&you=O&rules=misere&moves=a1b1c1")
    assert recent(match) == ["b2a1c3c1b1", "a1b1c1"]


def test_without_keys_the_opening_of_a_finished_game_is_a_new_challenge():
    first, second = Match(BY_LINK), Match()
    opening = exchange(first, second, X_WINS, key="")[0]
    assert (board(open_link(second, opening)), second.score()) == ("a1", (0, 1, 0))


def test_a_link_that_lost_its_key_continues_the_game_and_the_key_returns():
    first, second = Match(BY_LINK), Match()
    exchange(first, second, "a1", "kept")
    open_link(first, "#opponent=link&moves=a1a2")
    assert (recent(first), send(first, "spare")[-9:]) == ([], "game=kept")


def test_an_invitation_to_move_first_is_remembered():
    host = Match(make_setup(opponent="link", you="O"))
    guest = open_link(Match(), send(host))
    host.new_game(make_setup())
    exchange(guest, host, "b2")
    assert (board(host), recent(host), host.can_undo) == ("b2", [], False)


def test_a_strangers_finished_game_does_not_score():
    assert open_link(Match(), f"#opponent=link&moves={X_WINS}").score() == (0, 0, 0)


def test_a_full_list_drops_finished_games_first_and_keeps_their_results():
    me = match_after("c3")
    me.new_game(BY_LINK)
    send(play(me, "b2"), "waiting")
    for number in range(30):
        me.new_game()
        exchange(me, Match(), X_WINS, f"g{number}")
    assert (len(recent(me)), recent(me)[-2:], me.score()) == (25, ["b2", "c3"], (30, 0, 0))
    me.reset_score()
    assert me.score() == (0, 0, 0)


def test_a_retry_is_played_at_this_screen():
    first = Match(BY_LINK)
    exchange(first, Match(), X_WINS)
    first.retry(3)
    assert (first.setup.opponent, board(play(first, "c1"))) == ("human", "a1a2b1c1")


def test_opening_ones_own_links_does_not_score_the_game_twice():
    me, friend = Match(BY_LINK), Match()
    open_link(me, exchange(me, friend, "a1")[0])
    assert (me.setup.you, me.timeline.counts) == ("O", False)
    open_link(me, exchange(friend, me, "a2 b1 b2 c1")[-1])
    assert (board(me), me.score(), friend.score()) == ("a1a2b1b2c1", (1, 0, 0), (0, 1, 0))


def test_a_message_run_on_to_the_link_leaves_its_key_alone():
    match = open_link(Match(), "#opponent=link&moves=a1&you=O&game=abc1234%20Your%20move!")
    assert match.timeline.key == "abc1234"


def test_the_computer_never_moves_for_the_friend():
    assert match_after("a1", opponent="link").request() is None


def test_the_same_link_again_keeps_a_move_that_was_taken_back():
    link = "#opponent=link&moves=a1a2&game=k"
    match = play(open_link(Match(), link), "b1")
    match.undo()
    assert open_link(match, link).redo()


def test_a_finished_game_is_still_known_after_a_save_and_a_reset():
    first, second = Match(BY_LINK), Match()
    last = exchange(first, second, X_WINS)[-1]
    second = read_save(write_save(open_link(second, "#moves=b2")))
    assert open_link(second, last).score() == (0, 1, 0)
    second = read_save(write_save(open_link(second, "#moves=b2")))
    second.reset_score()
    assert (second.archive.recent[0].result, second.archive.recent[0].key) == ("X", "k")
    assert open_link(second, last).score() == (0, 0, 0)


def test_a_full_list_drops_the_only_finished_game_however_new():
    me = Match(BY_LINK)
    for number in range(25):
        exchange(me, Match(), X_WINS if number == 23 else "b2", f"g{number}")
        me.new_game()
    play(me, "c3")
    assert (recent(me), me.score()) == (["b2"] * 24, (1, 0, 0))
