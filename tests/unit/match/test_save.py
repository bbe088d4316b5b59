"""The saved form. save-v1.json is what players have stored: it must open for ever, unedited."""

import json
from pathlib import Path

import pytest

from tests.interpreters import INTERPRETERS, run_portable
from tests.unit.match.sittings import board, send
from ttt.match.save import DamagedSaveError, NewerSaveError, read_save, write_save

SAMPLE = Path(__file__).with_name("save-v1.json").read_text()


def sample_with(path, value):
    data = parent = json.loads(SAMPLE)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        parent = parent[key]
    parent[last] = value
    return json.dumps(data)


def test_version_1_opens_whole():
    match = read_save(SAMPLE)
    assert json.loads(write_save(match)) == json.loads(SAMPLE)
    assert (match.setup, board(match), match.score()) == (
        ("ultimate", "hard", "O"),
        "e4",
        (1, 3, 0),
    )
    assert (match.settings.take_turns, match.settings.puzzles_solved) == (True, 6)
    match.undo()
    assert (board(match), match.score()) == ("a1a2b1b2c1", (5, 2, 7))
    match.resume(match.archive.recent[-1])
    assert send(match) == "#rules=4x5-4&moves=b2a1c3&opponent=link&you=O&game=1x4fz0q"


def test_a_later_version_is_told_from_damage():
    with pytest.raises(NewerSaveError, match="format 2; this release reads format 1"):
        read_save('{"version": 2}')


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 0, "Its version is"),
        ("version", True, "Its version is"),
        ("game", [], "Its game is"),
        ("game.rules", "chess", "no game called"),
        ("game.moves", "e4e4", "illegal"),
        ("game.shown", 4, "^The game has fewer moves than it claims.$"),
        ("game.sent", 4, "fewer moves"),
        ("game.played", 6, "fewer moves"),
        ("game.shown", -1, "Its shown is"),
        ("game.counts", 1, "Its counts is"),
        ("game.key", "<b>", "Its key is"),
        ("previous", 7, "Its rules is"),
        ("previous.moves", "a1a1", "illegal"),
        ("recent.0.result", "Z", "Its result is"),
        ("recent.0.moves", "?", "not a square"),
        ("tally.human classic", [1, 2], "Its tally is"),
        ("tally.human classic", 3, "Its tally is"),
        ("tally.human classic.0", 10**9, "Its tally is"),
        ("settings.level", "human", "Its level is"),
    ],
)
def test_damage_is_noticed(path, value, cause):
    with pytest.raises(DamagedSaveError, match=cause):
        read_save(sample_with(path, value))


@pytest.mark.parametrize(
    "text", ["", "null", SAMPLE[:200], "[" * 100_000, SAMPLE.ljust(500_001)], ids=len
)
def test_what_is_no_save(text):
    with pytest.raises(DamagedSaveError):
        read_save(text)


def test_the_longest_save():
    assert board(read_save(SAMPLE.ljust(500_000))) == "e4"


@pytest.mark.parametrize("interpreter", INTERPRETERS)
def test_fuzzed_links_and_saves_open_or_are_refused(interpreter):
    lines = run_portable(interpreter, "fuzz_parsers.py", SAMPLE).splitlines()
    assert [line.split()[0] for line in lines] == ["links", "saves"]
    assert min(int(count) for line in lines for count in line.split()[1:]) > 50


def test_long_input_is_refused_at_a_cost_in_proportion():
    refusals = run_portable("micropython", "long_input.py").split()
    assert refusals == ["ValueError"] * 5 + ["DamagedSaveError"] * 2
