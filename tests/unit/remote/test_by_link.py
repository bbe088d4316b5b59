"""Test games in which friends send each other links."""

import re

import pytest

from tests.games import DRAWN, X_WINS
from tests.unit.page.visitor import BY_LINK, Visitor, exchange

WON = X_WINS.replace(" ", "")


def as_released(link):
    """Return the link with only the keys that the first release knew."""
    return "#" + "&".join(re.findall(r"\b(?:rules|moves|opponent|you|game)=[^&]*", link))


def finished(squares=X_WINS):
    me, friend = Visitor(BY_LINK), Visitor()
    return me, friend, exchange(me, friend, squares)


def test_a_whole_game():
    me, friend, links = finished()
    assert (me.status, friend.status) == ("X wins You win!", "X wins Not this time")
    assert (me.score, friend.score) == ((1, 0, 0), (0, 1, 0))
    assert (me.states(), friend.states()) == (["You won"], ["Friend won"])
    assert [link for link in links if not re.fullmatch("#v=2&.*&end=1", link)] == []


def test_only_an_unsent_move_can_be_taken_back():
    me = Visitor("#opponent=link&moves=a1a2")
    assert not me.page.actions.undo
    assert me.play("b1 c1").notice.startswith("It is your friend's turn")
    assert (me.states(), me.press("Undo").states()) == (["Not sent yet"], ["Your turn"])
    assert "moves=a1a2c3&opponent=link&you=O&" in me.play("c3").share("Send link")
    assert me.page.actions.undo is False
    assert me.states() == ["Waiting for your friend"]


def test_looking_back_allows_no_move_and_sends_the_whole_game():
    me = Visitor("#opponent=link&moves=a1a2").play("b1").jump(0).play("c3")
    assert (me.notice[:15], me.lines()) == ("You cannot move", ["a1a2b1"])
    assert Visitor(me.share()).board == "a1a2b1"


@pytest.mark.parametrize("squares", ["", "b2"])
def test_there_is_nothing_to_send_before_the_move(squares):
    me = Visitor(BY_LINK).play(squares).do("undo" if squares else "close")
    assert me.card.startswith("Make your move, then send")
    assert not {"Send link", "Copy link"} & set(me.controls())


def test_an_invitation_to_move_first():
    host = Visitor().do("opponent", "link").do("you", "O")
    guest = Visitor(host.share("Send link"))
    assert (guest.states(), host.states()) == (["Your turn"], ["Waiting for your friend"])
    exchange(guest, host.press("New game"), "b2")
    assert (host.status, host.lines()) == ("O to move Your turn", ["b2"])


def test_a_cancelled_share_sends_nothing_and_leaves_a_link_to_copy():
    me = Visitor(BY_LINK).play("b2")
    me.host.share_outcome = "cancelled"
    link = me.share("Send link")
    assert me.states() == ["Not sent yet"]
    assert me.page.actions.undo is True
    assert (me.share("Copy link"), me.card[:12]) == (link, "Link copied.")
    assert [button.label for button in me.page.card.buttons] == ["Send link", "Copy link"]
    assert me.states() == ["Waiting for your friend"]


def test_a_move_changed_while_the_share_sheet_was_open_is_not_sent():
    me = Visitor(BY_LINK).play("a1")
    send = me.page.card.buttons[0]
    for intent in ((send.intent, send.value), ("undo", ""), ("play", "b2")):
        me.app.do(*intent)
    assert me.settle().states() == ["Not sent yet"]


def test_an_answer_to_a_link_copied_by_hand_replaces_the_move_changed_since():
    me = Visitor(BY_LINK).play("a1")
    me.host.share_outcome = "cancelled"
    friend = Visitor(me.share("Send link"))
    exchange(friend, me.press("Undo").play("b2"), "a2")
    assert me.lines() == ["a1a2"]


