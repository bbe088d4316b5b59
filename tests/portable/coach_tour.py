"""Print what the coach says about a few games. All three Pythons must print the same."""

from advisers import PlainAdviser, result

from ttt import GameState
from ttt.coach import comments, hint
from ttt.coach.analysis import describe
from ttt.coach.evaluation import evaluation_of
from ttt.coach.hints import explain
from ttt.coach.review import Review
from ttt.engine.verdict import Assessment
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
    review = Review(game, game.winner())
    result(review.finish(engine))
    print([review.scores[index] for index in sorted(review.scores)])
    print([comments.remark(review, index) for index in range(len(review.moves))])
    for sides in ("X", "O", "XO"):
        mistake = review.headline(sides)
        print(comments.summary(review, sides), mistake and comments.in_plain_words(mistake))
    while game.undo_last():
        assessment = result(engine.assess(game, 1))
        score, lines = evaluation_of(game, engine.engine, 1)
        print(score, [write_moves(line) for line in lines])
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
