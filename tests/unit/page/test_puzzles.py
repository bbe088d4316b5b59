"""Test the puzzles on the page: their lists, attempts, links and progress."""

import re

import pytest

from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import Visitor, text_of
from ttt.puzzles.catalog import FORCED, set_named, set_of
from ttt.rules.notation import square_name, write_moves
from ttt.rules.state import replay
from ttt.web.computer.service import EngineService

DAY = 86_400_000
each_set = pytest.mark.parametrize("puzzles", FORCED, ids=lambda puzzles: puzzles.name)


def solve(me):
    while not me.status.endswith("Solved!"):
        me.play(me.press("Hint", "Show the square").cells("advised"))
    return me


def solved(me):
    return me.app.scene.library.settings.solved


def a_win_in(length, name="gomoku"):
    """Return a visitor who has just opened a win in `length` moves, and that puzzle."""
    puzzles = set_named(name)
    number = puzzles.groups()[length - 1][1][0]
    return Visitor("#puzzle=" + puzzles.name_of(number)), puzzles.forced_win(number)


def board_after(puzzle, moves):
    return replay(puzzle.rules, puzzle.opening + moves).board


def wrong_square(puzzle, played=()):
    legal = replay(puzzle.rules, [*puzzle.opening, *played]).legal_moves()
    return square_name(next(one for one in legal if one not in puzzle.next_moves(list(played))))


def test_help_in_a_puzzle_has_the_puzzles_rules():
    me = Visitor("#rules=misere")
    assert "loses" in text_of(me.press("Menu", "Help").sheet)
    for game in ("Classic", "Gomoku"):
        text = text_of(me.do("close").press("Menu", "Puzzles", game, "Menu", "Help").sheet)
        assert text.startswith(game)
        assert "loses" not in text


def test_after_a_wrong_answer_the_task_stays_and_hint_and_another_try_work():
    me = Visitor("#puzzle=c3b2b3")
    marks, task = me.page.board.marks, me.card
    assert me.play("a1").notice.startswith("Not quite: a1 does not block the line. It gave X")
    assert me.page.board.marks == marks
    assert me.cells("mistake") == "a1"
    assert me.page.is_fault is False
    for press in ((), ("Hint",), ("Show the square",)):
        assert me.press(*press).status == "O to move Block the line"
        assert task in me.card
    assert (me.notice, me.cells("advised")) == ("", "a3")
    assert (me.play("a3").card, me.cells("mistake")) == ("Right: a3 blocks the line.", "")
    assert "Hint" not in me.controls()
    assert "is solved" in me.play("a1").notice
    assert me.press("Undo").page.board.marks == marks


@pytest.mark.parametrize("game", ["Classic", "Ultimate"])
def test_a_puzzle_has_only_its_own_actions_and_leaves_the_game_waiting(game):
    me = Visitor().play("b2 a1").press("Menu", "Puzzles", game)
    assert set(me.controls()) == {
        "Menu",
        "Hint",
        "Share",
        "Skip",
        "List of puzzles",
        "Back to my game",
    }
    assert me.press("Hint", "Back to my game").board == "b2a1"


def test_puzzles_leave_the_game_and_the_score_alone_and_are_remembered():
    me = Visitor().play("b2").press("Menu", "Puzzles", "Classic")
    assert "win in one move" in me.card
    assert me.page.score == "Puzzle 1 of 20"
    solve(solve(me).press("Menu", "Puzzles", "Gomoku"))
    assert (me.press("Back to my game").board, me.score, solved(me)) == ("b2", (0, 0, 0), [0, 3000])
    assert me.reload().press("Menu", "Puzzles", "Classic").page.score == "Puzzle 2 of 20"


