"""Test the match benchmark: its players, its saved games and its stopping rule."""

import json
import random
import subprocess
import sys

import pytest

from benchmarks.matches.results import Result, Sprt
from tests.interpreters import ROOT

# This program speaks the Gomocup protocol, with extra messages, and fills column `a` from the top.
BRAIN = """if True:
    import sys
    taken = []
    for line in sys.stdin:
        print(line, end="", file=open("heard.txt", "a"))
        if line.startswith("START"):
            print(GREETING, flush=True)
        elif line.startswith("BOARD"):
            taken = []
        elif line.startswith("DONE"):
            free = [f"{col},{row}" for col in range(15) for row in range(15)]
            print("MESSAGE 1,1 looks good")
            print(next(one for one in free if one not in taken), flush=True)
        else:
            taken.append(line.rpartition(",")[0])
"""


@pytest.fixture
def match(tmp_path):
    def run(*arguments):
        options = ["--python", "cpython", "--workers", "1", "--results", tmp_path / "saved"]
        command = [sys.executable, "-m", "benchmarks.matches", *arguments, *options]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


def brain(folder, greeting="OK"):
    path = folder / "brain"
    path.write_text(f"#!{sys.executable}\n" + BRAIN.replace("GREETING", repr(greeting)))
    path.chmod(0o755)
    return f"gomocup:{path}"


def test_a_match_against_a_commit_stops_early_and_is_not_played_twice(match, tmp_path):
    arguments = ("infinite", "medium", "easy@HEAD", "--games", "1000", "--sprt", "50", "60")
    report = match(*arguments)
    saved = {path: path.stat().st_mtime_ns for path in tmp_path.glob("saved/*/*.json")}
    assert "nearer 60%" in report
    assert f" {len(saved)} games" in report
    assert 20 <= len(saved) < 100
    assert match(*arguments) == report
    assert {path: path.stat().st_mtime_ns for path in saved} == saved


@pytest.mark.skipif(sys.platform == "win32", reason="The program is a script with a #! line.")
def test_a_gomocup_program_is_told_the_board_from_its_own_side(match, tmp_path):
    arguments = ("--games", "2", "--opponent-seconds", "0.25")
    assert "won 2, drew 0, lost 0" in match("gomoku", "medium", brain(tmp_path), *arguments)
    heard = (tmp_path / "heard.txt").read_text().splitlines()
    assert heard[:2] == ["START 15", "INFO timeout_turn 250"]
    first = heard[heard.index("BOARD") + 1 : heard.index("DONE")]
    assert [line[-1] for line in first] == ["2", "1", "2"]
    moves = json.loads(next(tmp_path.glob("saved/*/0X.json")).read_text())["moves"]
    col, row, _ = map(int, first[0].split(","))
    assert moves.startswith(f"{chr(97 + col)}{row + 1}")
    assert "a2" in moves
    refusal = brain(tmp_path, "ERROR too big")
    assert "brain said: ERROR too big" in match("gomoku", "easy", refusal)
    assert "not ultimate" in match("ultimate", "easy", refusal)


@pytest.mark.parametrize(
    ("opponent", "cause"),
    [
        ("genius", 'no player called "genius"'),
        ("expert@nowhere", '"nowhere" is neither a checkout nor a commit'),
        ("gomocup:absent", "absent could not be started"),
    ],
)
def test_an_unavailable_player_is_named(match, opponent, cause):
    assert cause in match("gomoku", "easy", opponent)


@pytest.mark.parametrize(("true_score", "answer"), [(0.5, False), (0.7, True)])
def test_the_stopping_rule_is_wrong_about_one_time_in_twenty(true_score, answer):
    chance, sprt, wrong = random.Random(1), Sprt(0.5, 0.7), 0
    for _ in range(200):
        pairs = []
        while not sprt.is_decided(pairs):
            pairs.append([Result(chance.random() < true_score, 0, "") for _ in "XO"])
        wrong += (sprt.evidence(pairs) > 0) != answer
    assert 1 <= wrong <= 20
