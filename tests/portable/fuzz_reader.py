"""Write seeded random games in every form, read them back, and then read them mangled.

The script prints how many mangled texts were read and how many refused. Any error but ValueError is
raised.
"""

from ttt import GameState
from ttt.engine.dice import Dice
from ttt.rules.diagram import is_drawable
from ttt.rules.notation import LETTERS, square_name, write_moves

ROUNDS = 40
GAMES = ("classic", "gravity", "ultimate", "gomoku", "misere", "gravity", "infinite", "4x5-4")
PIECES = list("()[];:|-+=#&?%\\/.,'\"<> \t\r\n0189abxoXOBW²İß\0\u202e😀🔴│")
PIECES += ["", "", "\n\n", "```", "\x1b[", "%ff", "9" * 30, "AB[", "SZ[0]", "<move>", "1-0", "[]"]


def random_game(rules, dice):
    game = GameState(rules)
    for _ in range(1 + dice.below(50)):
        moves = game.legal_moves()
        if moves:
            game.add_move(moves[dice.below(len(moves))])
    return game


def records(game):
    """Yield the game in each form that keeps the order of its moves."""
    moves, name = list(game.moves), game.rules.name
    turns = list(enumerate(moves))
    yield write_moves(moves)
    yield repr(game)
    yield " ".join([f"{at + 1}. {square_name(move)}" for at, move in turns])
    yield f"Yours! https://example.org/#v=2&rules={name}&moves={write_moves(moves)}&end=1 Bye"
    if name == "gomoku":
        nodes = [f";{'BW'[at % 2]}[{LETTERS[col]}{LETTERS[row]}]" for at, (row, col) in turns]
        yield "(;GM[4]SZ[15]C[é \\] )]" + "".join(nodes) + "(;)(;B[aa]))"
    if name == "ultimate":
        numbers = [(row // 3 * 3 + col // 3) * 9 + row % 3 * 3 + col % 3 for row, col in moves]
        actions = ["xo"[at % 2] + str(number) for at, number in enumerate(numbers)]
        yield "https://uttt.ai/init?actions=" + "".join(actions)
    if name == "gravity":
        yield "".join([str(col + 1) for _, col in moves])
        yield " ".join([f"{at + 1}.{col + 1}" for at, (_, col) in turns])
        yield " ".join([LETTERS[col] + str(6 - row) for row, col in moves])


def drawings(game):
    """Yield the game in each form that shows only its board."""
    rows = ["".join(row) for row in game.board]
    yield str(game)
    yield repr(game.board)
    yield "\r\n".join(["│ " + " │ ".join(list(row)) + " │" for row in rows])
    yield "\n".join([f"{at + 1} " + row.replace(" ", ".") for at, row in enumerate(rows)])
    yield "\n".join(rows).replace("X", "❌").replace("O", "⭕").replace(" ", "⬜")


def mangled(text, dice):
    for _ in range(1 + dice.below(3)):
        start = dice.below(len(text) + 1)
        text = text[:start] + PIECES[dice.below(len(PIECES))] + text[start + dice.below(3) :]
    return text


def is_read(text, rules):
    try:
        GameState.from_text(text, rules)
    except ValueError as error:
        assert str(error).endswith("."), (text, str(error))
        return False
    except Exception:
        print(repr(text), rules)
        raise
    return True


def fuzz(seed):
    dice, rules = Dice(seed), GAMES[seed % len(GAMES)]
    game = random_game(rules, dice)
    texts = list(records(game))
    for text in texts:
        assert GameState.from_text(text, rules).moves == game.moves, text
    for text in drawings(game) if is_drawable(game.rules) else ():
        assert GameState.from_text(text, rules).key() == game.key(), text
        texts.append(text)
    return [is_read(mangled(text, dice), rules if dice.chance(30) else None) for text in texts]


outcomes = [outcome for seed in range(ROUNDS) for outcome in fuzz(seed)]
print(outcomes.count(True), outcomes.count(False))
