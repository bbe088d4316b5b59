"""Test that two random players agree although messages are lost, repeated and reordered."""

import json
import random
from collections import Counter
from contextlib import contextmanager

import pytest

from tests.marks import slow
from tests.portable.devices import SAVE
from tests.unit.remote.friends import World, deliver, record_of
from ttt.remote.presence import HERE_SECONDS
from ttt.rules.notation import read_moves, square_name
from ttt.rules.state import GameState

BUTTONS = {"Undo": 5, "Allow": 20, "Refuse": 6, "Rematch": 8, "Resign": 0.6}
BUTTONS |= {"Decline": 3, "Withdraw": 2, "Continue here": 20}
EVENTS = {"move": 10, "hear_latest": 14, "hear_any": 4, "by_link": 1, "reload": 0.3}
EVENTS |= {"hide_or_show": 2, "wait": 0.3, "claim_seat": 0.3, "use_private_link": 0.2}


def games_of(visitor):
    texts = [text for key, text in visitor.device.stored.items() if f"{SAVE}:game:" in key]
    games = map(json.loads, texts)
    return {game["id"]: game for game in games if not game["live"].get("is_called_off")}


class RandomSession:
    """Two players take random steps, and a ledger records what each has really done."""

    def __init__(self, seed):
        self.chance, self.world = random.Random(seed), World()
        rules = self.chance.choice(["classic", "misere"])
        self.players = list(self.world.pair("&rules=" + rules))
        self.world.relay.forwards = False
        self.played, self.done, self.games = set(), Counter(), {}
        self.last_shown = [0, 0]

    def step(self):
        seat = self.chance.randrange(2)
        visitor, record = self.players[seat], record_of(self.players[seat])
        choices = EVENTS | {one: BUTTONS[one] for one in BUTTONS if one in visitor.controls()}
        [step] = self.chance.choices(list(choices), list(choices.values()))
        self.done[record.id, record.you, "seat" if record.request == "seat" else "", step] += 1
        shown = [self.is_shown(one) for one in (0, 1)]
        if step in BUTTONS:
            visitor.press(*[step] * (2 if step == "Resign" else 1))
        else:
            getattr(self, step)(seat)
        for one, player in enumerate(self.players):
            if shown[one] or self.is_shown(one):
                self.last_shown[one] = self.world.relay.time
            assert "own code" not in player.notice
            assert "cannot be opened" not in player.notice
            assert "Use their copy" not in player.controls()
        if self.players[seat].settle().page.live.friend == "here":
            assert self.world.relay.time - self.last_shown[1 - seat] <= HERE_SECONDS

    def is_shown(self, seat):
        line = self.players[seat].host.connection
        return bool(line and line.is_shown)

    def move(self, seat):
        match = self.players[seat].app.scene.tab.match
        if match.is_players_turn:
            move = self.chance.choice(match.game.legal_moves())
            self.played.add((match.record.id, len(match.line), move))
            self.players[seat].play(square_name(move))

    def hear_latest(self, seat):
        if self.players[seat].host.connection:
            deliver(self.players[seat], *self.world.relay.log[-self.chance.randint(1, 4) :][:2])

    def hear_any(self, seat):
        if self.players[seat].host.connection:
            deliver(self.players[seat], *self.chance.choices(self.world.relay.log, k=2))

    def by_link(self, seat):
        if self.are_seated():
            friend = self.players[1 - seat].do("live_options")
            self.players[seat].accept(friend.share("Send by link"))

    def reload(self, seat):
        self.players[seat].reload()

    def hide_or_show(self, seat):
        if self.players[seat].host.connection:
            self.players[seat].host.connection.show(not self.is_shown(seat))
            self.players[seat].settle()

    def wait(self, _):
        self.world.relay.time += HERE_SECONDS

    def claim_seat(self, seat):
        with self.working_relay():
            if self.may_move(seat):
                self.change_device(seat, self.world.visitor(self.players[seat].page.live.address))

    def use_private_link(self, seat):
        with self.working_relay():
            if self.may_move(seat):
                self.change_device(seat, self.world.moved_by_private_link(self.players[seat]))

    def are_seated(self):
        return all(record_of(player).is_joined for player in self.players)

    def may_move(self, seat):
        """Say whether the player may change device.

        A move in a withdrawn rematch stays in the old browser, and so can lead to a fork.
        """
        games = self.players[seat].app.scene.library.records()
        return self.are_seated() and not any(one.is_called_off and one.moves for one in games)

    @contextmanager
    def working_relay(self):
        """Deliver everything first, since a browser that is left behind sends nothing more."""
        self.world.relay.forwards = True
        self.world.settle()
        yield
        self.world.relay.forwards = False

    def change_device(self, seat, visitor):
        self.games |= games_of(self.players[seat])
        self.players[seat].close()
        self.players[seat] = visitor

    def end(self):
        """Mend the relay, and let each player answer every request and open every game."""
        self.world.relay.forwards = True
        for visitor in self.players * 4:
            self.world.settle()
            if "Continue here" in visitor.reload().controls():
                visitor.press("Continue here")
            for game_id in games_of(visitor):
                if game_id in games_of(visitor):
                    request = record_of(visitor.do("resume", game_id)).request
                    visitor.press(*{"seat": ["Allow"], "rematch": ["Rematch"]}.get(request, []))
        self.world.settle()

    def result(self, game):
        """Return the result that the rules and the ledger give for `game`."""
        moves = read_moves(game["moves"])
        assert {(game["id"], *move) for move in enumerate(moves)} <= self.played
        allowed = [self.done[game["id"], mark, "", "Allow"] for mark in "XO"]
        assert max(allowed) <= game["live"].get("take_backs", 0) <= sum(allowed)
        resigned = "".join(mark for mark in "XO" if self.done[game["id"], mark, "", "Resign"])
        on_board = GameState.from_moves(game["moves"], game["rules"]).winner()
        return on_board or {"": "", "X": "O", "O": "X", "XO": "?"}[resigned]

    def check_presence(self, game_id):
        for visitor in self.players:
            visitor.do("resume", game_id).reload()
        self.world.settle()
        assert [one.page.live.friend for one in self.players] == ["here", "here"]
        self.hide_or_show(0)
        assert self.players[1].settle().page.live.friend == "away"


