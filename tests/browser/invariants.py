"""Check what must be true of the page in each kind of activity, whatever was tapped."""

import json
from functools import cache

from tests.portable.advisers import PlainAdviser, result
from ttt import DRAW
from ttt.match.match import Match
from ttt.match.record import read_record
from ttt.puzzles.catalog import CLASSIC, set_of
from ttt.puzzles.classic import course_puzzle, judge_all, puzzle_from
from ttt.rules.catalog import rules_named
from ttt.rules.notation import read_moves
from ttt.rules.state import replay
from ttt.web.activity import LESSON, PLAY, PUZZLE, SET_UP, STUDY
from ttt.web.tutorial import TutorialLesson

_SAVE = "ttt:/games/ttt/:save"
# This script reads all that the checks need in one task, so that the parts belong together.
LOOK = """() => ({
    kind: document.documentElement.dataset.activity,
    cells: [...document.querySelectorAll("#board button")].map(cell => cell.dataset.mark || " "),
    listed: [...document.querySelectorAll("#moves button")].map(move => move.textContent),
    shown: document.querySelector("#moves [aria-current]")?.dataset.do,
    standing: document.querySelector("#standing").className,
    card: document.querySelector("#card-text").textContent,
    has_sheet: document.querySelector("dialog").open,
    tab: JSON.parse(Object.values(sessionStorage)[0]),
    stored: {...localStorage},
})"""


def check_step(before, after):
    """Check the page after one tap or key, given what LOOK saw before and after it."""
    CHECKS[after["kind"]](after)
    kinds = {before["kind"], after["kind"]}
    # A sheet can remove games or reset the score. Nothing else in these activities may touch them.
    if kinds <= {PUZZLE, LESSON, SET_UP} and not (before["has_sheet"] or after["has_sheet"]):
        assert _games_and_results(after) == _games_and_results(before)


def _check_play(seen):
    """Check that the board and the list of moves show the game that is saved."""
    saved, (listed, game) = _saved_match(seen), _listed_game(seen)
    assert (listed, game.moves) == (saved.line, saved.game.moves)
    _check_board(seen, game, saved.record.resigned)


def _check_study(seen):
    """Check that the board shows the listed moves, which may differ from the saved game's."""
    _check_board(seen, _listed_game(seen)[1], _saved_match(seen).record.resigned)


def _check_puzzle(seen):
    """Check that only right moves reach the board, and that a finished puzzle is recorded."""
    intent, name, *played = seen["tab"]["bookmark"].split()
    number = int(name) if intent == "puzzle" else None
    if number is None or number in CLASSIC.numbers:
        start, right = _classic_puzzle(intent, name)
        game = _position_shown(seen, start, right)
        is_solved = game.moves != start.moves
    else:
        puzzle, moves = set_of(number).forced_win(number), read_moves("".join(played))
        assert moves in [line[: len(moves)] for line in puzzle.lines]
        game = replay(puzzle.rules, puzzle.opening + moves)
        is_solved = game.winner() is not None
    _check_board(seen, game)
    if is_solved and number is not None:
        assert number in _settings(seen)["solved"]


def _check_lesson(seen):
    """Check that the board is the lesson's position, with at most the move that it asks for."""
    lesson = TutorialLesson(int(seen["tab"]["bookmark"].split()[1]))
    wanted = list(lesson.view().cues) or lesson.game.legal_moves()
    _check_board(seen, _position_shown(seen, lesson.game, wanted))


def _check_set_up(seen):
    """Check that the board has just the marks that a reload would bring back."""
    name, *squares = seen["tab"]["bookmark"].split()[1].split(":")
    rules = rules_named(name)
    marks = {move: mark for mark, own in zip("XO", squares) for move in read_moves(own)}
    places = [(row, col) for row in range(rules.rows) for col in range(rules.cols)]
    assert seen["cells"] == [marks.get(place, " ") for place in places]
    if name == "gravity":
        resting = [(row, col) for row, col in marks if row == 5 or (row + 1, col) in marks]
        assert resting == list(marks)


CHECKS = {
    PLAY: _check_play,
    STUDY: _check_study,
    PUZZLE: _check_puzzle,
    LESSON: _check_lesson,
    SET_UP: _check_set_up,
}


def _check_board(seen, game, is_resigned=False):
    assert seen["cells"] == _cells(game)
    named = {None: game.current_player, DRAW: "tie"}.get(game.winner(), game.winner())
    assert is_resigned or seen["standing"] == named.lower()


def _cells(game):
    return [mark for row in game.board for mark in row]


def _position_shown(seen, start, moves):
    """Return the position that the board shows: one of `moves` after `start`, or else `start`."""
    return next((one for one in map(start.after, moves) if _cells(one) == seen["cells"]), start)


@cache
def _classic_puzzle(intent, name):
    """Return the position of a classic puzzle, and its right answers."""
    engine = PlainAdviser()
    if intent == "puzzle":
        puzzle = result(course_puzzle(int(name), engine))
    else:
        puzzle = result(puzzle_from(read_moves(name), engine))
    answers = result(judge_all(puzzle, engine))
    return replay("classic", puzzle.moves), [move for move in answers if answers[move].right]


def _saved_match(seen):
    place = seen["tab"]["game"]
    stored = seen["stored"].get(f"{_SAVE}:game:{place['id']}")
    return Match(read_record(json.loads(stored) if stored else place))


def _listed_game(seen):
    """Return the listed moves, and the position at the one that is marked as current."""
    listed = read_moves(" ".join(text.split()[-1] for text in seen["listed"][1:]))
    count = int(seen["shown"].split()[1])
    return listed, replay(_saved_match(seen).record.rules, listed[:count])


def _settings(seen):
    return json.loads(seen["stored"][f"{_SAVE}:settings"])


def _games_and_results(seen):
    stored = seen["stored"]
    games = {key: json.loads(stored[key]).get("moves") for key in stored if ":game:" in key}
    return games, {key: stored[key] for key in stored if ":point:" in key}