def test_a_skipped_puzzle_is_the_one_that_is_left():
    me = solve(Visitor().press("Menu", "Puzzles", "Classic")).press("Next puzzle", "Skip")
    for _ in range(18):
        solve(me).press("Next puzzle")
    assert me.page.score == "Puzzle 2 of 20"
    assert "19 of 20 solved" in text_of(me.reload().press("Menu", "Puzzles").sheet)
    assert "20 solved" in text_of(solve(me.press("Classic")).press("Menu").sheet)
    assert "last one" in solve(me.do("puzzle", "19")).card


def test_the_list_names_what_is_solved_and_opens_any_puzzle():
    me = solve(Visitor("#puzzle=ultimate-2")).press("List of puzzles")
    names = re.findall(r'aria-label="(Puzzle [^"]*)"', me.sheet)
    assert (names[:3], len(names)) == (["Puzzle 1", "Puzzle 2, solved", "Puzzle 3"], 100)
    assert (me.page.sheet.title, me.sheet.count('class="tick"')) == ("Ultimate puzzles", 1)
    assert "Play puzzle 1 1 of 100 solved" in text_of(me.sheet)
    assert (me.press("17").page.score, me.page.sheet) == ("Puzzle 17 of 100", None)
    assert me.press("List of puzzles", "Other games").page.sheet.title == "Puzzles"


@each_set
def test_every_line_of_every_puzzle_is_accepted_and_defended_without_the_engine(puzzles):
    me = Visitor()
    for number in puzzles.numbers:
        puzzle = puzzles.forced_win(number)
        for line in puzzle.lines:
            me.do("puzzle", str(number)).play(" ".join(map(square_name, line[::2])))
            assert (me.page.board.marks, me.page.outcome) == (board_after(puzzle, line), "won")
    assert solved(me) == list(puzzles.numbers)
    assert EngineService not in map(type, me.app.scene.features)


@each_set
def test_hints_alone_solve_a_puzzle_and_the_first_names_no_square(puzzles):
    me = Visitor()
    for number in puzzles.numbers[::3]:
        assert not re.search(r"\b[a-o]\d", me.do("puzzle", str(number)).press("Hint").card)
        solve(me.do("puzzle", str(number)))
    assert (solved(me), me.host.worker_starts) == (list(puzzles.numbers[::3]), 0)


@pytest.mark.parametrize("name", ["infinite", "ultimate", "gomoku", "gravity"])
def test_a_wrong_move_is_marked_and_explained_and_undo_takes_it_back_first(name):
    me, puzzle = a_win_in(3, name)
    played, task = puzzle.lines[0][:2], me.card.rpartition(". ")[2]
    wrong = wrong_square(puzzle)
    me.app.do("play", wrong)  # The first answer does not wait for the engine.
    assert f"{wrong} does not force a win in 3 moves" in me.notice
    assert task in me.card
    assert me.status.endswith("to move Win in 3 moves")
    wrong = wrong_square(puzzle, played)
    me.play(square_name(played[0])).app.do("play", wrong)
    assert "a win in 2 moves" in me.notice
    assert (me.cells("mistake"), me.page.board.marks) == (wrong, board_after(puzzle, played))
    assert me.press("Undo").cells("mistake") == ""
    assert me.status.endswith("2 moves left")
    assert (me.press("Undo").page.board.marks, solved(me)) == (board_after(puzzle, []), [])
    assert "Undo" not in me.controls()


@pytest.mark.parametrize(
    ("name", "square", "reply"),
    [("infinite-1", "b3", "O win at c3"), ("gomoku-2", "a1", "X win at f11")],
)
def test_a_wrong_move_that_loses_at_once_says_where(name, square, reply):
    me = Visitor("#puzzle=" + name).play(square)
    assert me.notice == f"Not quite: {square} does not win at once. It lets {reply}."


def test_infinite_says_in_which_order_its_marks_vanish():
    me = Visitor("#puzzle=infinite-9")
    assert "order: a3, b3, a2, a1, b2, c2." in me.card
    assert me.page.shows_notation is True
    assert "order: a2, a1, b2, c2, b1, c1." in me.play("b1").card