def check_session(seed):
    session = RandomSession(seed)
    for _ in range(150):
        session.step()
    session.end()
    ann, bo = [games_of(visitor) for visitor in session.players]
    for game_id in ann.keys() & bo.keys():
        assert ann[game_id]["moves"] == bo[game_id]["moves"]
    for game in [*ann.values(), *bo.values()]:
        assert session.result(game) == game["result"]
    # Ann is X in the first game, and her tag is in every game of hers.
    tag, tally = next(iter(ann.values()))["first"]["tag"], Counter()
    for game in (session.games | ann | bo).values():
        is_mine = (game["result"] == game["you"]) == (game["first"]["tag"] == tag)
        tally["?" if game["result"] == "?" else is_mine] += bool(game["result"])
    assert session.players[0].score == (tally[True], tally[False], tally["?"])
    assert session.players[1].score == (tally[False], tally[True], tally["?"])
    [last] = [one for one in ann.keys() & bo.keys() if not ann[one]["live"].get("rematch")]
    session.check_presence(last)
    return session


@pytest.mark.parametrize("seeds", [range(15), slow(range(15, 300))], ids=["few", "many"])
def test_both_ends_converge_and_each_result_counts_once(seeds):
    seen = Counter()
    for seed in seeds:
        print("Seed", seed)
        seen.update(" ".join(key[2:]).strip() for key in +check_session(seed).done)
    assert min(seen[step] for step in [*BUTTONS, *EVENTS, "seat Allow"]) >= 2


@pytest.mark.parametrize(
    ("squares", "anns", "bos", "line", "score"),
    [
        ("b2", "Resign Resign", "Resign Resign", "b2", (0, 0, 1)),
        ("b2", "Resign Resign", "a1", "b2a1", (0, 1, 0)),
        ("b2 a1 c1 a3 a2 c2 b1 b3", "c3", "Resign Resign", "b2a1c1a3a2c2b1b3c3", (0, 0, 1)),
        ("a1 a2 b1 b2 +Undo", "c1", "Allow", "a1a2", (0, 0, 0)),
        ("a1 a2 +Undo -Undo", "Allow", "Allow", "a1", (0, 0, 0)),
        ("a1 a2 b1 b2 c1", "Rematch", "Rematch", "", (1, 0, 0)),
    ],
)
def test_messages_that_cross(world, squares, anns, bos, line, score):
    ann, bo = world.pair()
    world.play(ann, bo, " ".join(word for word in squares.split() if word[0] not in "+-"))
    for word in squares.split():
        if word[0] in "+-":
            world.press(ann if word[0] == "+" else bo, word[1:])
    world.relay.forwards = False
    for visitor, actions in ((ann, anns), (bo, bos)):
        visitor.play(actions) if actions.islower() else visitor.press(*actions.split())
    world.relay.forwards = True
    world.settle()
    assert (ann.line, bo.line, record_of(ann).id) == (line, line, record_of(bo).id)
    assert (ann.score, bo.score) == (score, (score[1], score[0], score[2]))
