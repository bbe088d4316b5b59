"""Test `GameState.from_text` on every form of a pasted game, and on every refusal."""

# ruff: noqa: RUF001
import itertools
import random
import re

import pytest

from tests.interpreters import run_portable
from tests.marks import slow
from ttt import GameState
from ttt.rules.drop_order import drop_order
from ttt.rules.notation import square_name
from ttt.terminal.styles.drawing import Drawing

LINK = "https://example.org/ttt/#v=2&rules=misere&moves=b2a1&opponent=human&you=X&end=1"
EMPTY_ROWS = ".......\n" * 4


def read(text, rules=None):
    game = GameState.from_text(text, rules)
    return f"{game.rules.name}: {' '.join(map(square_name, game.moves))}"


def marks(game):
    return "/".join("".join(row) for row in game.board).replace(" ", "-")


def short(value):
    return ascii(value)[:40]


READ = {
    "classic: b2 a1 c3": [
        "b2a1c3",
        "\ufeff1. B2 A1\r\n2. C3 *\r\n",
        "```\nb2 a1 c3\n```",
        "Look at this!\n```text\nb2 a1 c3\n```\nWho wins?",
        "[12:01] Ann: b2 a1 c3",
        "My game\nb2 a1 c3",
        "Moves:\nb2 → a1 → c3",
        "棋谱：b2 a1 c3",
        "X:b2 O:a1 X:c3",
        "- b2\n- a1\n- c3",
        "> **b2** a1 c3",
        '[Event "Lunch"]\n[Round "2"]\n\n1. b2 a1 2. c3',
        "| Move | X | O |\n|---|---|---|\n| 1 | b2 | a1 |\n| 2 | c3 | |",
        "GameState.from_moves('b2 a1 c3', rules='classic')",
        "#moves=b2 a1 c3 good luck",
        "(;GM[4]SZ[3];B[bb];W[aa];B[cc])",
    ],
    "ultimate: e5 f4 i1": [
        "e5 f4 i1",
        "https://uttt.ai/init?actions=x40o38x20",
        "https://uttt.ai/init?actions=x40o3\r\n8x20\r\nBye",
        "Try <www.uttt.ai/init?actions=X40O38X20&utm=1>, it is good.",
        "[game](https://uttt.ai/init?actions=x40o38x20).",
    ],
    "gomoku: h8 g6 f6 g5": ["h8g6f6g5", "Black: H8 White: G6 Black: F6 White: G5"],
    "gomoku: h8 h9 i7": [
        "<move>h8 h9 i7</move>",
        "<move>h8</move><move>h9</move><move>i7</move>",
        '<game id="1" alt="j9">\n<move>h8 h9 i7</move>\n<info>B=12</info></game>'
        "<game><move>a1</move></game>",
    ],
    "gomoku: b2 a1": ["Gomoku: b2 a1", "gomoku\nb2 a1", "#rules=gomoku&moves=b2a1"],
    "gomoku: h8 i8 h9": [
        "(;GM[4]SZ[15];B[hh];W[ih];B[hi])",
        "(;GM[1]SZ[15]KM[0.0];B[hh];W[ih];B[hi])",
        "(;B[hh];W[ih];B[hi])",
        ";B[hh];W[ih];B[hi]",
        "Here (as promised):\n(\r\n ;FF[4] GM[4]\r\n;B [hh]\r\n;W[ih]\r\n;B[hi]\r\n;)\r\nBye :)",
        r"(;GM[4]C[a \] b ;W[aa\]) \\];B[hh]C[:) 好];W[ih]LB[aa:1][bb:2];B[hi])",
        f"(;GM[4]SO[{LINK}];B[hh];W[ih];B[hi])",
        "(;GM[4];B[hh](;W[ih](;B[hi])(;B[aa]))(;W[bb]))",
        "(;GM[4];B[hh];W[ih];B[hi])(;GM[1];B[aa])",
        "(;GaMe[4]SiZe[15];Black[hh];White[ih];Black[hi];White[];Black[tt])",
        "(;GM[4]AB[hh]AW[ih];B[hi])",
        "(;GM[4]AB[hh:hi]AW[ih]PL[W])",
        "(;GM[4];B[hh]C[" + "Long. " * 15_000 + "];W[ih];B[hi])",
    ],
    "9x12-5: l9 a1": ["(;GM[4]SZ[12:9];B[li];W[aa])", "9x12-5: l9 a1"],
    "gravity: d6 d5 e6 c6": [
        "4453",
        "4453.",
        "4 4 5 3",
        "[4, 4, 5, 3]",
        "4-4-5-3",
        "44 53",
        "4\n4\n5\n3\n",
        "٤٤٥٣",
        "1. 4 4 2. 5 3",
        "1. 4 4 2. 5 3. ",
        "1) 4 4\n2) 5 3 1-0",
        "1.4 2.4 3.5 4.3",
        "1 4 4\n2 5 3",
        "X 4 O 4 X 5 O 3",
        "Moves: 4453",
        "gravity: d1 d2 e1 c1",
        "gravity: D D E C",
        "See https://solver.example/en/?pos=4453.",
    ],
    "gravity: d6 d5 e6 c6 a6": ["44531 -2", "44531 0"],
    "misere: b2 a1": [
        LINK,
        f"Game #3, 1+1=2: <{LINK}>.\nYour move = b3?",
        f"[the game]({LINK})",
        LINK.replace("oppo", "oppo\r\n"),
        LINK.replace("&", "&amp;"),
        ">>> game\nGameState.from_moves('b2 a1', rules='misere')",
    ],
}


