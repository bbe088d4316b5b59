"""Test that a seat follows its player to another browser, and goes to nobody else."""

import pytest

from tests.games import DRAWN, X_WINS
from tests.portable.devices import ADDRESS
from tests.portable.relay import public_key
from tests.unit.page.visitor import Visitor, exchange
from tests.unit.remote.friends import LIVE, deliver, invite, record_of
from ttt.match.record import VIEWED, Record


@pytest.fixture
def series(world):
    """Ann has won the first game and drawn the second. In the third, it is Bo's turn."""
    ann = world.visitor(LIVE, "Ann")
    invitation = invite(ann)
    bo = world.press(world.visitor(invitation, "Bo"), "Join")
    for first, second, squares in ((ann, bo, X_WINS), (bo, ann, DRAWN)):
        world.play(first, second, squares)
        world.press(ann, "Rematch")
        world.press(bo, "Rematch")
    world.play(ann, bo, "b2")
    return ann, bo, invitation


def assert_goes_on(world, ann, bo):
    assert (ann.players, bo.players) == ([("Ann", "X"), ("Bo", "O")], [("Bo", "O"), ("Ann", "X")])
    assert (ann.score, bo.score) == ((1, 0, 1), (0, 1, 1))
    world.play(bo, ann, "a1 b1 a2 b3")
    assert (ann.score, bo.score) == ((2, 0, 1), (0, 2, 1))


@pytest.mark.parametrize("way", ["address", "invitation", "Join first"])
@pytest.mark.parametrize("relay_forgets", [False, True])
def test_a_guest_continues_in_another_browser_with_the_hosts_consent(
    world, series, way, relay_forgets
):
    ann, old, invitation = series
    new = world.visitor(old.page.live.address if way == "address" else invitation)
    assert new.host.connection is None
    assert new.play("a1").notice
    assert new.games()[0].text.count("1 move") == (way == "address")
    if relay_forgets:
        ann.close()
        old.close()
        world.relay.rooms.clear()
        ann = Visitor(device=ann.device)
    world.press(new, *["Join"] * (way == "Join first" and not relay_forgets), "Continue here")
    assert "Waiting for Ann" in new.card
    assert "continue as Bo" in ann.card
    assert (new.score, ann.states()[0]) == (
        (0, 0, 0),
        "Your friend asks to continue in another browser",
    )
    world.press(ann, "Allow")
    assert (new.board, new.card, new.lines()) == ("b2", "Your game goes on here.", ["b2"])
    old = Visitor(device=old.device)
    assert "moved to another browser" in old.card
    assert old.play("a1").line == "b2"
    assert_goes_on(world, ann, new)


def test_a_host_continues_from_her_address_or_from_the_invitation(world, series):
    old, bo, invitation = series
    new = world.press(world.visitor(old.page.live.address), "Continue here")
    assert "Allow" not in old.controls()
    world.press(bo, "Allow")
    third = world.press(world.visitor(invitation), "Continue here")
    assert "Allow" in new.controls()
    assert "Allow" not in bo.controls()
    world.press(third, "I sent the invitation")
    assert "Allow" not in new.controls()
    assert "Allow" in bo.controls()
    world.press(bo, "Allow")
    assert_goes_on(world, third, bo)


def test_both_move_in_turn_and_one_moves_back(world, series):
    ann, bo, invitation = series
    new_ann = world.press(world.visitor(ann.page.live.address), "Continue here")
    new_bo = world.press(world.visitor(invitation), "Continue here")
    world.press(ann, "Allow")
    world.press(new_bo, "Allow")
    world.press(bo, "Continue here")
    world.press(new_ann, "Allow")
    assert "moved to another browser" in new_bo.card
    assert len(bo.games()) == 3
    assert_goes_on(world, new_ann, bo)


def test_a_host_who_moves_before_anybody_has_joined_is_allowed_by_the_guest(world):
    old = world.visitor(LIVE, "Ann")
    invitation = invite(old)
    ann = world.press(world.visitor(old.page.live.address), "Continue here")
    old.close()
    bo = world.press(world.visitor(invitation, "Bo"), "Join", "Allow")
    world.play(ann, bo, "b2 a1")
    assert (ann.line, ann.players) == ("b2a1", [("Ann", "X"), ("Bo", "O")])


def test_continue_here_on_an_open_seat_asks_which_player_this_is(world):
    old = world.visitor(LIVE, "Ann")
    invitation = invite(old)
    ann, bo = [world.press(world.visitor(invitation, name), "Continue here") for name in ("", "Bo")]
    assert ann.card == "Nobody has joined this game yet."
    assert "Allow" not in old.controls()
    world.press(ann, "I sent the invitation")
    world.press(world.press(bo, "Join"), "Allow")
    world.play(ann, bo, "b2 a1")
    assert (ann.line, ann.players) == ("b2a1", [("Ann", "X"), ("Bo", "O")])