@pytest.mark.parametrize("form", [str, as_released])
def test_a_result_counts_once_however_often_and_late_its_links_are_opened(form):
    me, friend, links = finished()
    for player, score in ((me, (1, 0, 0)), (friend, (0, 1, 0))):
        for link in reversed(links * 2):
            player.press("Menu", "Puzzles").open(form(link))
            assert (player.board, player.score, player.lines()) == (WON, score, [WON])


def test_an_old_link_shows_the_latest_position_and_keeps_an_unsent_move():
    me, friend = Visitor(BY_LINK), Visitor()
    links = exchange(me, friend, "a1 a2 b1")
    friend.play("b2").jump(0).open(links[0])
    assert friend.board == "a1a2b1b2"
    assert "old one" in friend.card
    assert friend.press("Undo").open(links[2]).page.actions.redo


def test_ones_own_link_opens_ones_own_game():
    me = Visitor(BY_LINK).play("b2")
    link = me.share("Send link")
    me.press("New game").open(link)
    assert me.status == "O to move Your friend’s turn"
    assert "your own" in me.card
    assert me.states() == ["Waiting for your friend"]


def test_ones_own_winning_link_is_a_win():
    me, _, links = finished()
    assert (me.open(links[-1]).status, me.lines()) == ("X wins You win!", [WON])


def test_an_answer_finds_its_own_game_and_not_the_unsent_one():
    me = Visitor(BY_LINK).play("b2")
    friend = Visitor(me.share("Send link"))
    me.press("New game").play("b2")
    exchange(friend, me, "a1")
    assert (me.lines(), me.states()) == (["b2a1", "b2"], ["Your turn", "Not sent yet"])


def test_an_unsent_game_matches_no_link_without_a_key():
    me = Visitor(BY_LINK).play("b2").open("#opponent=link&moves=b2a1")
    assert me.lines() == ["b2a1", "b2"]


def test_choosing_by_link_again_begins_with_another_friend():
    me = Visitor(BY_LINK).play("b2")
    first = me.share("Send link")
    assert me.do("opponent", "link").line == ""
    assert me.play("b2").share("Send link") != first


@pytest.mark.parametrize("same_challenge", [False, True])
@pytest.mark.parametrize("names", [("Ann", "Bob"), ("", ""), ("Sam", "Sam")])
def test_two_friends_who_answer_alike_have_a_game_and_a_score_each(names, same_challenge):
    me, friends = Visitor(BY_LINK).play("a1"), [Visitor().name(name) for name in names]
    challenge = me.share("Send link")
    friends[0].open(challenge)
    me.open(challenge)
    friends[1].open(
        challenge if same_challenge else me.press("New game").play("a1").share("Send link")
    )
    answers = [friend.play("a2").share("Send link") for friend in friends]
    for answer in answers:
        me.open(answer)
    assert me.lines() == ["a1a2", "a1a2"]
    for friend, answer, rest, score in zip(
        friends, answers, ("b1 b2 c1", "b1 b2 c3 c2"), ((1, 0, 0), (0, 1, 0)), strict=True
    ):
        exchange(me.open(answer), friend, rest)
        assert (me.score, friend.score) == (score, (score[1], score[0], 0))
    assert [row.text.split()[2] for row in me.games()] == [name or "Friend" for name in names[::-1]]


def test_a_friends_score_goes_on_into_a_new_challenge_under_a_new_name():
    me, friend, _ = finished()
    exchange(friend.name("Bo").do("opponent", "link"), me, "b2 a1")
    assert (me.score, me.players[1], friend.score) == ((1, 0, 0), ("Bo", "X"), (0, 1, 0))


def test_a_link_for_another_friend_in_the_same_chat_is_only_shown():
    me, ann, bob = Visitor(BY_LINK).play("b2"), Visitor(), Visitor()
    challenge = me.share("Send link")
    bob.open(challenge).play("a1").share("Send link")
    for_ann = exchange(ann.open(challenge), me, "a1 c3")[-1]
    assert bob.open(for_ann).states() == ["Waiting for your friend", "Somebody else’s game"]


