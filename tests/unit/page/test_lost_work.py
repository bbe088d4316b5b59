"""Test that the page deletes nothing unasked, and that a mistaken tap can be taken back."""

import json

import pytest

from tests.games import DRAWN, X_WINS
from tests.portable.devices import SAVE, FakeDevice
from tests.unit.page.visitor import BY_LINK, Visitor, exchange, text_of

WON = X_WINS.replace(" ", "")


def with_games(count, name, results=0, device=None):
    """Return a visitor who has won `count` stored games, and `results` more that were removed."""
    me = Visitor(device=device).play(X_WINS).press("New game")
    [(key, game)] = [one for one in me.device.stored.items() if ":game:" in one[0]]
    point = me.device.stored[key.replace(":game:", ":point:")]
    for number in range(1, count + results):
        me.device.stored[f"{SAVE}:point:{name}{number}"] = point
        if number < count:
            fields = dict(json.loads(game), id=f"{name}{number}", changed=number)
            me.device.stored[f"{SAVE}:game:{name}{number}"] = json.dumps(fields)
    return me.reload()


def hold_undo(me, steps=15):
    me.do("undo")
    for _ in range(steps):
        me.do("undo", "held")
    return me


def test_loading_a_file_costs_none_of_ones_own_games():
    me = with_games(200, "a")
    said = me.load(with_games(240, "b").download())
    assert said == "240 games were added. 240 results joined the score."
    assert (len(me.reload().games()), me.score) == (440, (440, 0, 0))


def test_no_game_goes_however_many_there_are_and_whatever_the_clock_says():
    me = with_games(520, "a").do("resume", "a1").press("Review").jump(0).play("c3")
    me.press("Close review").device.time = 5
    for _ in range(3):
        me.press("New game").play(DRAWN)
    first = me.do("games").page.sheet.rows
    second = me.press("Older games").page.sheet.rows
    assert len(first) == 500
    assert len(set(first + second)) == 523
    assert "Older" not in me.sheet
    assert me.app.scene.library.get("a1").side_lines == "c3"


def test_a_file_with_20000_results_loads():
    file, me = with_games(3, "abcdef", results=19_997).download(), Visitor()
    assert len(file) > 900_000
    assert me.load(file) == "3 games were added. 20000 results joined the score."


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("point:a", '{"score": "human classic", "won": -1}'),
        ("point:a", '{"won": 1}'),
        ("point:a", "{"),
        ('point:a"b', '{"score": "human classic", "won": 1}'),
        ("game:a", '{"id": "a", "moves": "b2b2"}'),
        ("game:a", "[1]"),
        ("settings", '{"people": {"x": [1]}, "solved": "a", "name": 7}'),
    ],
)
def test_whatever_is_stored_the_file_that_the_page_writes_loads(key, text):
    me = Visitor().play(X_WINS)
    me.device.stored[f"{SAVE}:{key}"] = text
    assert Visitor().load(me.download()) == "1 game was added. 1 result joined the score."


@pytest.mark.parametrize(
    ("intent", "text"),
    [
        ("download", "Writing the file…"),
        ("load", "Adding the games…"),
        ("reset_score", "Removing…"),
    ],
)
def test_work_on_the_whole_library_goes_in_slices_and_shows_its_progress(intent, text):
    me = with_games(
        30, "a", results=200, device=FakeDevice(has_worker=True, readings_a_second=1000)
    ).do("games")
    me.host.file = with_games(30, "b", results=200).download()
    me.app.do(intent)
    seen = []
    for _ in me.steps():
        seen += [one.percent for one in [me.page.progress] if one and one.text == text]
    assert seen == sorted(seen)
    assert len(set(seen)) > 10
    assert me.page.progress is None


def test_a_file_is_still_added_if_its_sheet_is_closed_meanwhile_and_no_sheet_opens():
    me = Visitor("", FakeDevice(has_worker=True, readings_a_second=1000)).do("games")
    me.host.file = with_games(40, "a").download()
    me.app.do("load")
    me.run_until(lambda: me.page.progress and me.page.progress.text == "Adding the games…")
    me.do("close")
    assert (me.page.sheet, me.card[:20], me.score) == (None, "40 games were added.", (40, 0, 0))