@pytest.mark.parametrize(
    ("text", "game"), [(text, game) for game in READ for text in READ[game]], ids=short
)
def test_a_text_is_read_as_its_game(text, game):
    assert read(text) == game


@pytest.mark.parametrize(
    ("text", "rules", "game"),
    [
        ("b2 a1", "infinite", "infinite: b2 a1"),
        ("1. d1 d2 2. c1", "gravity", "gravity: d6 d5 c6"),
        ("d6 d5 c6", "gravity", "gravity: d6 d5 c6"),
        ("DdC", "gravity", "gravity: d6 d5 c6"),
        ("(;GM[4]SZ[9];B[ee])", "9x9-4", "9x9-4: e5"),
        ("X...\n....\n....\n...O", "4x4-4", "4x4-4: a1 d4"),
        (" X  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15  O", "4x4-4", "4x4-4: a1 d4"),
    ],
    ids=short,
)
def test_the_game_may_be_given(text, rules, game):
    assert read(text, rules) == game


def test_from_moves_takes_columns_but_counts_rows_only_from_the_top():
    assert GameState.from_moves("4453", "gravity").board[5] == list("  OXX  ")
    with pytest.raises(ValueError, match="falls to d6"):
        GameState.from_moves("d1", "gravity")


def test_a_subclass_gets_a_game_of_its_own_class():
    class Mine(GameState):
        pass

    assert type(Mine.from_text("4453")) is Mine