def test_a_friend_can_go_on_in_another_browser():
    me, friend = Visitor(BY_LINK), Visitor()
    elsewhere = Visitor(exchange(me, friend, "a1 a2 b1")[-1])
    exchange(elsewhere, me, "b2 c1")
    assert (me.lines(), me.score, elsewhere.score) == ([WON], (1, 0, 0), (0, 1, 0))


def test_a_friend_on_the_first_release_plays_to_the_end():
    me = Visitor(BY_LINK)
    for mine, theirs in (("a1", "a2"), ("b1", "b2"), ("c3", "c2")):
        link = as_released(me.play(mine).share("Send link"))
        me.open(link.replace("&opponent=link&you=O", f"{theirs}&opponent=link&you=X"))
    assert (me.lines(), me.score) == (["a1a2b1b2c3c2"], (0, 1, 0))


def test_an_answer_made_by_editing_the_link_goes_on_with_the_game():
    me = Visitor(BY_LINK).play("a1")
    me.open(me.share("Send link").replace("moves=a1", "moves=a1a2").replace("you=O", "you=X"))
    assert (me.status, me.lines()) == ("X to move Your turn", ["a1a2"])


def test_without_keys_a_link_continues_the_game_that_shares_most():
    me = Visitor()
    for moves in ("b2a1c3", "a1", "a1b1c1", "b2a1c3c1b1"):
        me.open(f"#opponent=link&you=O&moves={moves}")
    me.open("#opponent=link&you=O&rules=misere&moves=a1b1c1")
    assert me.lines() == ["a1b1c1", "b2a1c3c1b1", "a1b1c1"]


def test_without_keys_the_opening_of_a_finished_game_is_a_new_challenge():
    me = Visitor("#opponent=link&moves=a1a2b1b2").play("c1").open("#opponent=link&moves=a1a2")
    assert (me.board, me.score, len(me.games())) == ("a1a2", (1, 0, 0), 2)


def test_a_link_that_lost_its_key_continues_the_game_and_the_key_returns():
    me = Visitor(BY_LINK).play("a1")
    key = re.search("game=\\w+", me.share("Send link"))[0]
    assert key in me.open("#opponent=link&moves=a1a2").play("b1").share("Send link")


@pytest.mark.parametrize("button", ["Rematch", "New game"])
def test_a_rematch_is_one_game_at_both_ends(button):
    me, friend, _ = finished()
    me.press(button).press("New game")
    assert (me.status, friend.press(button).reload().status[-9:]) == (
        "X to move Your friend’s turn",
        "Your turn",
    )
    invitation = me.share("Send link")
    friend.play("a1").open(invitation)
    exchange(me.open(friend.share("Send link")), friend, "a2 b1 b2 c1")
    assert (me.score, friend.score) == ((1, 1, 0), (1, 1, 0))
    assert me.lines() == friend.lines() == [WON, WON]
    assert me.resume("You won").press("Rematch").status == "X to move Your turn"


@pytest.mark.parametrize("squares", [X_WINS, "a1 a2 b1 b2 c3 c2"])
def test_a_rematch_sends_the_ending_too(squares):
    *before, last = squares.split()
    first, second, _ = finished(" ".join(before))
    winner, loser = (second, first) if len(before) % 2 else (first, second)
    assert winner.play(last).press("New game").states() == ["Not sent yet"]
    assert "goes with it" in winner.card
    if winner.status.endswith("Your turn"):
        winner.play("b2")
    loser.open(winner.share("Send link"))
    assert (loser.score, loser.card[:23]) == ((0, 1, 0), "You lost the last game.")
    assert winner.states() == ["Waiting for your friend", "You won"]
    assert loser.states() == ["Your turn", "Friend won"]
    assert loser.press("See the ending").board == squares.replace(" ", "")


