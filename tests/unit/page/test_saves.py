"""Test reloading, storage that fails, and the saves of other releases.

Players have stored saves like save-v1.json and save-v2.json. Never edit those files: every release
must open them.
"""

import json
from pathlib import Path

import pytest

from tests.games import DRAWN, X_WINS
from tests.interpreters import run_portable
from tests.marks import slow
from tests.portable.devices import SAVE, FakeDevice
from tests.unit.page.visitor import SAMPLE_1, Visitor, exchange, text_of

WON = X_WINS.replace(" ", "")
SAMPLE_2 = Path(__file__).with_name("save-v2.json")


def hasty_device():
    """Return a device with short searches, since the old sample has analysis switched on."""
    return FakeDevice(readings_a_second=20)


def with_storage(save):
    device = hasty_device()
    device.stored[SAVE] = save
    return Visitor(device=device)


def old_game(moves="", **fields):
    count = len(moves) // 2
    usual = {"rules": "classic", "opponent": "human", "you": "X", "result": None, "counts": True}
    return usual | {"moves": moves, "shown": count, "played": count, "sent": 0, "key": ""} | fields


def old_save(game=None, **fields):
    usual = {"version": 1, "previous": None, "recent": [], "tally": {}, "settings": {}}
    return json.dumps(usual | {"game": game or old_game()} | fields)


def edit(me, part, change):
    [key] = [key for key in me.device.stored if part in key]
    fields = json.loads(me.device.stored[key])
    change(fields)
    me.device.stored[key] = json.dumps(fields)
    return key


def test_game_redo_score_and_settings_come_back():
    me = Visitor().do("toggle", "analysis").play(X_WINS).press("New game").play("b2 a1")
    later = me.press("Undo").new_tab()
    assert (later.board, later.score, len(later.page.board.looks)) == ("b2", (1, 0, 0), 9)
    assert later.press("Redo").board == "b2a1"


def test_format_2_opens_whole():
    device = FakeDevice()
    sample = json.loads(SAMPLE_2.read_text("utf-8"))
    device.stored = {SAVE + key: json.dumps(fields) for key, fields in sample.items()}
    me = Visitor(device=device)
    assert (me.board, me.line, me.players[1]) == ("b2", "b2a1", ("Bob", "X"))
    states = [
        "Not sent yet",
        "Unfinished",
        "Zoë won",
        "Somebody else’s game",
        "Practice",
        "Ann won",
    ]
    assert (me.states(), me.score) == (states, (1, 0, 0))
    assert me.resume("Not sent yet").score == (0, 1, 0)
    assert me.share("Send link") == (
        "#v=2&rules=classic&moves=b2a1&opponent=link&you=X&game=0098928179f3"
        "&x=Zo-c3-ab&o=Ann&tags=dxyviesqr-yktmksybb&end=1"
    )
    assert me.resume("Zoë won").press("Rematch").board == "b2a1"
    assert me.do("puzzle").page.score == "Puzzle 2 of 20"


def test_format_1_migrates_whole_and_once():
    me = with_storage(save=SAMPLE_1).reload()
    assert (me.page.bar, me.players[0]) == (("Hard", "Ultimate"), ("You", "O"))
    assert (me.board, me.line, me.score, me.notice) == ("e4", "e4e2e6e8e5", (1, 3, 0), "")
    assert me.states() == ["Not sent yet", "Unfinished", "Player 1 won"]
    assert (me.resume("won").board, me.score) == (WON, (5, 2, 7))
    assert me.resume("Not sent yet").share("Send link") == (
        "#v=2&rules=4x5-4&moves=b2a1c3&opponent=link&you=O&game=1x4fz0q&end=1"
    )
    settings = me.app.scene.library.settings
    assert settings.take_turns is True
    assert settings.level == "hard"
    assert settings.analysis is True
    assert me.do("puzzle").page.score == "Puzzle 7 of 20"
    assert json.loads(me.device.stored[SAVE]) == {"version": 2}


