"""Test four in a row on the page, where a player chooses a column."""

from tests.unit.page.visitor import Visitor, exchange
from ttt.engine.late import LATE_PLAYERS, OPENING_TABLES
from ttt.rules.moves import Move

GAME = "#rules=gravity"
PLAYER, TABLE = [one["gravity"].split(":")[0] for one in (LATE_PLAYERS, OPENING_TABLES)]


def ghosts(visitor):
    return [move for move, look in visitor.page.board.looks.items() if look.ghost]


def test_any_square_of_a_column_plays_it_until_it_is_full():
    visitor = Visitor(GAME).play("d1 d6 d3 d2 d6 d6")
    assert visitor.line == "d6d5d4d3d2d1"
    assert visitor.play("d4").notice == "That column is full."
    assert visitor.new_tab().line == "d6d5d4d3d2d1"


def test_only_a_mark_that_was_just_played_falls():
    visitor = Visitor(GAME).play("d1 c1")
    assert visitor.cells("falling") == "c6"
    assert not visitor.press("Undo").cells("falling")
    assert not visitor.new_tab().cells("falling")


def test_a_screen_reader_hears_where_a_mark_would_fall():
    names = Visitor(GAME).play("d1").page.board.spoken([Move(0, 3), Move(4, 3)])
    assert names == ["d1, row 1, column 4, empty, falls to d5", "d5, row 5, column 4, empty"]


def test_an_aim_is_at_a_column():
    visitor = Visitor(GAME).play("d1").do("aim", "c2")
    assert ghosts(visitor) == [(5, 2)]
    assert "Aim up" not in visitor.controls()
    assert ghosts(visitor.press("Aim right")) == [(4, 3)]
    assert visitor.do("aim", "d1").line == "d6d5"


def test_a_hint_lights_the_line_and_then_the_square():
    visitor = Visitor(GAME).play("a1 b1 a1 b1 a1").press("Hint")
    assert visitor.cells("noted") == "a4a5a6"
    assert visitor.press("Show the square").cells("advised") == "a3"


def test_in_a_set_up_marks_fall_and_so_do_those_above_a_removed_one():
    visitor = Visitor(GAME).play("d1").do("set_up").play("d1 d1 c1")
    assert [row[3] for row in visitor.page.board.marks] == list("   XOX")
    assert [row[3] for row in visitor.play("d5").page.board.marks] == list("    XX")
    visitor = visitor.new_tab().play("c1")
    assert visitor.press("Done").page.activity == "study"
    assert sum(row.count(" ") for row in visitor.page.board.marks) == 38


def test_a_game_by_link_is_played_by_columns():
    one = Visitor(GAME + "&opponent=link").play("d1")
    two = Visitor(one.share("Copy link"))
    exchange(two, one, "d1 e1")
    assert two.line == one.line == "d6d5e6"


def test_the_engines_parts_are_fetched_only_when_wanted():
    visitor = Visitor("#rules=4x4-4&opponent=medium").play("a1")
    assert not {PLAYER, TABLE} & set(visitor.host.fetched)
    visitor.open(GAME + "&opponent=medium").play("d1")
    assert ({PLAYER, TABLE} & set(visitor.host.fetched), len(visitor.line)) == ({PLAYER}, 4)
    assert visitor.open(GAME + "&opponent=expert&you=O").line == "d6"
    assert {TABLE, "openings, for offline play"} <= set(visitor.host.fetched)


def test_the_reply_waits_for_its_engine_and_the_complaint_then_goes():
    visitor = Visitor(GAME + "&opponent=easy")
    visitor.host.missing.append(PLAYER)
    visitor.app.do("play", "d1")
    # The page would never settle, since it goes on asking for the engine.
    visitor.run_until(lambda: visitor.host.fetched.count(PLAYER) >= 3)
    assert (visitor.line, visitor.card) == ("d6", f"{PLAYER} is missing.")
    visitor.host.missing.clear()
    visitor.settle()
    assert (len(visitor.line), visitor.card, visitor.notice) == (4, "", "")


def test_expert_waits_for_the_opening_table_only_once():
    visitor = Visitor(GAME + "&opponent=expert")
    visitor.host.missing.append(TABLE)
    visitor.play("d1").host.held.append(TABLE)
    assert len(visitor.play("d1").line) == 8