def test_a_rematch_does_not_send_a_game_whose_ending_was_taken_back():
    me, _, _ = finished("a1 a2 b1 b2")
    me.play("c1").press("Rematch").host.share_outcome = "cancelled"
    me.share("Send link")
    me.resume("Not sent yet").press("Undo").play("c3").resume("Waiting").share("Copy link")
    assert me.states() == ["Not sent yet", "Waiting for your friend"]


def test_a_rematch_sent_to_somebody_new_is_a_game_with_them():
    me, _, _ = finished()
    other = Visitor(me.press("Rematch").share("Send link"))
    exchange(other, me, "b2")
    assert (me.score, other.score, len(other.games())) == ((0, 0, 0), (0, 0, 0), 1)


def test_an_ending_stays_unsent_through_a_review_and_its_lines():
    me, friend, _ = finished("b2 b1 a1 c3 a3 a2")
    me.play("c1").press("Review").jump(2).play("c3")
    assert "Not sent yet" in me.card
    assert me.states() == ["Not sent yet"]
    assert friend.open(me.press("Back to the review").share("Send link")).score == (0, 1, 0)
    assert "Not sent yet" not in me.card


def test_undo_of_an_unsent_win_says_that_it_stands():
    me, _, _ = finished("a1 a2 b1 b2")
    me.play("c1").press("Undo")
    assert me.card[:17] == "The result stands"
    assert "Rematch" not in me.controls()


def test_an_ending_that_was_sent_while_undone_cannot_be_taken_back():
    me, _, _ = finished("a1 a2 b1 b2")
    me.play("c1").press("Undo").share()
    assert (me.play("c3").page.bar.opponent, me.score) == ("Practice", (1, 0, 0))


@pytest.mark.parametrize("form", [str, as_released])
def test_a_third_person_is_a_viewer(form):
    third = Visitor(form(finished()[2][-1]))
    assert (third.status, third.score) == ("X wins Not your game", (0, 0, 0))
    assert (third.states(), third.players[0]) == (["Somebody else’s game"], ("Player 1", ""))


@pytest.mark.parametrize(("squares", "said"), [(X_WINS, "X wins!"), (DRAWN, "The game is a draw.")])
def test_the_last_link_says_the_result(squares, said):
    me, friend, _ = finished(squares)
    assert (me.host.sent[-1][1], friend.host.sent[-1][1]) == (said, "Your move!")


def test_a_late_link_of_a_removed_game_cannot_count_again():
    me, friend, links = finished()
    for player in (me, friend):
        player.do("remove", player.games()[0].id).do("close")
        for link in links:
            player.open(link)
        assert not {"Your turn", "Waiting for your friend"} & set(player.states())
    for player in (me, friend):
        assert len([key for key in player.device.stored if ":point:" in key]) == 1


@pytest.mark.parametrize(
    "text",
    [
        "{url}",
        "  {url}  ",
        "Your move! {url}",
        "[12:01] Ann: Your move! {url} good luck",
        "<{url}>",
        "{fragment}",
    ],
)
@pytest.mark.parametrize("form", [str, as_released, lambda link: link[:-1] + "1&utm=x y"])
def test_a_link_can_be_pasted(text, form):
    fragment = form(Visitor(BY_LINK).play("b2").share("Send link"))
    text = text.format(url="https://example.org/?python=pyodide" + fragment, fragment=fragment[1:])
    me = Visitor().press("Menu").do("paste", text)
    assert (me.page.sheet, me.board, me.status) == (None, "b2", "O to move Your turn")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no game in"), ("https://example.org/", "no game in"), ("x#v=2&rules=cl", "cut short")],
)
def test_a_wrong_paste_is_answered_in_the_sheet(text, cause):
    me = Visitor().play("a1").press("Menu").do("paste", text)
    assert cause in me.page.sheet.problem
    assert me.board == "a1"