def test_a_file_that_finds_no_room_says_so_and_loads_once_there_is_some():
    me, file = Visitor().play("b2"), with_games(2, "a").download()
    me.device.is_full = True
    assert me.load(file) == "Storage is full, so not all of the file could be kept. Keep the file."
    me.device.is_full = False
    assert me.reload().load(file) == "2 games were added. 2 results joined the score."


def test_short_storage_is_announced_between_games_and_old_games_can_go_and_come_back():
    me = with_games(10, "a").do("resume", "a1").press("Review").jump(0).play("c3")
    me.open(BY_LINK).play("b2").do("opponent", "human").play("a1 a2")
    me.device.is_short = True
    assert (me.play("b1").page.offer, me.play("b2 c1").card) == (
        None,
        "Storage for your games is running short.",
    )
    assert "Download all" in me.press("Make room").controls()
    assert me.press("Remove old games").page.sheet.title == "Remove 5 old games?"
    before = dict(me.device.stored)
    ids = {row.id for row in me.press("Remove").games()}
    assert ({f"a{n}" for n in range(1, 10)} & ids, len(ids)) == ({"a1", "a7", "a8", "a9"}, 7)
    assert (me.score, me.press("Undo").device.stored) == ((11, 0, 0), before)


@pytest.mark.parametrize("is_granted", [False, True])
def test_lasting_storage_is_asked_for_and_if_refused_advice_comes_once(is_granted):
    me, offers = Visitor(), []
    me.device.keeps_storage = is_granted
    assert me.play("a1 a2 b1 b2").device.asks_to_keep == 0
    assert me.play("c1").device.asks_to_keep == 1
    for _ in range(5):
        offers += [me.press("New game").card, me.play(X_WINS).card]
        me.reload() if len(offers) > 6 else None
    assert [text for text in offers if "erase" in text] == [
        "This browser may erase your games."
    ] * (not is_granted)
    assert ("home screen" in me.do("games").sheet) != is_granted


def test_a_held_undo_stops_at_the_game_that_it_brought_back():
    me = hold_undo(Visitor().play(X_WINS).press("Rematch")).play("c3")
    assert (me.board, me.score, me.lines()) == (WON, (1, 0, 0), [WON])


def test_a_held_undo_stops_at_the_start_of_its_own_game():
    me = hold_undo(Visitor().play(X_WINS).press("Rematch").play("b2 c3 a1"))
    assert (me.board, me.line) == ("", "b2c3a1")
    assert me.press("Undo").board == WON
    assert "3 moves" in me.games()[0].text
    assert me.resume("Unfinished").board == "b2c3a1"


@pytest.mark.parametrize("then", ["c3", "c3 c2", "c3 a3"])
def test_a_finished_game_that_a_take_back_replaced_can_be_brought_back(then):
    me = Visitor().play(X_WINS).press("Undo").play(then).reload()
    newer = me.line
    me.press("Bring the finished game back").reload()
    assert (me.board, me.score, me.lines()) == (WON, (1, 0, 0), [WON])
    record = me.app.scene.tab.record
    assert newer in (record.replaced, record.side_lines)


def test_a_finished_game_is_not_brought_back_over_a_move_that_a_friend_has():
    me = Visitor(BY_LINK + "&moves=a1a2b1b2").play("c1").press("Undo").play("c3")
    assert "Bring the finished game back" in me.controls()
    assert "Bring the finished game back" not in me.press("Send link").controls()
    assert me.do("bring_back").line == "a1a2b1b2c3"


@pytest.mark.parametrize("link", ["", "#opponent=easy", "#opponent=easy&you=O", BY_LINK])
def test_new_game_and_a_tap_by_mistake_are_two_undos_and_leave_no_row(link):
    me = Visitor(link)
    me.play("b2" if "b2" not in me.board else "a1")
    earlier = me.board
    me.press("New game").play("c3" if "c3" not in me.board else "a3")
    assert me.press("Undo").lines() == [earlier]
    assert (me.press("Undo").board, me.reload().lines()) == (earlier, [earlier])
    assert len([key for key in me.device.stored if ":game:" in key]) == 1


@pytest.mark.parametrize("link", ["#moves=b1", "#opponent=easy&you=O"])
@pytest.mark.parametrize(
    "slip",
    [
        ("leave", ""),
        ("rules", "misere"),
        ("link", "#moves=c1"),
    ],
)
def test_a_set_up_that_is_left_by_mistake_comes_back(link, slip):
    me = Visitor(link).press("Menu", "Study", "Set up", "Clear").play("a1 b2 c3 a3")
    marks = me.page.board.marks
    assert me.do(*slip).page.bar.opponent != "Set-up"
    assert me.press("Undo").page.board.marks == marks
    me.do(*slip).do("opponent", "human").play("c2").reload()
    assert me.press("Menu", "Study", "Bring the position back").page.board.marks == marks


