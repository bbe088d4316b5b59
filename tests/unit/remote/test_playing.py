"""Test a live game through the view model, with a relay that works."""

import pytest

from tests.games import X_WINS
from tests.interpreters import run_portable
from tests.unit.page.visitor import Visitor
from tests.unit.remote.friends import LIVE, invite, record_of
from ttt.web.remote.follower import MOST_FOLLOWED

PRIVACY = "Relays run by others will see your internet address, but not the game."


def labels_on(visitor):
    return [look.text for look in visitor.page.board.looks.values() if look.text]


def test_no_relay_is_contacted_before_invite_or_join(world):
    ann = world.visitor().do("switch", "far").reload()
    assert PRIVACY in ann.card
    assert world.relay.connections == []
    bo = world.visitor(invite(ann)).reload()
    assert PRIVACY in bo.card
    assert "Join" in bo.controls()
    assert (bo.host.connection, bo.page.live.state) == (None, "")
    assert ann.do("opponent", "human").reload().host.connection is None
    assert ann.resume("live").page.live.state == "online"


@pytest.mark.parametrize(
    ("rules", "squares"),
    [
        ("classic", X_WINS),
        ("misere", "a1 a2 b1 b2 c3 c2"),
        ("infinite", "a1 b1 c1 b2 b3 a2 a3 c2"),
        ("ultimate", "e5 d4 a1 b1"),
        ("gomoku", "a1 a10 b1 b10 c1 c10 d1 d10 e1"),
        ("4x5-4", "a1 e4"),
    ],
)
def test_moves_arrive_in_every_rule_set(world, rules, squares):
    ann, bo = world.pair(f"&rules={rules}")
    world.play(ann, bo, squares)
    assert ann.line == bo.line == squares.replace(" ", "")
    assert ann.page.status.standing == bo.page.status.standing
    assert ann.score == (bo.score[1], bo.score[0], 0)


def test_a_move_is_heard_announced_and_in_the_title(world):
    ann, bo = world.pair()
    assert (ann.players, bo.players) == ([("Ann", "X"), ("Bo", "O")], [("Bo", "O"), ("Ann", "X")])
    assert (ann.card, ann.page.link, ann.page.live.code) == ("Bo has joined.", "", "")
    before = bo.page.moment.serial
    world.play(ann, bo, "b2")
    assert (bo.page.moment, bo.page.status.before) == (("x", before + 1), "X played b2.")
    assert (bo.page.title[:9], ann.page.title) == ("Your turn", ann.host.title())
    assert "friend's turn" in ann.play("a1").notice


def test_the_page_claims_only_what_it_has_been_shown(world):
    ann, bo = world.pair()
    bo.close()
    ann.device.is_online = False
    ann.play("b2")
    assert (ann.page.live.state, ann.delivery, ann.states()) == ("offline", "", ["Not sent yet"])
    assert "No connection" in ann.card
    assert "Send link" in ann.controls()
    ann.device.is_online = True
    assert (ann.settle().page.live.state, ann.delivery) == ("online", "Sent")
    assert ann.states() == ["Waiting for your friend"]
    assert "Send link" not in ann.controls()
    ann.close()
    assert Visitor(device=bo.device).board == "b2"
    assert Visitor(device=ann.device).delivery == "Delivered"


@pytest.mark.parametrize(
    ("refusal", "words", "state"),
    [
        ("limited", "Too many messages have come from your network", "online"),
        ("clock", "clock is wrong", "offline"),
        ("refused", "being refused", "offline"),
    ],
)
def test_a_refusal_is_told_by_its_true_cause(world, refusal, words, state):
    ann, _ = world.pair()
    ann.device.refusal = refusal
    assert words in ann.play("b2").card
    assert ann.page.live.state == state
    assert ("clock" in ann.card) == (refusal == "clock")
    assert "relay" not in ann.card.lower()
    assert "wss://relay.example.org" in ann.press("More for this game").sheet
    ann.device.refusal = ""
    assert ann.do("close").delivery == "Sent"
    assert words not in ann.card