BOARDS = [
    "X| |O\n-----\n |X| \n-----\nO| | ",
    " X |   | O\n---+---+---\n   | X |\n---+---+---\n O |   |",
    "X |   | O\n---------\n| X |\n---------\nO |   |",
    " X |   | O \r---|---|---\r   | X |   \r---|---|---\r O |   |   ",
    "X| |O\n-|-|-\n |X| \n-|-|-\nO| | ",
    "-------------\n| X |   | O |\n-------------\n|   | X |   |\n-------------\n| O |   |   |\n---",
    "|X| |O|\n| |X| |\n|O| | |",
    "|X| |O\n| |X| \n|O| | ",
    "X| |O|\n |X| |\nO| | |",
    "|x|_|o|\n|_|x|_|\n|o|_|_|",
    "_X_|___|_O_\n___|_X_|___\n O |   |   ",
    "   |   |\n X |   | O\n   |   |\n-----------\n   |   |\n   | X |\n   |   |\n-----------\n"
    "   |   |\n O |   |\n   |   |",
    "     |     |\n  X  |  -  |  O\n_____|_____|_____\n     |     |\n  -  |  X  |  -\n"
    "_____|_____|_____\n     |     |\n  O  |  -  |  -\n     |     |",
    "---------\n| X   O |\n|   X   |\n| O     |\n---------",
    "|X O|\n| X |\n|O  |",
    "┌───┬───┬───┐\n│ X │   │ O │\n├───┼───┼───┤\n│   │ X │   │\n├───┼───┼───┤\n│ O │   │   │\n"
    "└───┴───┴───┘",
    "| X |   | O |\n|:-:|:-:|:-:|\n|   | X |   |\n| O |   |   |",
    "|   |   |   |\n|---|---|---|\n| X |   | O |\n|   | **X** |   |\n| O |   |   |",
    "|   | a | b | c |\n|---|---|---|---|\n| 1 | X |   | O |\n| 2 |   | X |   |\n| 3 | O | | |",
    "    0   1   2\n0   X |   | O\n   ---+---+---\n1     | X |\n   ---+---+---\n2   O |   |",
    "  | 1 | 2 | 3\nA | X |   | O\nB |   | X |  \nC | O |   |  ",
    "3 X . O\n2 . X .\n1 O . .\n  a b c",
    "  1 2 3\n1 X - O 1\n2 - X - 2\n3 O - - 3",
    "X | 2 | O\n4 | X | 6\nO | 8 | 9",
    "X 1 O\n3 X 5\nO 7 8",
    "X|8|O\n4|X|6\nO|2|3",
    "X-0\n-X-\n0--",
    "х·о\n·х·\nо··",
    "X * O\n* X *\nO * *",
    "❌⬜⭕\n⬜❌⬜\n⭕️⬜⬜",
    "❌2️⃣⭕\n4️⃣❌6️⃣\n⭕8️⃣9️⃣",
    "\x1b[1;31mX\x1b[0m . O\n. X .\nO . .",
    "[['X', ' ', 'O'], [' ', 'X', ' '], ['O', ' ', ' ']]",
    'board = [\n    ["X", None, "O"],\n    [None, "X", None],\n    ["O", None, None],\n]',
    "[['X' '' 'O']\n ['' 'X' '']\n ['O' '' '']]",
    "[['X', 0, 'O'], [0, 'X', 0], ['O', 0, 0]]",
    "[[ 1  0 -1]\n [ 0  1  0]\n [-1  0  0]]",
    "1 0 2\n0 1 0\n2 0 0",
    "['X', ' ', 'O', ' ', 'X', ' ', 'O', ' ', ' ']",
    '["X-O", "-X-", "O--"]',
    '["X O", " X ", "O  "]',
    "[X][ ][O]\n[ ][X][ ]\n[O][ ][ ]",
    "X\t\tO\n\tX\t\nO\t\t",
    "X,,O\n,X,\nO,,",
    "X O\n X \nO  ",
    "X-O/-X-/O--",
    r'" X |   | O \n-----\n   | X |   \n-----\n O |   |   \n"',
    "X-O -X- O--",
    "X.O.X.O..",
    "x,-,o,-,x,-,o,-,-",
    "// X |   | O\n//   | X |\n// O |   |",
    "\ufeffWho wins? It is X's turn:\r\n```\r\nX.O\r\n.X.\r\nO..\r\n```\r\nThanks",
    "Player 2 (O) moved.\nX . O\n. X .\nO . .\nEnter a row and a column for X:",
]


@pytest.mark.parametrize("text", BOARDS, ids=short)
def test_a_board_however_it_is_drawn(text):
    game = GameState.from_text(text)
    assert (game.rules.name, marks(game)) == ("classic", "X-O/-X-/O--")


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("|   |\n| X |\n|   |", "---/-X-/---"),
        ("X--\n---\n---", "X--/---/---"),
        ("X  \n   \n   ", "X--/---/---"),
        ("     \n  X O\n     ", "---/-XO/---"),
        ("\t\t\n\tX\t\n\t\t", "---/-X-/---"),
        ("  1 2 3\n1  | | \n2  | | \n3  | | ", "---/---/---"),
        ("0 1 2\n3 X 5\n6 7 8", "---/-X-/---"),
        ("0 2 3\n4 X 6\n7 8 9", "O--/-X-/---"),
        ("1 | 2 | 3\n4 | X | 6\n7 | 8 | 9", "---/-X-/---"),
        ("1 2 3\n4 5 6\n7 8 9", "---/---/---"),
        ("X0X\nX00\n0XX", "XOX/XOO/OXX"),
        ("0|1|0\n1|0|0\n2|0|2", "-X-/X--/O-O"),
    ],
    ids=short,
)
def test_what_looks_like_a_label_or_a_rule_may_be_a_row(text, board):
    assert marks(GameState.from_text(text)) == board


@pytest.mark.parametrize("rows", ["| X |   | O |\n|   | X |   |\n| O |   |   |", BOARDS[5]])
def test_from_board_takes_outer_bars(rows):
    for given in (rows, rows.splitlines()):
        assert marks(GameState.from_board(given)) == "X-O/-X-/O--"