def test_in_a_study_a_chosen_opponent_plays_on_from_here():
    me = Visitor().play("b2 a1").do("study").play("c3").do("play_on", "hard X")
    assert (me.board[:6], len(me.board), me.page.bar.opponent) == ("b2a1c3", 8, "Practice")
    assert (me.players[1][0], me.press("Back to the study").board) == ("Hard", "b2a1c3")


@pytest.mark.parametrize(
    "way", [["Bring the line back"], ["close", "Undo"], ["close", "Menu", "Bring the line back"]]
)
def test_a_line_that_was_removed_can_be_brought_back(way):
    me = (
        Visitor().play("b2 a1").press("Menu", "Study", "This game").jump(1).play("c3").press("More")
    )
    assert "From move" not in text_of(me.do("drop_variation", "b2c3").sheet)
    for step in way:
        me.do(step) if step == "close" else me.press(step)
    assert me.reload().app.scene.tab.record.side_lines == "b2c3"


def test_a_game_keeps_more_than_50_lines():
    me = Visitor("#rules=9x9-5", FakeDevice(readings_a_second=5)).press(
        "Menu", "Study", "This game"
    )
    for square in [col + row for col in "abcdefg" for row in "12345678"]:
        me.app.do("to_game", "0")
        me.app.do("play", square)
    assert len(me.reload().app.scene.tab.record.side_lines.split()) == 56


@pytest.mark.parametrize("link", ["#moves=" + WON, BY_LINK])
def test_lines_stay_on_somebody_elses_game_and_on_an_empty_board_for_a_friend(link):
    me = (
        Visitor(link)
        .press("Menu", "Study", "This game")
        .jump(0)
        .play("c3")
        .open(link)
        .press("New game")
    )
    assert [me.app.scene.library.get(row.id).side_lines for row in me.games()] == ["c3"]


def test_a_file_with_a_newer_line_keeps_the_finished_game_that_was_replaced():
    phone, tablet = Visitor().play("a1 a2 b1 b2"), Visitor()
    tablet.load(phone.download())
    phone.play("c1").press("Undo").play("c3")
    phone.load(tablet.resume("Classic").play("c3 a3").download())
    assert phone.line == "a1a2b1b2c3a3"
    assert "From move 5: 1 move c1" in text_of(phone.do("study").press("More").sheet)


def test_an_unsent_win_that_a_file_overtakes_becomes_practice_and_counts_no_more():
    phone, tablet = Visitor(BY_LINK), Visitor()
    exchange(phone, Visitor(), "a1 a2 b1 b2")
    tablet.load(phone.download())
    tablet.resume("Classic").play("c3").share("Send link")
    phone.play("c1").load(tablet.download())
    assert (sorted(phone.lines()), phone.score) == (["a1a2b1b2c1", "a1a2b1b2c3"], (0, 0, 0))


def test_a_line_brings_back_a_game_that_another_tab_has_removed():
    me = Visitor().play("b2 a1")
    other = me.new_tab()
    other.do("remove", other.games()[0].id)
    assert me.do("study").play("c3").reload().board == "b2a1c3"


def test_an_untouched_set_up_and_a_reload_do_not_replace_the_earlier_position():
    me = Visitor().do("set_up").play("a1 b2 c3").press("Cancel").do("set_up").reload()
    assert me.press("Menu", "Study", "Bring the position back").page.board.marks[1] == [
        " ",
        "O",
        " ",
    ]


def test_undo_brings_the_score_back_even_if_it_runs_before_the_reset():
    me = Visitor()
    for _ in range(60):
        me.press("New game").play(X_WINS)
    me.do("games").app.do("reset_score")
    me.app.do("undo")
    me.tasks.reverse()
    assert me.settle().score == (60, 0, 0)


def test_a_set_up_outlasts_its_tab():
    me = Visitor()
    other = me.new_tab()
    me.do("set_up").play("a1 b2").close()
    other.play("c3").press("Menu", "Study", "Bring the position back")
    assert other.page.board.marks == [["X", " ", " "], [" ", "O", " "], [" ", " ", " "]]
