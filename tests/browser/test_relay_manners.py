"""Test live play through one relay that limits by address and refuses as strfry does."""

import time

import pytest
from playwright.sync_api import expect

from scripts.strict_relay import StrictRelay
from tests.browser.friends import (
    BACK_MS,
    LIVE,
    expect_delivery,
    expect_live,
    invite,
    play_in_turns,
    wait_for,
)
from tests.games import DRAWN
from ttt.site.build import build_site

LIMITED = "Too many messages have come from your network"


@pytest.fixture(scope="module")
def relay_and_site():
    relay = StrictRelay()
    yield relay, build_site(relays=[relay.url])
    relay.stop()


@pytest.fixture
def relay(relay_and_site, watch):
    relay_and_site[0].reset()
    watch.origins.append(relay_and_site[0].url)
    return relay_and_site[0]


@pytest.fixture
def friend(relay, relay_and_site, new_host, new_player):
    url = new_host(relay_and_site[1]).url
    return lambda **options: new_player(url, **options)


@pytest.fixture
def pair(friend):
    ann, bo = friend().open(LIVE), friend()
    bo.open(invite(ann)).press("Join")
    expect(bo.card).to_contain_text("You have joined the game")
    return ann, bo


def play_at_a_pace(players, seconds):
    """Play a draw, and return when each move was made and when it arrived."""
    times, (mover, waiter) = [], players
    for square in DRAWN.split():
        mover.page.wait_for_timeout(1000 * seconds)
        mover.play(square)
        made = time.monotonic()
        expect(waiter.cell(square)).not_to_have_attribute("data-mark", "", timeout=90_000)
        times.append((made, time.monotonic()))
        mover, waiter = waiter, mover
    return times


def test_under_a_limit_the_page_says_so_listens_on_and_sends_only_the_latest_state(pair, relay):
    ann, bo = pair
    play_in_turns(ann, bo, "a1")
    relay.per_minute = 0
    bo.play("a2")
    expect(bo.card).to_contain_text(LIMITED)
    bo.choose("Resign", "Resign")
    relay.per_minute = 8
    expect(ann.card).to_contain_text("resigned")
    expect_delivery(bo, "Sent")
    accepted = [reason for _, reason in relay.answers if not reason]
    assert (ann.marks(), len(accepted), relay.connections) == (("a1", "a2"), 5, 2)


@pytest.mark.slow
def test_a_move_every_10_s_is_never_held_up_by_8_events_a_minute(pair, relay):
    times = play_at_a_pace(pair, 10)
    assert [reason for _, reason in relay.answers] == [""] * (3 + len(times))
    assert max(arrived - made for made, arrived in times) < 2


@pytest.mark.slow
def test_a_move_every_3_s_ends_as_soon_as_the_limit_allows(pair, relay):
    times = play_at_a_pace(pair, 3)
    accepted = [moment for moment, reason in relay.answers if not reason]
    # A receipt goes too if its sender has had to wait for the move after it.
    assert len(accepted) <= 3 + len(times) + 1
    assert relay.connections == 2
    for count, moment in enumerate(accepted[8:]):
        made = max(made for made, _ in times if made < moment + 0.5)
        assert moment - max(accepted[count] + 60, made) < 3
    assert [player.score() for player in pair] == [(0, 1, 0)] * 2


@pytest.mark.slow
def test_a_receipt_goes_by_itself_if_no_move_follows(pair, relay):
    ann, bo = pair
    play_in_turns(ann, bo, "b2")
    expect_delivery(ann, "Sent")
    expect_delivery(ann, "Delivered")
    assert len(relay.answers) == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "reason", ["blocked: not in our web of trust", "pow: 28 bits", "invalid: bad tag <b>", "no"]
)
def test_a_refusal_is_not_blamed_on_the_clock_and_its_words_are_in_the_details(pair, relay, reason):
    ann, bo = pair
    relay.refusal = reason
    ann.play("b2")
    expect_live(ann, "offline")
    expect(ann.card).to_contain_text("No connection: the game’s messages are being refused")
    ann.press("More for this game")
    expect(ann.page.get_by_role("listitem")).to_have_text(
        f"{relay.url} It refuses this game. {reason}"
    )
    relay.refusal = ""
    expect(ann.page.get_by_role("listitem")).to_contain_text("It works.", timeout=BACK_MS)
    bo.expect_marks(1)


@pytest.mark.slow
def test_a_wrong_clock_is_named_where_the_site_cannot_tell_the_time(friend):
    ahead = "const { now } = Date; Date.now = () => now() + 86_400_000;"
    ann = friend(before=ahead + "Headers.prototype.get = () => null;").open(LIVE)
    invite(ann)
    expect_live(ann, "offline")
    expect(ann.card).to_contain_text("clock is wrong")


@pytest.mark.slow
def test_a_subscription_that_is_refused_with_only_a_notice_does_not_look_connected(friend, relay):
    relay.most_subscriptions = 0
    ann = friend().open(LIVE)
    invite(ann)
    expect_live(ann, "offline")
    assert relay.answers == []
    relay.most_subscriptions = 1
    expect_live(ann, "online")


@pytest.mark.slow
def test_many_games_share_a_few_subscriptions(friend, relay):
    relay.per_minute, relay.most_subscriptions = 1000, 4
    ann, bo = friend().open(LIVE + "&you=O"), friend()
    invitations = [invite(ann)]
    for _ in range(14):
        ann.paste(LIVE + "&you=O")
        invitations.append(invite(ann))
    bo.open()
    for invitation in invitations:
        bo.paste(invitation)
        bo.press("Join")
        expect(bo.card).to_contain_text("You have joined the game")
        bo.play("b2")
    ann.expect_marks(1)
    expect(ann.games()).to_contain_text(["Your turn"] * 15)


@pytest.mark.slow
def test_two_tabs_of_one_player_settle_on_here(pair, relay):
    ann, bo = pair
    relay.per_minute = 1000
    other = ann.new_tab()
    expect_live(other, "online")
    other.set_shown(False)
    play_in_turns(ann, bo, "b2 a1")
    wait_for(ann, lambda: time.monotonic() - relay.answers[-1][0] > 4)
    expect(bo.html).to_have_attribute("data-friend", "here")
    assert len(relay.answers) <= 10
