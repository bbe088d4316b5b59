"""The referee's parts, with no process."""

import json

import pytest

from tests.unit.classroom.commands import finish
from ttt import GameState, Move
from ttt.classroom import league
from ttt.classroom.answer_key import solve_classic
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.mistakes import simplest, wrong_move, wrong_result
from ttt.classroom.players import Bot, RememberedBot
from ttt.classroom.student import Student


class Forger:
    """A runner that loads as it should, and then says `replies` to every call."""

    def __init__(self, *replies):
        self.replies, self.calls = replies, 0

    async def connect(self, hear):
        self._hear = hear
        hear('{"answer": "ready"}')
        return self

    def send(self, request):
        is_call = "call" in json.loads(request)
        self.calls += is_call
        for reply in self.replies if is_call else ['{"answer": ["choose"]}']:
            self._hear(reply)

    async def close(self):
        pass


def move_of(forger, show=print):
    bot = Bot(Student(StudentFile("bot", ""), forger.connect, show), lambda _: 5)
    return finish(bot.move(GameState.from_moves("b2"), 0))


@pytest.mark.parametrize(
    "reply",
    ["", "[" * 9999, "7", '{"answer": "b2"}', '{"answer": {}}', '{"fault": [1]}', '{"printed": 1}'],
    ids=lambda reply: reply[:20],
)
def test_a_forged_reply_is_only_a_fault(reply):
    with pytest.raises(FaultError):
        move_of(Forger(reply))


def test_prints_are_cut_once_with_a_note():
    shown, printed = [], json.dumps({"printed": "x" * 4000})
    assert move_of(Forger(*[printed] * 5, '{"answer": "a1"}'), shown.append) == (0, 0)
    assert "".join(shown) == "x" * 10_000 + "\n[Only the first 10,000 characters are shown.]\n"


def test_a_remembered_bot_is_not_waited_for_twice():
    async def ask_twice(bot):
        for _ in range(2):
            with pytest.raises(FaultError, match=r"more than 0\.3 s"):
                await bot.move(GameState(), 0)

    silent = Forger()
    finish(ask_twice(RememberedBot(Student(StudentFile("", ""), silent.connect), lambda _: 0.3)))
    assert silent.calls == 1


def test_few_of_a_class_are_awake_at_once_and_each_pair_meets_with_both_marks():
    awake, sizes = set(), []

    class Sleeper:
        def __init__(self, name):
            self.name = name

        async def move(self, game, seed):
            awake.add(self.name)
            sizes.append(len(awake))
            return game.legal_moves()[0]

        async def rest(self):
            awake.discard(self.name)

    async def pairs():
        games = league.play_league(list(map(Sleeper, range(30))), "classic", 2, 0)
        return [(one.names["X"], one.names["O"]) async for one in games]

    assert sorted(finish(pairs())) == [(x, o) for x in range(30) for o in range(30) if x != o]
    assert (max(sizes), awake) == (league.AWAKE_AT_ONCE, set())


def test_the_boards_shown_are_the_simplest_of_each_kind():
    key = solve_classic()
    never = simplest([one for solved in key if (one := wrong_result(solved, " "))])
    assert {len(one.game.moves) for one in never} == {5}
    assert len({one.kind for one in never}) == 3
    moves = [wrong_move(solved, next(iter(solved.following))) for solved in key if solved.following]
    first = simplest([one for one in moves if one])[0]
    assert (len(first.game.moves), first.expected.endswith("wins at once.")) == (4, True)
    (solved,) = [one for one in key if one.game.key() == GameState.from_moves("a1 b2 b1").key()]
    blunder = wrong_move(solved, Move(2, 2))
    assert (blunder.got, blunder.expected) == (
        "As O, choose played c3, which lets X win at once.",
        "Expected c1, which holds the draw.",
    )