@pytest.mark.parametrize(
    "text",
    [
        EMPTY_ROWS + "...O...\n..OXX..",
        EMPTY_ROWS + "...Y...\n..YRR..\n1234567",
        EMPTY_ROWS.replace(".", "⚪") + "⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🟡🔴🔴⚪⚪\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        EMPTY_ROWS.replace(".", "0 ") + "0 0 0 2 0 0 0\n0 0 2 1 1 0 0",
        "|0|1|2|3|4|5|6|\n" + "| | | | | | | |\n" * 4 + "| | | |O| | | |\n| | |O|X|X| | |\n=====",
        "|       |\n" * 4 + "|   O   |\n|  OXX  |\n+-------+",
    ],
    ids=short,
)
def test_a_board_of_four_in_a_row(text):
    assert GameState.from_text(text).key() == GameState.from_moves("4453", "gravity").key()


@pytest.mark.parametrize("rules", ["classic", "gomoku", "gravity", "4x5-4", "9x9-5", "19x19-5"])
def test_the_boards_of_the_terminal_are_read_in_every_style(rules):
    game, dice = GameState(rules), random.Random(rules)
    while game.winner() is None:
        game.add_move(dice.choice(game.legal_moves()))
        if len(game.moves) > 12 and game.winner() is None:
            continue
        rows = ["".join(row) for row in game.board]
        for text in (
            str(game),
            "\n".join(Drawing(game, lambda text, _: text).lines()),
            "\n".join(Drawing(game, lambda text, code: f"\x1b[{code}m{text}\x1b[0m").lines()),
            "\n".join(rows).lower().replace(" ", "_"),
            "\n".join(" ".join(row.replace(" ", "-")) for row in rows),
        ):
            given = rules if rules[0].isdigit() else None
            assert GameState.from_text(text, given).key() == game.key(), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "no game in that text")
            for text in ("", " \n", "hello", "cafe", "https://a.b/c1")
        ],
        ("b2 a1 b2", "no game of classic. Move 3 (b2) is illegal. Square b2 is already taken"),
        ("h8 i9 j10 h8", "no game of gomoku. Move 4 (h8)"),
        ("h8 middle", 'Move 2, "middle", is not a square'),
        ("3. e2 a1 1. d1 d2", 'out of order at "1."'),
        ("4444444", "no game of gravity. Move 7 (4) is illegal. That column is full."),
        ("4483", "Move 3 (8) is illegal. The columns run from 1 to 7."),
        ("3 0", "Move 2 (0) is illegal. The columns run from 1 to 7."),
        ("12121212", "Move 8 (b3) is illegal. The game is over."),
        ("44531 2", "may be a move or a solver’s score"),
        ("(1, 1), (2, 2)", "Pairs of numbers"),
        ("[[1, 1], [2, 2]]", "Pairs of numbers"),
        ("1,1 2,2", "Pairs of numbers"),
        ("12:45", "Write the columns as numbers"),
        ("gravity: d1 d3", "Move 2 (d3) is illegal. A mark in that column falls to d2."),
        ("XOO\n---\n---", "X has 1 mark and O has 2"),
        ("I played 4453, what now?", 'If "4453" is a game of four in a row, paste it without'),
        ("see you at 7, in room 908", "There is no game in that text"),
        ("XX-\n---\n---", "no game of classic. X has 2 marks and O has 0"),
        ("X-O\n-X-", "has 3 rows, not 2"),
        ("X 2 3\n4 5 6", "has 3 rows, not 2"),
        ("X-O\n-X-\n---\n\nX-O\n-X-\nO--", "classic. That game’s board has 3 rows, not 6"),
        ("X|O| \nX|O\n | | ", "Row 2 should have 3 squares, and has 2"),
        ("X|O| \nX|?| \n | | ", 'Square b2 holds "?"'),
        ("1 2 3\nX . .\n. O .", 'Square a1 holds "1"'),
        (str(GameState.from_moves("e5", "ultimate")), "ultimate. There the order of the moves"),
        (EMPTY_ROWS + "X......\n.O.....", "no game of gravity. The mark at a5 floats"),
        (EMPTY_ROWS + "X......\nO......", "No order of turns"),
        (EMPTY_ROWS + "OOOO...\nXXXX..X", "Both X and O have a line"),
        (EMPTY_ROWS + "OOXO...\nXXXXO..", "lies on top of the winning one"),
        (LINK[:-9], "cut short"),
        ("#rules=chess", "no game called"),
        ("#puzzle=daily", "to a puzzle"),
        ("https://uttt.ai/init?actions=x40x38", "Move 2 belongs to O."),
        ("https://uttt.ai/init?actions=x40o81", 'Move 2, "o81", is not a move'),
        ("https://uttt.ai/init?actions=x40o0", "must be in the centre board"),
        ("https://uttt.ai/init?state=" + "0" * 90 + "190", "a position but no moves"),
        ("(;GM[1]SZ[19];B[hh])", "as Go or another game"),
        ("(;GM[1]SZ[15]KM[6.5];B[hh])", "as Go or another game"),
        ("(;GM[11]SZ[15];B[hh])", "as Go or another game"),
        ("(;SZ[19];B[dd];W[cc])", "as Go or another game"),
        ("(;GM[4]SZ[20];B[hh])", "20×20 cannot be played"),
        ("(;GM[4]SZ[big];B[hh])", 'cannot be read at "SZ[big]"'),
        ("(;GM[4];B[hh];W[];B[hi])", "Move 2 is a pass"),
        ("(;GM[4];W[hh])", "Move 1 belongs to X."),
        ("(;GM[4];B[hh];W[pp])", "Move 2 (p16) is illegal. It is off the board."),
        ("(;GM[4];B[h8])", 'cannot be read at "h8"'),
        ("(;GM[4];B[hh];AW[aa])", "adds or removes stones"),
        ("(;GM[4]AB[aa][bb])", "X has 2 marks and O has 0"),
        ("(;GM[4];B[hh];W[i", "cut short"),
        ("(;GM[4];B[hh]C[Ann [5k]: hi :) ];W[ih])", "cannot be read at"),
        ("a1 " * 4000, "may have 10000 characters"),
        ("(;C[" + "a" * 100_000 + "])", "may have 100000 characters"),
        (b"b2", "not of type bytes"),
    ],
    ids=short,
)
def test_what_cannot_be_read_gets_its_cause(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        GameState.from_text(text)


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        (LINK, "classic", "names another game: misere"),
        ("(;GM[4];B[aa])", "classic", "names another game: gomoku"),
        ("h8", "classic", "It is off the board."),
        ("b2", "chess", "no game called"),
        ("b2", "", "no game called"),
    ],
)
def test_a_given_game_is_the_only_one_tried(text, rules, cause):
    with pytest.raises(ValueError, match=cause):
        GameState.from_text(text, rules)


