"""Print the puzzles, and what the page says of some. All three Pythons must print the same."""

from advisers import PlainAdviser, result
from devices import FakeDevice, Window

from ttt.puzzles.catalog import FORCED, SETS, daily_number
from ttt.puzzles.classic import COURSE_LENGTH, course_puzzle, judge_all, puzzle_from
from ttt.rules.notation import square_name, write_moves

engine = PlainAdviser()
for number in range(COURSE_LENGTH):
    puzzle = result(course_puzzle(number, engine))
    rebuilt = result(puzzle_from(puzzle.moves, engine))
    assert rebuilt == puzzle, (rebuilt, puzzle)
    print(write_moves(puzzle.moves), puzzle.task)
    for move, answer in sorted(result(judge_all(puzzle, engine)).items()):
        print(" ", square_name(move), answer.text)

print([daily_number(20_000 + day) for day in range(30)])

window = Window(FakeDevice(), "#puzzle=daily")
print(window.page.score)
for puzzles in FORCED:
    for _, group in puzzles.groups():
        line = puzzles.forced_win(group[0]).lines[-1]
        window.do("link", "#puzzle=" + puzzles.name_of(group[0]))
        for move in line[::2]:
            wrong = [one for one in window.app.scene.activity.game.legal_moves() if one != move]
            print(window.do("hint").page.card.text)
            if wrong and move == line[0]:
                print(window.do("play", square_name(wrong[0])).page.notice.text)
            print(window.do("play", square_name(move)).reload().page.status.detail)

for name in [""] + [puzzles.name for puzzles in SETS]:
    print(window.do("puzzles", name).page.sheet.html)
