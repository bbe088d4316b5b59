"""Test `ttt match` and `ttt play --opponent FILE`, also with bots that misbehave."""

import io
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.interpreters import ROOT
from tests.unit.classroom.commands import BOTS, FIRST_MOVE

FAULTS = {
    "while True: pass": "choose took more than 1.5 s",
    "import sys; sys.exit(0)": "Line 2: It called exit",
    "import os; os._exit(0)": "It ended its own Python",
    "while True: print('spam')": "choose took more than 1.5 s",
    "while True:\n        try: input()\n        except: pass": "Line 3: It asked for input",
    "return input('Your move? ')": "Line 2: It asked for input",
    "raise KeyboardInterrupt": "Line 2: KeyboardInterrupt",
    "return choose(game)": "Line 2: RecursionError",
    "return 4": "choose returned 4. A move is a Move, a pair",
    "return (3, 0)": "There is no square at row 3",
    "return game.moves[-1] if game.moves else 'middle'": "is already taken by X",
}


@pytest.mark.parametrize(("body", "reason"), FAULTS.items(), ids=lambda text: text[:20])
def test_a_fault_loses_that_game_and_the_league_goes_on(teacher, body, reason):
    bad = teacher.write("bad", f"def choose(game):\n    {body}\n")
    assert teacher.table("match", bad, "easy", "--seconds", "1,5") == [
        ["player", "won", "drawn", "lost", "faults"],
        ["easy", "2", "0", "0", "0"],
        ["bad", "0", "0", "2", "2"],
    ]
    assert reason in teacher.out
    assert len(teacher.out) < 1000


def test_marks_swap_and_a_bot_comes_back_after_a_fault(teacher):
    only_o = (BOTS / "minimax.py").read_text("utf-8").replace("def choose", "def best")
    only_o += "import os\ndef choose(game):\n    return best(game) if game.moves else os._exit(1)"
    rows = teacher.table("match", teacher.write("only_o", only_o), "Unbeatable", "--games", 4)
    assert rows[1:] == [["expert", "2", "2", "0", "0"], ["only_o", "0", "2", "2", "2"]]


def test_a_league_of_more_than_are_awake_is_whole_and_repeatable(teacher):
    chancy = (BOTS / "random_bot.py").read_text("utf-8")
    files = [teacher.write(name, chancy) for name in ("a", "b", "c", "d", "easy", "f")]
    words = ("match", *files, "easy", "easy", BOTS / "minimax.py", "--games", 3, "--seed", 5)
    rows = teacher.table(*words)
    assert rows == teacher.table(*words)
    table = {name: list(map(int, counts)) for name, *counts in rows[1:]}
    assert (len(table), rows[1][0], table["minimax"][2]) == (9, "minimax", 0)
    assert {sum(counts) for counts in table.values()} == {24}
    assert sum(won - lost for won, _, lost, _ in table.values()) == 0


def test_a_bigger_game(teacher):
    words = (BOTS / "playouts.py", BOTS / "random_bot.py", "--rules", "Ultimate", "--games", 1)
    assert teacher.table("match", *words, "--seed", 1)[1] == ["playouts", "1", "0", "0", "0"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["easy"], "needs two players"),
        (["easy", "genius"], "genius is neither a Python file nor a level"),
        (["easy", "hard", "--rules", "chess"], "no game called"),
        (["easy", "hard", "--games", "0"], "from 1 to 10000"),
        (["easy", "hard", "--seconds", "nan"], "a number above 0"),
    ],
)
def test_wrong_usage(teacher, words, message):
    assert teacher.run("match", *words) == 2
    assert message in teacher.err


@pytest.mark.parametrize(
    ("code", "status", "ending"),
    [
        ("print('hello\\x1b')\n" + FIRST_MOVE, 0, "hello?"),
        (FIRST_MOVE, 0, "X wins!"),
        ("def choose(game):\n    return input()", 0, "Bot lost by a fault. Line 2: It asked for"),
        ("def winner(board): pass", 2, "Bot cannot play. The file has no function choose"),
    ],
)
def test_play_against_a_file(teacher, monkeypatch, code, status, ending):
    monkeypatch.setattr(sys, "stdin", io.StringIO("a3\nundo\na3\nb3\nc3\n"))
    assert teacher.run("play", "--opponent", teacher.write("Bot", code)) == status
    assert ending in teacher.out + teacher.err


@pytest.mark.skipif(os.name == "nt", reason="needs signals and a pseudo-terminal")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
@pytest.mark.parametrize(("command", "progress"), [("grade", "0 of 4,520"), ("match", "0 of 2")])
def test_progress_shows_and_no_bot_outlives_the_command(teacher, command, progress, sent, status):
    beat = teacher.folder / "beat"
    loop = f"    while True:\n        open({str(beat)!r}, 'a').write('.'), time.sleep(0.02)"
    bot = teacher.write("bot", "import time\ndef choose(game):\n" + loop)
    screen, terminal = os.openpty()
    words = [sys.executable, "-m", "ttt", command, bot, bot]
    with subprocess.Popen(
        words,
        cwd=ROOT,
        stderr=terminal,
        # If pytest was started in the background, it ignores SIGINT, and its child would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not beat.exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(sent)
        assert process.wait(30) == status
    shown = os.read(screen, 10_000).decode()
    os.close(screen), os.close(terminal)
    assert progress in shown
    assert "Traceback" not in shown
    sizes = [-1]
    while sizes[-1] != beat.stat().st_size:
        sizes.append(beat.stat().st_size)
        assert len(sizes) < 30
        time.sleep(0.3)


def test_a_league_plays_four_in_a_row_and_tells_a_bot_how_to_name_a_column(teacher):
    bare = teacher.write("bare", "def choose(game):\n    return 3\n")
    assert teacher.table("match", bare, "medium", "--rules", "gravity")[1:] == [
        ["medium", "2", "0", "0", "0"],
        ["bare", "0", "0", "2", "2"],
    ]
    assert "game.landing((0, column))" in teacher.out
