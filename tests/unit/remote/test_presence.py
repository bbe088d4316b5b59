"""Test what the page says about whether the friend is here."""

from tests.games import X_WINS
from tests.portable.relay import without_presence
from tests.unit.remote.friends import LIVE, deliver, invite
from ttt.remote.presence import HERE_SECONDS


def friend_of(visitor):
    live = visitor.settle().page.live
    return live.friend, live.presence


def test_a_friend_who_hides_the_page_closes_it_or_plays_another_game_is_away(world):
    ann, bo = world.pair()
    assert friend_of(ann) == friend_of(bo) == ("here", "Here")
    bo.host.connection.show(False)
    left = world.relay.time
    world.play(ann, bo, "b2")  # A hidden page still sends its receipt.
    assert (friend_of(ann), ann.delivery) == (("away", f"Last seen at {left}"), "Delivered")
    assert ann.page.speech.text.strip() == "Bo is away."
    bo.host.connection.show(True)
    bo.settle()
    assert (friend_of(ann)[0], ann.page.speech.text.strip()) == ("here", "Bo is back.")
    bo.do("opponent", "human")
    assert (friend_of(ann)[0], friend_of(bo)) == ("away", ("", ""))
    bo.resume("Ann")
    assert friend_of(ann)[0] == "here"
    bo.close()
    assert friend_of(ann.reload())[0] == "away"


def test_a_friend_at_a_puzzle_is_away_and_is_told_of_a_move(world):
    ann, bo = world.pair()
    bo.open("#puzzle=c3b2b3")
    world.play(ann, bo, "b2")
    assert friend_of(ann)[0] == "away"
    assert (bo.press("News from Ann").board, friend_of(ann)[0]) == ("b2", "here")


def test_old_evidence_counts_as_away_and_nothing_is_sent_meanwhile(world):
    ann, _ = world.pair()
    said = len(world.relay.log)
    world.relay.time += HERE_SECONDS
    assert (friend_of(ann)[0], len(world.relay.log)) == ("away", said)


def test_an_older_message_that_comes_late_does_not_bring_the_friend_back(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2 a1")
    earlier = list(world.relay.log)
    bo.close()
    assert friend_of(ann)[0] == friend_of(deliver(ann, *earlier))[0] == "away"


def test_without_a_connection_nobody_is_said_to_be_here(world):
    ann, _ = world.pair()
    ann.device.is_online = False
    assert friend_of(ann)[0] == "away"


def test_nothing_is_said_of_a_friend_who_has_sent_no_presence(world):
    ann = world.visitor(LIVE)
    world.relay.forwards = False
    world.visitor(invite(ann)).press("Join")
    room, author, text, _ = world.relay.log[-1]
    deliver(ann, (room, author, without_presence(text)))
    assert "has joined" in ann.card
    assert friend_of(ann) == ("", "")


def test_both_stay_here_through_a_rematch(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    for player in (ann, bo):
        world.press(player, "Rematch")
        assert (friend_of(ann)[0], friend_of(bo)[0]) == ("here", "here")


def test_a_friend_who_accepts_a_rematch_is_not_said_to_leave(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    world.press(ann, "Rematch")
    # On a real relay, Bo's goodbye to the old game arrives before his greeting to the new one.
    bo.host.connection.show(False)
    bo.settle()
    assert friend_of(ann)[0] == "away"
    bo.host.connection.show(True)
    world.press(bo, "Rematch")
    assert friend_of(ann)[0] == "here"
    assert (ann.page.speech.serial, bo.page.speech.serial) == (0, 0)


def test_what_was_said_to_a_screen_reader_goes_when_the_position_changes(world):
    ann, bo = world.pair()
    assert ann.do("say_last").page.speech.text != ""
    world.play(ann, bo, "b2")
    assert ann.page.speech.text == ""