def test_an_order_of_drops_is_found_just_when_there_is_one():
    orders = {}
    for order in itertools.product(range(3), repeat=6):
        columns = ["".join("XO"[at % 2] for at in range(6) if order[at] == col) for col in range(3)]
        orders.setdefault(tuple(columns), []).append(list(order))
    cuts = itertools.combinations_with_replacement(range(7), 2)
    for (one, two), cells in itertools.product(cuts, set(itertools.permutations("XXXOOO"))):
        columns = ["".join(part) for part in (cells[:one], cells[one:two], cells[two:])]
        good = [order for order in orders.get(tuple(columns), []) if order[-1] != 1]
        assert drop_order(columns, [0, 2]) in (good or [None])


@pytest.mark.parametrize("interpreter", ["cpython", "micropython", slow("pyodide")])
def test_the_reader_survives_mangled_texts_and_gives_random_games_back(interpreter):
    read, refused = map(int, run_portable(interpreter, "fuzz_reader.py").split())
    assert min(read, refused) > 30


@pytest.mark.parametrize(
    "text",
    [
        "Red: 4, Yellow: 4, Red: 5",
        "Yellow: 4\nRed: 4\nYellow: 5",
        "[12:30] Ann: 445",
        "Four in a row: d6 d5 e6",
        "[[0. 0. 0. 0. 0. 0. 0.]\n" * 4 + " [0. 0. 0. 2. 0. 0. 0.]\n [0. 0. 0. 1. 1. 0. 0.]]",
    ],
)
def test_four_in_a_row_as_programs_and_chats_show_it(text):
    assert GameState.from_text(text).key() == GameState.from_moves("445", "gravity").key()


@pytest.mark.parametrize("text", ["Ann: 4, Bob: 4, Ann: 5", "Ann: 4\nBob: 4\nAnn: 5"])
def test_moves_between_names_are_never_dropped_as_an_introduction(text):
    with pytest.raises(ValueError, match="no game"):
        GameState.from_text(text)