def test_a_limit_is_named_for_a_rematch_and_a_claim_too(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    other = world.visitor(bo.page.live.address)
    for visitor, button in ((bo, "Rematch"), (other, "Continue here")):
        visitor.device.refusal = "limited"
        assert visitor.press(button).card.startswith("Too many messages")


def test_a_receipt_waits_for_the_next_move_and_nothing_else_waits(world):
    ann, bo = world.pair()
    ann.device.holds_receipts = bo.device.holds_receipts = True
    assert len(world.relay.log) == 3
    world.play(ann, bo, "a1 a2 b1 b2")
    assert (len(world.relay.log), bo.delivery) == (7, "Sent")
    world.press(bo, "Undo")
    world.press(ann, "Allow")
    world.press(bo, "Resign", "Resign")
    assert (ann.line, ann.score) == ("a1a2b1", (1, 0, 0))


def test_a_rematch_swaps_marks_and_keeps_the_score(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    world.press(bo, "Rematch")
    assert "Bo asks for a rematch" in ann.card
    assert "No answer from Ann" in bo.card
    world.play(bo, ann, "a1")
    world.press(ann, "Rematch")
    assert (ann.board, ann.players) == ("a1", [("Ann", "O"), ("Bo", "X")])
    world.play(ann, bo, "a2 b1 b2 c1")
    assert (ann.score, bo.score, len(ann.games())) == ((1, 1, 0), (1, 1, 0), 2)
    ann.resume("Ann won").press("New game")
    assert (ann.board, len(ann.games())) == ("", 3)


def test_live_games_and_those_by_link_share_a_friends_score(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    bo.open(ann.do("opponent", "link").play("b2").share("Send link"))
    assert bo.score == (0, 1, 0)


def test_a_take_back_needs_the_friend(world):
    ann, bo = world.pair()
    assert not ann.page.actions.undo
    world.play(ann, bo, "b2")
    world.press(ann, "Undo")
    assert (ann.board, bo.card) == ("b2", "Ann asks to take back b2.")
    assert ann.delivery == "Sent"
    world.press(bo, "Refuse")
    assert ann.board == "b2"
    assert "refused" in ann.card
    assert "Allow" not in bo.controls()
    assert "already" in ann.do("undo").notice
    world.play(bo, ann, "a1")
    world.press(ann, "Undo")
    assert "and with it your answer" in bo.card
    world.press(bo, "Allow")
    assert (ann.line, bo.line, ann.card) == ("", "", "Your move has been taken back.")
    world.play(ann, bo, "c3")
    world.press(ann, "Undo")
    world.play(bo, ann, "a1")
    assert ann.line == "c3a1"
    assert "Allow" not in bo.controls()
    assert "asked" not in ann.card


def test_resigning_asks_first_counts_once_and_can_be_reviewed_and_shown(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2 b1 a1")
    world.press(bo, "Resign", "Cancel")
    assert ann.status == "O to move Bo’s turn"
    world.press(bo, "Resign", "Resign")
    assert (ann.status, ann.card, ann.page.moment.text) == (
        "X wins You win!",
        "Bo resigned.",
        "won",
    )
    assert (bo.reload().status, bo.score, ann.score) == (
        "X wins Not this time",
        (0, 1, 0),
        (1, 0, 0),
    )
    assert (bo.play("c3").line, bo.notice) == ("b2b1a1", "The game is over.")
    third = Visitor(ann.share())
    assert (third.status, third.score) == ("X wins Not your game", (0, 0, 0))
    assert "Oops: O at b1" in bo.press("Review").card
    assert (bo.play("a1").page.bar.opponent, bo.score) == ("Review", (0, 1, 0))


def test_a_game_resigned_before_its_first_move_has_a_review(world):
    ann, _ = world.pair()
    assert "No mistakes" in ann.press("Resign", "Resign", "Review").card


def test_hints_and_analysis_wait_for_the_end(world):
    ann, bo = world.pair()
    ann.do("toggle", "analysis")
    world.play(ann, bo, "a1 a2")
    assert ann.page.actions.hint is False
    assert "wait for the end" in ann.do("hint").notice
    for count in (1, 2):
        assert labels_on(ann.jump(count)) == []
    assert ann.jump(0).play("c3").line == "a1a2"
    assert "waits for the end" in ann.do("study").notice
    assert ann.page.outlook is None
    assert ann.jump(2).do("set_up").page.board.marks == [[" "] * 3] * 3
    ann.press("Cancel")
    world.play(ann.jump(2), bo, "b1 b2 c1")
    assert labels_on(ann.jump(2)) != []
    assert ann.page.actions.hint


def test_a_new_name_reaches_the_friend_as_text(world):
    ann, bo = world.pair()
    ann.name("<b>Zoë & 😀", "Bob")
    world.settle()
    assert [name for name, _ in bo.players] == ["Bo", "<b>Zoë & 😀"]
    world.play(ann, bo, "b2 a1")
    assert ann.players[1] == ("Bob", "O")
    ann.name("", "Bob")
    assert bo.settle().players[1] == ("Friend", "X")


def test_several_games_run_at_once(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    cy = world.visitor(invite(ann.press("New game").do("you", "O")), "Cy").press("Join")
    world.play(cy, ann, "c3")
    world.play(bo, ann, "a1")
    assert (ann.board, ann.states()) == ("c3", ["Your turn", "Your turn"])
    assert "has news" in ann.page.speech.text
    assert ann.play("a1").page.title[:9] == "Your turn"
    assert PRIVACY in ann.press("New game").card
    assert (ann.press("News from Bo").board, ann.page.offer) == ("b2a1", None)


def test_the_list_says_when_no_relay_has_been_asked(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    assert ann.press("New game").reload().states() == ["Open it to look for a move"]


def test_the_list_says_nothing_that_is_not_known(world):
    ann, friends = world.visitor(LIVE + "&you=O"), []
    for _ in range(MOST_FOLLOWED + 3):
        friends.append(world.visitor(invite(ann.do("opponent", "live").do("you", "O"))))
        world.press(friends[-1], "Join")
    for friend in friends:
        friend.play("b2")
    unknown = ["Open it to look for a move"]
    assert ann.settle().states() == ["Your turn"] * MOST_FOLLOWED + unknown * 3
    world.play(ann, friends[-1], "a1")
    assert ann.states().count("Waiting for your friend") == 1
    ann.device.is_online = False
    assert "Waiting for your friend" not in ann.settle().states()


def test_the_list_says_whatever_waits_for_the_player(world):
    ann, bo = world.pair()
    world.play(ann, bo, "a1 a2")
    world.press(ann, "Undo")
    assert bo.states() == ["Your friend asks to take a move back"]
    world.press(bo, "Refuse")
    world.play(ann, bo, "b1 b2 c1")
    bo.do("opponent", "human")
    world.press(ann, "Rematch")
    assert bo.states() == bo.reload().states() == ["Your friend asks for a rematch"]


def test_a_new_name_reaches_live_games_that_are_not_on_the_board(world):
    ann, bo = world.pair()
    ann.do("opponent", "human").name("Annie", "").press("The same player")
    world.settle()
    assert bo.players[1] == ("Annie", "X")
    ann.reload().name("Anne", "").press("The same player")
    assert ann.games()[0].text.startswith("Anne vs Bo")
    ann.resume("Bo")
    assert bo.settle().players[1] == ("Anne", "X")


def test_a_second_device_does_not_call_the_friends_take_back_its_own(world):
    ann, bo = world.pair()
    laptop = world.moved_by_private_link(bo)
    world.play(ann, bo, "b2")
    world.press(ann, "Undo")
    world.press(bo, "Allow")
    assert (laptop.line, laptop.card) == ("", "The move has been taken back.")


def test_the_question_of_resigning_goes_when_the_friend_resigns_first(world):
    ann, bo = world.pair()
    ann.press("Resign")
    world.press(bo, "Resign", "Resign")
    assert (ann.page.sheet, ann.card) == (None, "Bo resigned.")


def test_remove_offers_to_resign(world):
    ann, bo = world.pair()
    game_id = record_of(ann).id
    ann.do("opponent", "human").reload().do("ask_remove", game_id)
    world.press(ann, "Resign", "Resign")
    assert bo.card == "Ann resigned."
    assert "Resign" not in ann.do("ask_remove", game_id).controls()


def test_a_rematch_is_offered_in_a_review_too(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    bo.press("Review")
    world.press(ann, "Rematch")
    assert "Ann asks for a rematch" in bo.card
    assert bo.press("Rematch").players[0] == ("Bo", "X")


def test_only_so_many_games_are_followed_and_a_removed_one_is_not(world):
    ann = world.visitor(LIVE)
    for _ in range(MOST_FOLLOWED + 3):
        ann.press("New game", "Invite")
    assert (
        len(ann.reload().host.connection.rooms) == 2 * MOST_FOLLOWED
    )  # Each has a room for its seats.
    oldest = ann.games()[-1].id
    assert oldest in ann.do("resume", oldest).host.connection.rooms
    assert oldest not in ann.do("remove", oldest).host.connection.rooms
    newest = ann.games()[0].id
    assert newest in ann.do("remove", newest).do("restore").host.connection.rooms


def test_two_tabs_follow_one_game(world):
    ann, bo = world.pair()
    other = ann.new_tab()
    world.play(ann, bo, "a1 a2")
    assert (other.page.moment.text, ann.page.moment.text) == ("o", "o")
    world.play(other, bo, "b1 b2 c1")
    assert (ann.score, other.score, ann.notice, other.notice) == ((1, 0, 0), (1, 0, 0), "", "")


def test_a_game_moves_to_another_device_by_file_and_an_old_copy_catches_up(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2 a1")
    file = ann.download()
    world.press(ann, "Undo")
    world.press(bo, "Allow")
    world.play(ann, bo, "a1 a2 b1")
    ann.close()
    world.play(bo, ann, "b2")
    laptop = world.visitor()
    laptop.load(file)
    world.play(laptop.resume("Bo"), bo, "c1")
    assert (bo.line, bo.score, laptop.score) == ("a1a2b1b2c1", (0, 1, 0), (1, 0, 0))
    assert "here already" in laptop.load(file)
    phone = Visitor(device=ann.device)
    phone.load(laptop.download())
    assert (phone.lines(), phone.score) == (["a1a2b1b2c1"], (1, 0, 0))


def test_a_download_that_fails_is_named_and_tried_again(world):
    ann = world.visitor(LIVE).reload(missing=["wire"]).press("Invite")
    assert ann.notice == "The wire is missing."
    assert PRIVACY in ann.card
    ann.host.missing = []
    assert "invite=" in invite(ann)
    ann.reload(missing=["wire"])
    assert ann.page.live.state == "offline"
    assert "invite=" in ann.share("Send link")


def test_a_site_without_relays_plays_the_same_game_by_link(world):
    plain = Visitor(LIVE)
    assert "no live play" in plain.card
    assert "Invite" not in plain.controls()
    assert "Live" not in plain.do("open", "players").controls()
    ann = world.visitor(LIVE + "&you=O")
    assert ann.accept(plain.open(invite(ann)).play("b2").share("Send link")).board == "b2"


def test_micropython_plays_as_cpython_does():
    said = run_portable("micropython", "live_tour.py")
    assert said == run_portable("cpython", "live_tour.py")
    assert "Zoë 😀 resigned." in said
    assert "Zoë 😀 1 here" in said