def test_a_request_for_a_rematch_ends_for_both_when_its_player_moves(world):
    ann, old = world.pair()
    world.play(ann, old, X_WINS)
    world.play(world.press(old, "Rematch"), ann, "b2")
    bo = world.press(world.visitor(old.page.live.address), "Continue here")
    world.press(ann, "Allow")
    assert "Decline" not in ann.controls() | bo.controls()
    world.press(ann, "Rematch")
    world.play(world.press(bo, "Rematch"), ann, "c3 a1")
    assert ann.line == bo.line == "c3a1"


def test_before_join_the_address_is_the_invitation(world):
    ann = world.visitor(LIVE, "Ann").play("b2")
    bo = world.press(world.visitor(world.visitor(invite(ann)).page.live.address, "Bo"), "Join")
    world.play(bo, ann, "a1")
    assert (ann.line, ann.do("opponent", "human").page.live.address) == ("b2a1", "")


def test_a_refusal_is_told_and_changes_nothing(world, series):
    ann, bo, _ = series
    other = world.press(world.visitor(bo.page.live.address), "Continue here")
    world.press(ann, "Refuse")
    assert (other.card, other.host.connection.rooms) == ("Ann has not allowed it.", {})
    assert "Allow" not in ann.reload().controls()
    assert_goes_on(world, ann, bo)
    world.press(other, "Continue here")
    assert "Allow" in ann.controls()


def test_a_claim_is_granted_only_by_somebody_who_has_had_a_seat(world, series):
    ann, bo, invitation = series
    ann.device.is_online = False
    new = world.press(world.visitor(invitation), "Continue here")
    seats = new.host.connection.rooms[record_of(new).id + " seats"]
    grant = world.last_from(ann)[2].replace(world.last_from(bo)[1], seats["own"])
    grant = grant.replace("&end", "&moved=1&end")
    assert "Waiting" in deliver(new, (seats["address"], public_key("a stranger"), grant)).card
    assert deliver(new, (seats["address"], world.last_from(ann)[1], grant)).board == "b2"


def test_the_address_lets_nobody_move_where_there_are_no_relays(world, series):
    plain = Visitor(series[1].page.live.address)
    assert (plain.board, plain.status) == ("b2", "O to move Not your game")


@pytest.mark.parametrize("who", ["host", "guest"])
def test_a_private_link_moves_the_seat_with_no_wait_for_the_friend(world, series, who):
    ann, bo, _ = series
    friend = bo if who == "host" else ann
    friend.close()
    new = world.moved_by_private_link(ann if who == "host" else bo)
    assert (new.board, new.card) == ("b2", "Your game goes on here.")
    friend = Visitor(device=friend.device)
    assert_goes_on(world, *((new, friend) if who == "host" else (friend, new)))


def test_a_private_link_does_nothing_until_continue_here_and_a_damaged_one_is_refused(
    world, series
):
    bo = series[1].press("More for this game", "Move to another device")
    link, key = bo.page.sheet.link.removeprefix(ADDRESS), record_of(bo).live["signer"]
    assert key not in bo.page.live.address + bo.do("close").share()
    new = world.visitor(link).reload()
    assert (new.host.connection, new.score, new.play("a1").line) == (None, (0, 0, 0), "b2")
    assert "damaged" in world.visitor(link.replace(key, key[1:])).notice


def test_a_moved_score_is_not_counted_again_by_a_file_and_the_friend_knows_the_new_browser(
    world, series
):
    ann, old, _ = series
    bo = world.moved_by_private_link(old)
    old.load(bo.download())
    bo.load(old.download())
    assert (bo.score, old.score) == ((0, 1, 1), (0, 1, 1))
    exchange(bo.do("opponent", "link"), ann, "c3")
    assert (ann.score, ann.players[1][0]) == ((1, 0, 1), "Bo")


def test_an_old_invitation_or_address_leads_to_the_running_game(world, series):
    ann, bo, invitation = series
    first = bo.games()[-1].id
    address = bo.do("resume", first).page.live.address
    for player in (ann, bo):
        for link in (invitation, address):
            assert player.do("resume", first).open(link).board == "b2"
        assert player.do("remove", first).open(invitation).board == "b2"
        player.do("restore")


@pytest.mark.parametrize("link", ["invitation", "address"])
@pytest.mark.parametrize("count", [1, 3])
def test_a_host_who_has_removed_her_games_gets_the_running_one_back(world, series, link, count):
    ann, bo, invitation = series
    address = ann.page.live.address
    for row in ann.games()[:count]:
        ann.do("remove", row.id)
    ann.open(invitation if link == "invitation" else address)
    world.press(ann, *["Continue here"] * ("Continue here" in ann.controls() and link == "address"))
    assert ann.board == "b2"
    assert "Allow" not in bo.controls()
    assert_goes_on(world, ann, bo)


def test_the_address_of_a_later_game_leaves_the_earlier_ones_as_they_are(world):
    ann, old = world.pair()
    world.play(ann, old, X_WINS)
    old.close()
    bo = world.press(world.visitor(old.page.live.address), "Continue here")
    world.press(ann, "Allow", "Rematch")
    world.play(world.press(bo, "Rematch"), ann, "b2")
    old = world.press(Visitor(bo.page.live.address, old.device), "Continue here")
    world.press(ann, "Allow")
    assert (old.lines(), old.score) == (["b2", X_WINS.replace(" ", "")], (0, 1, 0))