def test_the_game_that_new_game_cleared_is_still_an_undo_away():
    me = with_storage(save=old_save(old_game(rules="misere"), previous=old_game("b2")))
    assert (me.page.bar.rules, me.press("Undo").board) == ("Misère", "b2")


def test_a_win_that_was_undone_scores_when_it_is_redone():
    me = with_storage(save=old_save(old_game(WON, shown=4, played=4)))
    assert (me.score, me.press("Redo").score) == ((0, 0, 0), (1, 0, 0))


def test_a_move_by_link_that_was_taken_back_stays_so_while_looking_back():
    game = old_game(WON, opponent="link", key="k", shown=2, played=4, sent=4)
    me = with_storage(save=old_save(game))
    assert (me.states(), me.score, me.press("Redo").board) == (["Your turn"], (0, 0, 0), WON)


def test_what_did_not_count_still_does_not():
    recent = [
        old_game("a1a2b1b2", counts=False),
        old_game("a1", opponent="link", sent=1, key="k", you="O", counts=False),
        old_game("a1", opponent="link", sent=1, key="k"),
    ]
    me = with_storage(save=old_save(old_game(WON, result="X", counts=False), recent=recent))
    assert me.states() == [
        "Waiting for your friend",
        "Practice",
        "Practice",
        "Somebody else’s game",
    ]
    assert me.resume("4 moves").play("c1").score == (0, 0, 0)


def test_a_game_by_link_goes_on_with_its_score():
    tally = {"link classic": [2, 1, 0]}
    me = with_storage(save=old_save(old_game("a1", opponent="link", sent=1, key="k"), tally=tally))
    friend = Visitor("#rules=classic&moves=a1&opponent=link&you=O&game=k")
    exchange(friend, me, "a2 b1 b2 c1")
    assert (me.score, friend.score, me.lines()) == ((3, 1, 0), (0, 1, 0), [WON])


def test_two_games_that_came_to_share_a_key_are_both_kept():
    games = [old_game(moves, opponent="link", sent=1, key="k") for moves in ("b2a1", "b2", "b2")]
    assert len(with_storage(save=old_save(games[0], recent=games[1:])).games()) == 3


def test_a_migration_that_is_cut_off_and_runs_again_adds_nothing_twice():
    me = with_storage(save=SAMPLE_1)
    me.press("Redo").do("toggle", "analysis")
    before = me.states(), me.resume("won").score
    me.device.stored[SAVE] = SAMPLE_1
    assert (me.reload().states(), me.score) == before
    assert not me.app.scene.library.settings.analysis


def test_a_migration_that_finds_no_room_or_no_code_leaves_the_old_save():
    device = hasty_device()
    device.stored[SAVE], device.is_full = SAMPLE_1, True
    me = Visitor(device=device)
    assert me.line == "e4e2e6e8e5"
    assert "is full" in me.notice
    device.is_full = False
    me.reload(missing=["ttt.web.migration"]).play(DRAWN)
    assert device.stored[SAVE] == SAMPLE_1
    assert me.reload().score == (5, 2, 8)


def test_in_format_1_the_absent_has_defaults_and_the_unknown_is_kept():
    recent = [old_game("a1", rules="hexagon", colour="red"), old_game("b2", opponent="pigeon")]
    save = {"version": 1, "game": {"moves": "b2a1"}, "recent": recent, "settings": {"sound": False}}
    me = with_storage(save=json.dumps(save)).do("toggle", "analysis")
    assert (me.board, me.notice) == ("b2a1", "")
    assert me.states() == ["Unfinished", "Needs a newer version", "Needs a newer version"]
    file = json.loads(me.download())
    assert file["games"][1]["colour"] == "red"
    assert file["settings"]["sound"] is False


