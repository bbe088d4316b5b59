"""Two players do as they like, while messages are lost, repeated and out of order."""

import json
import random
from collections import Counter

import pytest

from tests.marks import slow
from tests.portable.devices import SAVE
from tests.unit.live.friends import World, deliver, record_of
from ttt.rules.notation import read_moves, square_name
from ttt.rules.state import GameState

DEEDS = {"Undo": 5, "Allow": 20, "Refuse": 10, "Rematch": 8, "Resign": 0.6}


def stored(visitor, kind):
    prefix, items = f"{SAVE}:{kind}:", visitor.device.stored.items()
    return {key[len(prefix) :]: json.loads(text) for key, text in items if key.startswith(prefix)}


class Evening:
    """Keeps its own ledger of what each player has really done."""

    def __init__(self, seed):
        self.chance, self.world = random.Random(seed), World()
        self.players = self.world.pair("&rules=" + self.chance.choice(["classic", "misere"]))
        self.world.relay.forwards = False
        self.played, self.done = set(), Counter()

    def step(self):
        visitor, friend = self.chance.sample(self.players, 2)
        offered = [deed for deed in DEEDS if deed in visitor.controls()]
        steps = [self.move, self.hear_latest, self.hear_any, self.by_link, self.reload, *offered]
        [step] = self.chance.choices(steps, [10, 14, 4, 1, 0.3, *map(DEEDS.get, offered)])
        if step in offered:
            self.done[record_of(visitor).id, record_of(visitor).you, step] += 1
            visitor.press(*[step] * (2 if step == "Resign" else 1))
        else:
            step(visitor, friend)
        assert "own code" not in visitor.notice
        assert "cannot be opened" not in visitor.notice
        assert "Use their copy" not in visitor.controls()

    def move(self, visitor, _):
        match = visitor.app.scene.tab.match
        if match.is_players_turn:
            move = self.chance.choice(match.game.legal_moves())
            self.played.add((match.record.id, len(match.line), move))
            visitor.play(square_name(move))

    def hear_latest(self, visitor, _):
        deliver(visitor, *self.world.relay.log[-self.chance.randint(1, 4) :][:2])

    def hear_any(self, visitor, _):
        deliver(visitor, *self.chance.choices(self.world.relay.log, k=2))

    def by_link(self, visitor, friend):
        visitor.open(friend.share())

    def reload(self, visitor, _):
        visitor.reload()

    def end(self):
        """The relay works again, and each player looks at each game."""
        self.world.relay.forwards = True
        for visitor in self.players * 2:
            for game_id in stored(visitor.reload(), "game"):
                visitor.do("resume", game_id)
            self.world.settle()

    def result(self, game):
        """By the rules alone."""
        moves = read_moves(game["moves"])
        assert {(game["id"], *move) for move in enumerate(moves)} <= self.played
        allowed = [self.done[game["id"], mark, "Allow"] for mark in "XO"]
        assert max(allowed) <= game["live"]["take_backs"] <= sum(allowed)
        resigned = "".join(mark for mark in "XO" if self.done[game["id"], mark, "Resign"])
        on_board = GameState.from_moves(game["moves"], game["rules"]).winner()
        return on_board or {"": "", "X": "O", "O": "X", "XO": "?"}[resigned]


@pytest.mark.parametrize("seeds", [range(15), slow(range(15, 300))], ids=["few", "many"])
def test_both_ends_converge_and_each_result_counts_once(seeds):
    seen = Counter()
    for seed in seeds:
        evening = Evening(seed)
        for _ in range(150):
            evening.step()
        evening.end()
        ann, bo = [stored(visitor, "game") for visitor in evening.players]
        for game_id in ann.keys() | bo.keys():
            lines = [games[game_id]["moves"] for games in (ann, bo) if game_id in games]
            # A rematch that only one has asked for has at most that player's first move.
            assert lines[0] == lines[1] if lines[1:] else len(lines[0]) <= 2, seed
        for visitor, games in zip(evening.players, (ann, bo)):
            results = [(evening.result(game), game["you"]) for game in games.values()]
            assert [result for result, _ in results] == [game["result"] for game in games.values()]
            tally = Counter({"?": 2, you: 0}.get(result, 1) for result, you in results if result)
            assert visitor.score == (tally[0], tally[1], tally[2]), seed
        won, lost, drawn = evening.players[0].score
        assert evening.players[1].score == (lost, won, drawn), seed
        seen.update(deed for _, _, deed in +evening.done)
    assert min(seen[deed] for deed in DEEDS) >= 3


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
    for visitor, deeds in ((ann, anns), (bo, bos)):
        visitor.play(deeds) if deeds.islower() else visitor.press(*deeds.split())
    world.relay.forwards = True
    world.settle()
    assert (ann.line, bo.line, record_of(ann).id) == (line, line, record_of(bo).id)
    assert (ann.score, bo.score) == (score, (score[1], score[0], score[2]))
