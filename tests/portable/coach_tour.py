"""Prints what the coach says about a few games. All three Pythons must print the same."""

from advisers import PlainAdviser, result

from ttt import GameState
from ttt.coach import hint
from ttt.coach.analysis import describe
from ttt.coach.hints import explain
from ttt.coach.review import review
from ttt.engine.verdict import Assessment
from ttt.puzzles.classic import COURSE_LENGTH, course_puzzle, judge, puzzle_from
from ttt.rules.notation import read_moves, write_moves

engine = PlainAdviser()


def game_after(rules, moves):
    game = GameState(rules)
    for move in read_moves(moves):
        game.add_move(move)
    return game


print(hint(game_after("classic", "c3b2b3")).reason)

for rules, moves in (("classic", "a1b2c3c1a3a2b3"), ("misere", "a1b2b1a2c1")):
    game = game_after(rules, moves)
    for sides in ("X", "O", "XO"):
        print(result(review(game, sides, engine, 4)).text)
    while game.undo_last():
        assessment = result(engine.assess(game, 1))
        advice = explain(game, assessment)
        print(advice.kind, advice.idea, advice.reason)
        print(", ".join([describe(assessment.verdicts[move]) for move in game.legal_moves()]))

# The assessments are given, as a search's result would depend on the interpreter's speed.
for rules, moves, best in (
    ("gomoku", "h8a1i8a3j8a5", "k8"),
    ("gomoku", "h8a1i8a3j8", "k8"),
    ("gomoku", "h8a1i8a3", "j8"),
    ("19x19-5", "s19a1r18a3q17a5p16", "o15"),
    ("ultimate", "e4e2e6e8", "e5"),
):
    print(explain(game_after(rules, moves), Assessment(read_moves(best)[0], {}, 0.7)).reason)

for number in range(COURSE_LENGTH):
    puzzle = result(course_puzzle(number, engine))
    assert result(puzzle_from(puzzle.moves, engine)) == puzzle
    print(write_moves(puzzle.moves), puzzle.task)
    for move in game_after("classic", write_moves(puzzle.moves)).legal_moves():
        print(" ", result(judge(puzzle, move, engine)).text)