def test_in_format_2_the_unknown_is_kept_through_play_and_through_a_file():
    me = Visitor().do("toggle", "analysis").play("a1")
    key = edit(me, ":game:", lambda game: (game.update(lines=[1]), game["second"].update(hat=2)))
    edit(me, ":settings", lambda settings: settings.update(language="es", level="grand"))
    me.reload().play("a2").do("toggle", "take_turns")
    other = Visitor()
    other.load(me.download())
    game = json.loads(other.device.stored[key])
    assert (game["moves"], game["lines"], game["second"]["hat"]) == ("a1a2", [1], 2)
    settings = json.loads(other.device.stored[f"{SAVE}:settings"])
    assert (settings["language"], settings["level"]) == ("es", "grand")
    assert other.do("switch", "computer").page.bar.opponent == "Easy"


@pytest.mark.parametrize("change", [{"rules": "hexagon"}, {"second": {"kind": "bot"}}])
def test_a_game_of_a_later_release_is_kept_and_says_so(change):
    me = Visitor().play("a1")
    key = edit(me, ":game:", lambda game: game.update(change))
    text = me.device.stored[key]
    assert "newer version" in me.reload().notice
    assert me.line == ""
    assert "newer version" in me.play("b2").resume("newer version").notice
    assert (me.board, me.device.stored[key]) == ("b2", text)


@pytest.mark.parametrize(
    "change",
    [{"moves": "a1a1"}, {"shown": 3}, {"shown": -1}, {"result": "X"}, {"you": 7}, {"id": "other"}],
)
def test_a_damaged_game_is_set_aside_and_the_rest_stays(change):
    me = Visitor().play(X_WINS).press("New game").play("b2")
    edit(me, ":game:" + me.games()[0].id, lambda game: game.update(change))
    assert "set aside" in me.reload().notice
    assert (me.score, me.lines(), me.reload().notice) == ((1, 0, 0), [WON], "")
    assert f"{SAVE}:damaged:1" in me.device.stored


@pytest.mark.parametrize(
    "text",
    [
        "null",
        SAMPLE_1[:200],
        "[" * 100_000,
        SAMPLE_1.ljust(500_001),
        SAMPLE_1.replace("[4, 2, 7]", "[4, 2]"),
        SAMPLE_1.replace('"sent": 2', '"sent": "2"'),
        '{"version": true}',
    ],
    ids=len,
)
def test_a_damaged_save_is_set_aside_whole(text):
    me = with_storage(save=text)
    assert "set aside" in me.notice
    assert me.device.stored == {f"{SAVE}:damaged:1": text}
    assert (me.play("b2").reload().board, me.notice) == ("b2", "")


def test_a_newer_save_stays_where_its_release_will_look():
    me = Visitor().play("a1")
    me.device.stored[SAVE] = '{"version": 3}'
    theirs = dict(me.device.stored)
    assert "newer version" in me.play("a2").notice
    assert (me.reload().board, me.notice) == ("a1a2", "")
    assert theirs.items() <= me.device.stored.items()


def test_saving_resumes_when_there_is_room_and_the_warning_stays_until_then():
    me = Visitor().play("a1")
    me.device.is_full = True
    for square in X_WINS.split()[1:]:
        assert "is full" in me.play(square).notice
    assert "is full" in me.press("New game").notice
    me.device.is_full = False
    assert (me.play("b2").notice, me.reload().score, me.lines()) == ("", (1, 0, 0), ["b2", WON])


def test_puzzles_that_were_solved_in_format_1_stay_solved():
    me = with_storage(save=old_save(settings={"puzzles_solved": 10**8}))
    assert "20 solved" in text_of(me.press("Menu").sheet)


@pytest.mark.parametrize("interpreter", ["cpython", slow("micropython"), slow("pyodide")])
def test_fuzzed_links_saves_and_files_open_or_are_refused(interpreter):
    lines = run_portable(interpreter, "fuzz_parsers.py", SAMPLE_1).splitlines()
    assert [line.split()[0] for line in lines] == ["links", "old", "new", "files"]
    assert min(int(count) for line in lines for count in line.split()[1:]) > 10


def test_long_input_is_refused_at_a_cost_in_proportion():
    refusals = run_portable("micropython", "long_input.py").split()
    assert refusals == ["ValueError"] * 5 + ["DamagedError"]
