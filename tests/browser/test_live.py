"""Test live play between browser profiles, through real relays on loopback."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from scripts.relays import start_all
from tests.browser.friends import (
    BACK_MS,
    LIVE,
    address_of,
    expect_delivery,
    expect_friend,
    expect_live,
    invite,
    leave,
    play_in_turns,
    wait_for,
)
from tests.browser.hosts import RunningServer, on
from tests.browser.player import AFTER_FRAMES, AXE, LISTEN
from tests.games import X_WINS
from tests.interpreters import ROOT
from ttt.site.dev import checkout_lookup
from ttt.site.serve import SiteHandler

NO_RELAY = "WebSocket connection to"
DAY_MS = 86_400_000
SHIFT_CLOCK = "const { now } = Date; Date.now = () => now() + %d;"
IS_KEPT = "async () => (await caches.keys()).some(name => name.includes('live-'))"
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


@pytest.fixture
def friend(new_player, live_host):
    return partial(new_player, live_host.url)


@pytest.fixture
def pair(friend):
    def seat(**options):
        ann, bo = friend(**options).open(LIVE), friend(**options)
        bo.open(invite(ann)).press("Join")
        expect(bo.card).to_contain_text("You have joined the game")
        return ann, bo

    return seat


def test_a_whole_game_a_rematch_and_a_moved_seat(friend, live_host, relays, watch, python):
    def traces():
        return [path for path in live_host.requests if "/live-" in path] + watch.sockets

    ann, bo = friend(python).open(), friend(before=LISTEN)
    ann.press("far away", "Add your name")
    ann.page.get_by_label("Your name").fill("Annabel")
    ann.press("Save")
    expect(ann.card).to_contain_text("will see your internet address, but not the game")
    ann.wait_until_offline_ready()
    assert traces() == []
    invitation = invite(ann)
    expect_live(ann, "online")
    ann.press("QR code")
    wait_for(ann, lambda: ann.page.evaluate(IS_KEPT) and len(watch.sockets) == 2)
    before = traces()
    bo.open(invitation).wait_until_offline_ready()
    expect(bo.card).to_contain_text("Annabel invites you")
    assert (traces(), bo.html.get_attribute("data-live")) == (before, None)
    bo.press("Join")
    expect(ann.page.get_by_role("dialog")).to_be_hidden()

    play_in_turns(ann, bo, "a1")
    expect(bo.status).to_contain_text("X played a1")
    expect(bo.page).to_have_title("Your turn · Tic-tac-toe")
    expect(ann.page).to_have_title("Tic-tac-toe")
    assert bo.page.evaluate(AFTER_FRAMES)[0] == 1
    expect_friend(ann, "here")
    bo.set_shown(False)
    expect_friend(ann, "away")
    expect(ann.page.locator("#second")).to_contain_text(re.compile(r"Last seen \d"))
    expect_delivery(ann, "Delivered")
    bo.set_shown(True)
    expect_friend(ann, "here")
    ann.press("Undo")
    bo.press("Allow")
    ann.expect_marks(0)
    play_in_turns(ann, bo, X_WINS)
    assert (ann.score(), bo.score()) == ((1, 0, 0), (0, 0, 1))
    bo.press("Rematch")
    expect(ann.card).to_contain_text("asks for a rematch")
    ann.press("Rematch")
    play_in_turns(bo, ann, "b2")
    old, bo = bo, friend().open(address_of(bo))
    bo.press("Continue here")
    ann.press("Allow")
    expect(old.card).to_contain_text("moved to another browser")
    ann.choose("Resign", "Resign")
    expect(bo.card).to_contain_text("Annabel resigned")
    assert (ann.score(), bo.score(), len(watch.sockets)) == ((1, 0, 1), (1, 0, 1), 6)

    secret = re.search("invite=(.{32})", invitation)[1]
    for relay in relays:
        assert {kind for kind, _, _ in relay.events()} == {33396}
        assert {tag[0] for _, tags, _ in relay.events() for tag in json.loads(tags)} == {
            "d",
            "expiration",
        }
        assert not re.search(f"Annabel|classic|{secret}", str(relay.events()))


@pytest.mark.slow
def test_a_late_joiner_each_side_away_in_turn_and_a_second_guest(friend):
    ann = friend().open(LIVE + "&rules=ultimate")
    invitation = invite(ann)
    ann.play("e5")
    expect_delivery(ann, "Sent")
    ann_returns = leave(ann)
    bo = friend().open(invitation)
    bo.press("Join")
    bo.expect_marks(1)
    expect(bo.card).to_contain_text("No answer")
    bo.play("d4")
    expect_delivery(bo, "Sent")
    bo_returns = leave(bo)
    ann = ann_returns()
    ann.expect_marks(2)
    ann.play("a1")
    expect_delivery(ann, "Sent")
    leave(ann)
    bo_returns().expect_marks(3)
    cy = friend().open(invitation)
    cy.press("Join")
    expect(cy.card).to_contain_text("Somebody else joined this game first")


@pytest.mark.slow
def test_one_relay_lost_then_all_then_back_and_both_ask_for_a_rematch(pair, relays, watch):
    watch.allow(NO_RELAY)
    ann, bo = pair()
    relays[0].stop()
    play_in_turns(ann, bo, "a1 a2")
    expect_live(ann, "online")
    relays[1].stop()
    for player in (ann, bo):
        expect_live(player, "offline")
        expect(player.card).to_contain_text("No connection")
    for mover, waiter, square in ((ann, bo, "b1"), (bo, ann, "b2"), (ann, bo, "c1")):
        mover.play(square)
        expect(mover.button("Send link")).to_be_visible()
        waiter.paste(mover.share("Send link"))
        waiter.press("Accept")
        expect(waiter.cell(square)).not_to_have_attribute("data-mark", "")
    for player in (ann, bo):
        player.press("Rematch")
    bo.play("c3")
    start_all(relays[1:])
    ann.expect_marks(1, timeout=BACK_MS)
    play_in_turns(ann, bo, "b2")
    assert (ann.score(), bo.score()) == ((1, 0, 0), (0, 0, 1))
    expect(ann.games()).to_have_count(2)


@pytest.mark.slow
def test_a_relay_that_has_forgotten_the_game(pair, relays, watch):
    watch.allow(NO_RELAY)
    relays[1].stop()
    ann, bo = pair()
    bo_returns = leave(bo)
    ann.play("b2")
    expect_delivery(ann, "Sent")
    relays[0].forget()
    bo_returns().expect_marks(1)


@pytest.mark.slow
def test_a_relay_that_refuses(friend, relays, watch):
    watch.allow(NO_RELAY)
    relays[0].start(refuses=True)
    relays[1].stop()
    relays[0].wait()
    ann = friend().open(LIVE)
    invitation = invite(ann)
    ann.play("b2")
    expect_live(ann, "offline")
    expect(ann.card).to_contain_text("being refused")
    expect(ann.page.locator("#delivery")).to_be_empty()
    start_all(relays[1:])
    bo = friend().open(invitation)
    bo.press("Join")
    bo.expect_marks(1, timeout=BACK_MS)
    assert relays[0].events() == []


@pytest.mark.slow
@pytest.mark.parametrize("error", [DAY_MS, -800 * DAY_MS], ids=["ahead", "behind"])
def test_a_wrong_clock_gives_way_to_the_sites(friend, live_host, error):
    ann, bo = friend(before=SHIFT_CLOCK % error).open(LIVE), friend()
    ann.wait_until_offline_ready()
    live_host.requests.clear()
    invitation = invite(ann)
    assert "/games/ttt/release.json" in live_host.requests  # An offline copy has an old date.
    bo.open(invitation).press("Join")
    play_in_turns(ann, bo, "b2 a1")


@pytest.mark.slow
def test_a_closed_tab_is_told_and_a_crashed_one_grows_old(pair):
    ann, bo = pair()
    ann.page.clock.install()
    expect_friend(ann.reload(), "here")
    bo_returns = leave(bo)
    expect_friend(ann, "away")
    bo_returns()
    expect_friend(ann, "here")
    ann.page.clock.fast_forward("03:01")
    expect_friend(ann, "away")


@pytest.mark.slow
def test_the_address_bar_follows_the_board_through_reloads_and_sheets(pair, friend):
    ann, bo = pair()
    play_in_turns(ann, bo, "b2 a1")
    address = address_of(ann)
    assert "moves=b2a1&" in address
    ann.choose("Menu", "Puzzles")
    ann.press("Classic 0 of")
    expect(ann.status).to_contain_text("Puzzle 1 of")
    expect(ann.reload().status).to_contain_text("Puzzle 1 of")
    ann.press("Back to my game")
    assert address_of(ann) == address
    ann.choose("Opponent and side", "Two players")
    ann.press("Menu")
    expect(ann.page.get_by_role("dialog")).to_be_visible()
    ann.page.go_back()
    expect(ann.page.get_by_role("dialog")).to_be_hidden()
    assert (address_of(ann.reload()), ann.marks()) == ("#", ("", ""))
    ann.paste(address)
    ann.expect_marks(2)
    other = friend().open(address)
    expect(other.button("Continue here")).to_be_visible()
    other.play("c3")
    assert (other.marks(), other.html.get_attribute("data-live")) == (("b2", "a1"), None)


def test_a_move_goes_by_link_while_the_relays_are_down(pair, relays, watch):
    watch.allow(NO_RELAY)
    ann, bo = pair()
    play_in_turns(ann, bo, "b2")
    for relay in relays:
        relay.stop()
    bo.play("a1")
    bo.press("More for this game")
    ann.paste(bo.share("Send by link"))
    expect(ann.card).to_contain_text("Accept it only if they sent it.")
    assert ann.marks() == ("b2", "")
    ann.press("Accept")
    ann.expect_marks(2)


def test_a_private_link_and_a_declined_rematch(pair, friend):
    ann, bo = pair()
    play_in_turns(ann, bo, X_WINS)
    bo.press("Rematch")
    ann.press("Decline")
    expect(bo.card).to_contain_text("does not want a rematch")
    bo.choose("More for this game", "Move to another device")
    expect(bo.page.locator("dialog .code svg")).to_be_visible()
    link = bo.page.get_by_label("Private link").input_value()
    leave(bo)
    ann_returns = leave(ann)
    bo = friend().open("#" + link.partition("#")[2])
    assert "key=" not in bo.page.url
    bo.press("Continue here", "Rematch")
    bo.play("c3")
    expect_delivery(bo, "Sent")
    ann = ann_returns()
    ann.press("Rematch")
    ann.expect_marks(1)
    assert (ann.score(), bo.score()) == ((1, 0, 0), (0, 0, 1))


@pytest.mark.slow
def test_there_is_no_heartbeat_and_tries_grow_rarer(friend, relays, watch):
    watch.allow(NO_RELAY)
    relays[1].stop()
    ann, frames = friend(), []
    ann.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda text: frames.append(text))
    )
    ann.page.clock.install()
    invite(ann.open(LIVE))
    expect_live(ann, "online")
    for _ in range(120):
        ann.page.clock.run_for(1000)
        ann.page.wait_for_timeout(20)
    assert [json.loads(frame)[0] for frame in frames] == ["REQ", "EVENT"]
    assert 8 <= watch.sockets.count(relays[1].url + "/") <= 16


@pytest.mark.slow
def test_a_failed_download_is_tried_again_and_a_used_one_is_kept_offline(friend, live_host, watch):
    watch.allow_errors()
    live_host.quirks = [on("wire.js", lambda reply: reply.become(503))]
    ann = friend().open(LIVE)
    ann.press("Invite")
    expect(ann.notice).to_contain_text("did not arrive")
    live_host.quirks = []
    ann.page.wait_for_timeout(500)
    invite(ann)
    wait_for(ann, lambda: ann.page.evaluate(IS_KEPT))
    ann.wait_until_offline_ready()
    live_host.stop()
    expect_live(ann.reload(), "online")


@pytest.mark.slow
def test_the_unbuilt_checkout(new_player, own_server, relays):
    find = checkout_lookup(ROOT, [relay.url for relay in relays])
    url = own_server(RunningServer(partial(SiteHandler, find))).origin + "/"
    ann, bo = new_player(url).open(LIVE), new_player(url)
    bo.open(invite(ann)).press("Join")
    play_in_turns(ann, bo, "b2 a1")


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (1280, 800)])
def test_double_taps_the_layout_and_axe(friend, width, height):
    look = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
    ann, bo = [friend(before=AXE.read_text("utf-8"), has_touch=True, **look) for _ in "12"]
    before = ann.open(LIVE).page.locator("#board button").evaluate_all(BOXES)

    def check(player):
        found = player.page.evaluate("axe.run().then(result => result.violations)")
        assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
        assert player.page.locator("#board button").evaluate_all(BOXES) == before
        for part in player.page.locator("#card-buttons button, #code:visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)

    check(ann)
    ann.tap_twice(ann.button("Invite"))
    expect(ann.button("QR code")).to_be_visible()
    expect(ann.card).to_contain_text("Send the link")
    check(ann)
    check(bo.open("#" + ann.page.locator("#link-text").input_value().partition("#")[2]))
    bo.tap_twice(bo.button("Join"))
    play_in_turns(ann, bo, "b2")
    expect(ann.button("Undo")).to_be_enabled()  # Once Bo's answer to her first message is in.
    ann.tap_twice(ann.button("Undo"))
    expect(bo.button("Refuse")).to_be_visible()
    check(bo)
    bo.tap_twice(bo.button("Refuse"))
    expect(ann.card).to_contain_text("refused")
    expect(bo.page.get_by_role("dialog")).to_be_hidden()
    bo.tap_twice(bo.button("Resign"))
    expect(bo.page.get_by_role("dialog")).to_be_visible()
    check(ann)
    expect(ann.status).to_contain_text("O to move")
