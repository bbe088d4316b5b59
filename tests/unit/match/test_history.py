"""Undo, browsing, the score and the computer's turns."""

import pytest

from tests.games import DRAWN, O_WINS, X_WINS
from tests.unit.match.sittings import board, match_after, play, recent
from ttt import GameOverError, Move
from ttt.match.match import Match, NotYourTurnError
from ttt.match.setup import make_setup


def test_a_first_match():
    match = Match()
    assert match.setup == ("classic", "human", "X")
    defaults = {"take_turns": False, "level": "easy", "analysis": False, "puzzles_solved": 0}
    assert vars(match.settings) == defaults


def test_play_after_a_win_is_refused_and_the_point_is_single():
    match = match_after(X_WINS)
    with pytest.raises(GameOverError):
        match.play(Move(1, 2))
    assert (match.score(), match.is_players_turn) == ((1, 0, 0), False)


def test_browsing_keeps_the_result_and_a_move_from_there_drops_it():
    match = match_after(X_WINS)
    match.timeline.show(3)
    assert match.undo()
    assert (board(match), match.score()) == ("a1a2", (1, 0, 0))
    play(match, "c3")
    assert (board(match), match.can_redo, match.score()) == ("a1a2c3", False, (0, 0, 0))


def test_a_jump_over_undone_moves_redoes_them():
    match = match_after(X_WINS)
    match.undo()
    match.timeline.show(5)
    assert match.score() == (1, 0, 0)


@pytest.mark.parametrize("count", [-1, 2])
def test_there_is_no_position_outside_the_game(count):
    with pytest.raises(IndexError, match=f"after {count} moves"):
        match_after("b2").timeline.show(count)


def test_taking_turns_swaps_marks_after_a_game_and_the_score_follows_the_player():
    match = Match()
    match.settings.take_turns = True
    for squares, you, score in [
        (X_WINS, "O", (1, 0, 0)),
        ("", "O", (1, 0, 0)),
        (X_WINS, "X", (1, 1, 0)),
        (DRAWN, "O", (1, 1, 1)),
        (O_WINS, "X", (2, 1, 1)),
    ]:
        play(match, squares).new_game()
        assert (match.setup.you, match.score()) == (you, score)


def test_each_opponent_and_game_has_its_own_score():
    match = match_after(X_WINS, opponent="easy")
    for setup in (make_setup(opponent="hard"), make_setup("misere", "easy")):
        match.new_game(setup)
        assert match.score() == (0, 0, 0)
        play(match, DRAWN)
    match.new_game(make_setup(opponent="easy", you="O"))
    assert match.score() == (1, 0, 0)


def test_a_reset_forgets_every_result_but_not_the_games():
    match = Match()
    for _ in range(2):
        play(match, X_WINS).new_game()
    match.reset_score()
    match.undo()
    assert (board(match), match.score()) == ("a1a2b1b2c1", (0, 0, 0))
    match.new_game()
    play(match, "a1 a2 b1 b2").reset_score()
    assert play(match, "c1").score() == (1, 0, 0)
    match.reset_score()
    assert match.score() == (0, 0, 0)


def test_a_retry_is_practice():
    match = match_after(X_WINS, opponent="easy")
    match.retry(4)
    assert (board(match), match.setup) == ("a1a2b1b2", ("classic", "easy", "X"))
    assert match.can_redo
    assert play(match, "c3 c2").score() == (1, 0, 0)


def test_unfinished_games_wait_in_a_short_list():
    match = Match()
    for square in ["a1", "a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "a1", "c3"]:
        play(match, square).new_game()
    play(match, "b2 a1")
    assert recent(match) == ["c3", "a1", "b3", "a3", "c2", "b2", "a2", "c1"]
    match.resume(match.archive.recent[1])
    assert (board(match), recent(match)[:3]) == ("a1", ["b2a1", "c3", "b3"])


@pytest.mark.parametrize(("you", "turns"), [("X", [4, 2, 0]), ("O", [3, 1])])
def test_against_the_computer_undo_and_redo_go_from_turn_to_turn(you, turns):
    match = match_after(X_WINS, opponent="easy", you=you)
    for count in turns:
        assert match.undo()
        assert (len(match.game.moves), match.request()) == (count, None)
    assert not match.undo()
    for count in [*turns[-2::-1], 5]:
        assert match.redo()
        assert len(match.game.moves) == count


def test_the_player_cannot_move_for_the_computer():
    match = match_after("a1", opponent="easy")
    with pytest.raises(NotYourTurnError, match=r"^Wait a moment: it is the computer's turn.$"):
        match.play(Move(2, 2))
    play(match, "b2").timeline.show(1)
    assert match.request() is None
    with pytest.raises(NotYourTurnError, match=r"^You cannot move from this earlier position"):
        match.play(Move(2, 2))


@pytest.mark.parametrize(
    "interrupt",
    [
        Match.undo,
        Match.new_game,
        lambda match: match.timeline.show(0),
        lambda match: (match.undo(), play(match, "c3")),
        lambda match: (match.new_game(make_setup(opponent="hard")), play(match, "a1")),
    ],
)
def test_a_stale_reply_is_dropped(interrupt):
    match = match_after("a1", opponent="easy")
    request = match.request()
    interrupt(match)
    assert not match.reply(request, Move(1, 1))
    assert "b2" not in board(match)


def test_no_reply_is_wanted_after_the_end():
    assert match_after(X_WINS, opponent="easy").request() is None


def test_the_computers_opening_does_not_bury_the_cleared_game():
    match = match_after(X_WINS, opponent="easy", you="O")
    for _ in range(2):
        match.new_game()
        play(match, "b2")
    assert match.undo()
    assert (board(match), recent(match)) == ("a1a2b1b2c1", [])


@pytest.mark.parametrize("setup", [{"opponent": "easy"}, {"you": "O"}])
def test_one_move_of_the_players_makes_a_game(setup):
    assert match_after("b2", **setup).is_begun
    assert match_after("b2 a1", opponent="easy", you="O").is_begun