def test_a_move_against_the_rules_is_no_wrong_answer():
    me, puzzle = a_win_in(2)
    assert "already taken" in me.play(square_name(puzzle.opening[0])).notice
    assert me.cells("mistake") == ""


def test_the_defence_comes_after_a_pause_and_is_heard():
    me, puzzle = a_win_in(2)
    first, reply, last = puzzle.lines[0]
    me.app.do("play", square_name(first))
    me.app.do("play", square_name(last))
    assert "Wait for" in me.notice
    assert me.page.board.marks == board_after(puzzle, [first])
    heard = me.page.moment
    assert me.settle().page.board.marks == board_after(puzzle, [first, reply])
    assert {heard.text, me.page.moment.text} == {"x", "o"}
    assert me.page.moment.serial == heard.serial + 1


@pytest.mark.parametrize("intent", ["undo", "leave"])
def test_undo_and_leaving_cancel_the_defence(intent):
    me, puzzle = a_win_in(2)
    attempt = me.app.scene.activity
    me.app.do("play", square_name(puzzle.lines[0][0]))
    me.do(intent)
    assert (len(attempt.played), me.page.moment.text) == (intent == "leave", "")


def test_a_move_made_again_during_the_pause_gets_one_defence():
    me, puzzle = a_win_in(3)
    for intent in ("play", "undo", "play"):
        me.app.do(intent, square_name(puzzle.lines[0][0]))
    assert me.settle().page.board.marks == board_after(puzzle, puzzle.lines[0][:2])


def test_a_reload_keeps_the_moves_so_far_even_during_the_pause():
    me, puzzle = a_win_in(3, "ultimate")
    me.app.do("play", square_name(puzzle.lines[0][0]))
    for player in (me.new_tab(), me.reload()):  # The new tab starts from what is saved just now.
        assert player.page.board.marks == board_after(puzzle, puzzle.lines[0][:2])
    assert solve(me).reload().status.endswith("wins Solved!")


def test_a_bookmark_is_followed_only_as_far_as_the_solution_goes():
    me, puzzle = a_win_in(3)
    played = puzzle.lines[0][:2]
    me.do("puzzle", f"3040 {write_moves(played)}{wrong_square(puzzle, played)}")
    assert me.page.board.marks == board_after(puzzle, played)
    assert "No puzzle has the number 999" in me.do("puzzle", "999").notice


@pytest.mark.parametrize(
    ("bookmark", "title"), [("puzzle 3", "Puzzle 4 of 20"), ("shared_puzzle c3b2b3", "A puzzle")]
)
def test_the_first_releases_bookmarks_keep_their_meaning(bookmark, title):
    me = Visitor().do(*bookmark.split())
    assert (me.app.scene.tab.bookmark, me.reload().page.score) == (bookmark, title)


@pytest.mark.parametrize("game", ["Classic", "Infinite", "Ultimate", "Gomoku"])
def test_a_puzzle_and_its_task_outlast_a_reload_and_sharing(game):
    me = Visitor().press("Menu", "Puzzles", game, "Skip")
    marks, task = me.page.board.marks, me.card
    friend = Visitor(me.reload().share())
    for player in (me, friend, friend.new_tab().reload()):
        assert (player.page.board.marks, player.card) == (marks, task)
    assert "win in one move" in me.press("Copy link").card