def test_a_browser_that_an_earlier_release_turned_away_counts_the_result_once(world):
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    new, key = world.visitor(), record_of(ann).key
    new.app.scene.library.put(Record(id=key, origin=VIEWED, live={"taken": True}))
    world.press(new.open(bo.page.live.address), "Continue here")
    world.press(ann, "Allow")
    assert new.score == (0, 1, 0)


def test_a_second_device_that_hears_the_friend_before_itself_catches_up(world):
    ann, phone = world.pair()
    laptop = world.moved_by_private_link(phone)
    laptop.device.is_online = False
    world.play(ann, phone, "b2 a1 c3")
    deliver(laptop, world.last_from(ann))
    deliver(laptop, next(one for one in world.relay.log if "moves=b2a1&" in one[2]))
    assert laptop.line == "b2a1c3"
    assert "differ" not in laptop.card


def test_two_devices_with_one_seat_do_not_repeat_each_other(world):
    _, phone = world.pair()
    laptop = world.moved_by_private_link(phone)
    assert world.last_from(laptop) == world.last_from(phone)


def test_a_host_whose_own_messages_are_lost_keeps_the_seat_for_her_friend(world):
    ann = world.visitor(LIVE, "Ann")
    invitation = invite(ann)
    bo = world.press(world.visitor(invitation, "Bo"), "Join")
    world.play(ann, bo, "b2 a1")
    room, author, _ = world.last_from(ann)
    del world.relay.rooms[room][author]
    ann.do("remove", record_of(ann).id).open(invitation)
    assert "joined this game first" in world.press(world.visitor(invitation), "Join").card
    world.play(ann.press("Use their copy"), bo, "c3")
    assert (bo.line, ann.players[1]) == ("b2a1c3", ("Bo", "O"))


def test_a_refused_claim_does_not_come_back_after_the_refuser_has_moved(world, series):
    ann, bo, _ = series
    world.press(world.visitor(ann.page.live.address), "Continue here")
    world.press(bo, "Refuse")
    new = world.press(world.visitor(bo.page.live.address), "Continue here")
    world.press(ann, "Allow")
    assert record_of(new).is_joined is True
    assert "Allow" not in new.controls()


def test_continue_here_can_be_cancelled_in_favour_of_join(world):
    ann = world.visitor(LIVE, "Ann")
    invitation = invite(ann)
    ann.close()
    bo = world.visitor(invitation, "Bo").press("Continue here", "I sent the invitation", "Cancel")
    assert bo.host.connection.rooms == {}
    assert "Ann invites you" in bo.card
    world.play(Visitor(device=ann.device), world.press(bo, "Join"), "b2")
    assert (bo.line, bo.players) == ("b2", [("Bo", "O"), ("Ann", "X")])


def test_what_a_browser_has_opened_before_does_not_hide_a_link(world, series):
    ann, bo, _ = series
    new = world.visitor(ann.page.live.address)
    world.play(bo, ann, "a1")
    assert new.open(ann.share()).board == "b2a1"
    world.press(new.open(bo.page.live.address), "Continue here")
    assert "Allow" in ann.controls()
    assert "Allow" not in bo.controls()
    other = world.visitor(bo.do("live_options").share("Send by link"))
    link = bo.do("live_options").press("Move to another device").page.sheet.link
    assert other.open(link.removeprefix(ADDRESS)).press("Continue here").players[0] == ("Bo", "O")


def test_a_win_that_never_left_the_old_browser_does_not_count_there(world):
    old, bo = world.pair()
    world.play(old, bo, "a1 a2 b1 b2")
    new = world.visitor(old.page.live.address)
    old.device.is_online = False
    old.play("c1")
    world.press(new, "Continue here")
    world.press(bo, "Allow")
    old.device.is_online = True
    assert (old.settle().line, old.score) == ("a1a2b1b2", (0, 0, 0))


def test_an_address_with_other_rules_or_a_grant_with_no_game_is_no_fault(world, series):
    ann, bo, _ = series
    world.play(bo, ann, "c3")
    new = world.visitor(bo.page.live.address.replace("classic", "ultimate").replace("b2c3", ""))
    seats = world.press(new, "Continue here").host.connection.rooms[record_of(new).id + " seats"]
    grant = f"#v=2&moves=&to={seats['own']}&moved=1&end=1"
    deliver(new, (seats["address"], world.last_from(ann)[1], grant))
    assert new.notice == ""
    assert "Waiting" in new.card


def test_an_address_that_somebody_has_made_up_takes_no_seat_away(world, series):
    ann, bo, _ = series
    address = bo.page.live.address.replace("&end", "&moved=9&end")
    bo.open(address.replace(world.last_from(ann)[1], public_key("a stranger")))
    assert_goes_on(world, ann, bo)
