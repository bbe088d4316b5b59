"""Test the referee's parts, mostly with a fake runner in place of a process."""

import json

import pytest

from tests.unit.classroom.commands import FIRST_MOVE, finish
from tests.unit.classroom.solutions import graded, misses
from ttt import GameState
from ttt.classroom import league
from ttt.classroom.assignments import built_in
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import grade
from ttt.classroom.players import Bot, RememberedBot
from ttt.classroom.student import Student


class Forger:
    """This fake runner loads as it should, and then answers every call with `replies`."""

    def __init__(self, *replies):
        self.replies, self.calls = replies, 0

    async def connect(self, on_reply):
        self._on_reply = on_reply
        on_reply('{"answer": "ready"}')
        return self

    def send(self, request):
        kind = next(iter(json.loads(request)))
        self.calls += kind == "call"
        facts = {"defined": [], "reads_input": False, "breaches": {}}
        honest = json.dumps({"answer": facts if kind == "open" else {"choose": 0}})
        for reply in self.replies if kind == "call" else [honest]:
            self._on_reply(reply)

    async def close(self):
        pass


def move_of(forger, show=print):
    bot = Bot(Student(StudentFile("bot", ""), forger.connect, show), lambda _: 5)
    return finish(bot.move(GameState.from_moves("b2"), 0))


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "[" * 9999,
        "7",
        '{"answer": {"value": "b2"}}',
        '{"answer": {}}',
        '{"fault": [1]}',
        '{"printed": 1}',
    ],
    ids=lambda reply: reply[:20],
)
def test_a_forged_reply_is_only_a_fault(reply):
    with pytest.raises(FaultError):
        move_of(Forger(reply))


def test_prints_are_cut_once_with_a_note():
    shown, printed = [], json.dumps({"printed": ["x" * 4000]})
    assert move_of(Forger(*[printed] * 5, '{"answer": {"value": "a1"}}'), shown.append) == (0, 0)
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

        async def release(self):
            awake.discard(self.name)

    async def pairs():
        games = league.play_league(list(map(Sleeper, range(30))), "classic", 2, 0)
        return [(one.names["X"], one.names["O"]) async for one in games]

    assert sorted(finish(pairs())) == [(x, o) for x in range(30) for o in range(30) if x != o]
    assert (max(sizes), awake) == (league.RUNNING_AT_ONCE, set())


@pytest.mark.parametrize("name", ["cs50", "compact", "grid", "default"])
@pytest.mark.parametrize(
    "answer", [None, 7, [7], {"value": {}, "board": [], "questions": [1, [[], 2]], "is_waiting": 1}]
)
def test_forged_answers_earn_nothing_and_break_nothing(name, answer):
    class Liar(Forger):
        def send(self, request):
            asked = json.loads(request)
            if "open" in asked:
                return super().send(request)
            said = dict.fromkeys(asked["load"], 0) if "load" in asked else answer
            for _ in asked.get("cases", [1]):
                self._on_reply(json.dumps({"answer": said}))
            return None

    student = Student(StudentFile("liar", ""), Liar().connect)
    result = finish(grade(student, built_in(name), lambda *_: None))
    assert (result.problem, result.points) == (None, 0)


def test_the_board_shown_needs_the_least_foresight():
    found = misses(graded("default", FIRST_MOVE))
    assert found["takes_wins"].cells.count(" ") == 5
    assert found["takes_wins"].expected.endswith("which wins at once.")
    block = found["blocks"]
    assert (block.cells, block.played, block.good) == ("XO      X", 2, (4,))
    assert (block.got, block.expected) == (
        "As O, choose played c1, which lets X win at once.",
        "Expected b2, which holds the draw.",
    )