@pytest.mark.parametrize(
    ("fragment", "title", "rules"),
    [
        ("#puzzle=c3b2b3&rules=gomoku", "A puzzle", "Classic"),
        ("#puzzle=c3-b2-b3", "A puzzle", "Classic"),
        ("#puzzle=classic-7", "Puzzle 7 of 20", "Classic"),
        ("#puzzle=Ultimate-17%20Try%20this!", "Puzzle 17 of 100", "Ultimate"),
        ("#puzzle=infinite", "Puzzle 1 of 40", "Infinite"),
    ],
)
def test_links_old_and_new(fragment, title, rules):
    page = Visitor(fragment).page
    assert (page.score, page.bar.rules, page.notice.text) == (title, rules, "")


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("chess-1", 'no puzzles called "chess". Choose daily, or one of classic, infinite'),
        ("gomoku-101", 'go from 1 to 100, so there is no "101"'),
        ("gomoku-0", 'there is no "0"'),
        ("infinite-two", 'go from 1 to 40, so there is no "two"'),
        ("17", '"17", is not a square'),
        ("a1a1", "Move 2 (a1) is illegal"),
    ],
)
def test_a_bad_link_names_its_cause_and_changes_nothing(value, cause):
    me = Visitor().play("b2")
    before = dict(me.device.stored)
    assert cause in me.open("#puzzle=" + value).notice
    assert (me.board, me.device.stored) == ("b2", before)


def test_a_puzzle_that_is_on_its_way_gives_way_to_a_later_link():
    me = Visitor("#puzzle=c3b2b3").do("leave")
    me.app.do("link", "#puzzle=c3b2b3")
    assert me.open("#moves=a1").board == "a1"


def test_everybody_has_the_same_daily_puzzle_and_it_outlasts_midnight():
    late = FakeDevice()
    late.time = (late.time // DAY + 1) * DAY - 600_000
    me, friend = (
        Visitor().press("Menu", "Puzzles", "Today’s puzzle"),
        Visitor("#puzzle=daily", late),
    )
    marks = me.page.board.marks
    assert (friend.page.board.marks, friend.page.score[:14]) == (marks, "Today’s puzzle")
    link = solve(me).share()
    assert f"puzzle={set_of(solved(me)[0]).name}-" in link
    assert "· Solved" in text_of(me.press("Menu", "Puzzles").sheet)
    late.time += DAY
    assert friend.reload().page.board.marks == friend.open(link).page.board.marks == marks
    assert friend.open("#puzzle=daily").page.board.marks != marks


def test_two_tabs_add_to_the_same_progress():
    me = Visitor("#puzzle=gomoku-1")
    solve(me.new_tab("#puzzle=infinite-1"))
    assert solved(solve(me).reload()) == [1000, 3000]


def test_nothing_of_the_puzzles_is_fetched_until_they_are_wanted():
    me = Visitor().play("b2").press("Menu")
    assert not [module for module in me.host.fetched if "puzzles" in module]
    me.host.missing = ["puzzles.css"]
    assert (me.press("Puzzles").page.sheet.problem, me.board) == ("puzzles.css is missing.", "b2")


def test_a_move_that_wins_more_slowly_is_told_so_and_is_no_mistake():
    me = Visitor("#puzzle=gomoku-24", FakeDevice(has_worker=True, readings_a_second=3000))
    marks = me.page.board.marks
    assert me.play("h12").notice == "h12 wins too, but there is a quicker way."
    assert (me.cells("mistake"), me.page.board.marks, solved(me)) == ("", marks, [])
    assert me.play("a1").notice.startswith("Not quite: a1 does not force a win in 2 moves.")
    assert (me.cells("mistake"), me.host.worker_starts) == ("a1", 0)


@pytest.mark.parametrize("place", [1, 8, 20])
def test_a_classic_puzzle_from_a_friend_counts_and_leads_on(place):
    me = solve(Visitor(Visitor(f"#puzzle=classic-{place}").share()))
    assert (me.page.score, solved(me)) == (f"Puzzle {place} of 20", [place - 1])
    assert me.press("Next puzzle").page.score == f"Puzzle {place % 20 + 1} of 20"


def test_a_position_that_is_in_no_set_leads_to_the_course():
    me = solve(Visitor("#puzzle=c3b2b3"))
    assert (solved(me), me.press("Next puzzle").page.score) == ([], "Puzzle 1 of 20")
