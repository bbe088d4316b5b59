"""Check what every rule set promises, without pytest, so that all three Pythons can run it."""

from ttt import (
    DRAW,
    GameOverError,
    GameState,
    IllegalMoveError,
    Move,
    OccupiedError,
    OutOfRangeError,
)
from ttt.rules.catalog import NAMED
from ttt.rules.notation import square_name, write_moves
from ttt.rules.position import BLOCKED, IN_LINE
from ttt.rules.state import replay

SIZES = ["4x3-3", "3x7-5", "4x4-4", "19x19-3"]


def expect(got, wanted, where):
    """Fail with both values, since MicroPython has no pytest to show them."""
    assert got == wanted, ("got", got, "wanted", wanted, "at", where)


def snapshot(game):
    return (
        game.board,
        list(game.moves),
        game.current_player,
        game.legal_moves(),
        game.winner(),
        game.winning_lines(),
        game.small_boards(),
        game.regions(),
        game.cues(),
        str(game),
    )


def refusal(game, move):
    """Return the type of the error with which `game` refuses `move`."""
    try:
        game.add_move(move)
    except IllegalMoveError as error:
        assert str(error), (type(error), game, move)
        return type(error)
    raise AssertionError(f"{move} was accepted")


def check_unfinished(game):
    before = snapshot(game)
    board, legal = game.board, game.legal_moves()
    rows, cols = game.rules.rows, game.rules.cols
    assert legal, repr(game)
    expect(legal, sorted(legal), game)
    expect(game.current_player, "XO"[len(game.moves) % 2], game)
    expect(game.winning_lines(), [], game)
    assert not game.last_player_won(), repr(game)
    for outside in [(-1, 0), (0, -1), (rows, 0), (0, cols), (0.5, 0), ("1", 1)]:
        expect(refusal(game, Move(*outside)), OutOfRangeError, (game, outside))
    allowed, cues = set(legal), game.cues()
    for region in game.regions():
        expect(region.is_playable, bool(allowed & set(region.cells)), game)
    for move in [Move(row, col) for row in range(rows) for col in range(cols)]:
        is_empty = board[move.row][move.col] == " "
        expect(
            cues.get(move) == BLOCKED, is_empty and game.landing(move) not in allowed, (game, move)
        )
        if move not in allowed:
            expect(refusal(game, move) is OccupiedError, not is_empty, (game, move))
    board[0][0] = "?"
    game.moves.push(Move(0, 0))
    expect(snapshot(game), before, game)


def check_finished(game):
    expect(game.legal_moves(), [], game)
    expect(refusal(game, Move(-1, 0)), GameOverError, game)
    expect(game.winner() == DRAW, game.winning_lines() == [], game)
    expect(game.last_player_won(), game.winner() == "OX"[len(game.moves) % 2], game)
    expect(snapshot(replay(game.rules.name, game.moves)), snapshot(game), game)
    expect(GameState.from_moves(write_moves(game.moves), game.rules.name).key(), game.key(), game)
    if game.rules.family in ("gravity", "grid", "misere"):
        expect(GameState.from_board(str(game), game.rules.name).key(), game.key(), game)
    assert game.rules.name in repr(game), repr(game)
    expect(game._repr_html_().count("<td"), game.rules.rows * game.rules.cols, game)
    expect(len(game.strokes()), len(game.winning_lines()), game)
    expect(IN_LINE in game.cues().values(), game.winner() != DRAW, game)
    cells = game.small_boards() or game.board
    for line in game.winning_lines():
        assert len(line) >= game.rules.run, (line, game)
        assert {cells[row][col] for row, col in line} in ({"X"}, {"O"}), (line, game)


def check_game(name, seed):
    game, history = GameState(name), []
    while game.winner() is None:
        check_unfinished(game)
        history.append(snapshot(game))
        seed = seed * 171 % 30269
        legal, player = game.legal_moves(), game.current_player
        move = legal[seed % len(legal)]
        ahead, twin, key = game.after(square_name(move)), game.copy(), game.key()
        expect(game.add_move(move), None, game)
        expect((snapshot(ahead), ahead.key()), (snapshot(game), game.key()), game)
        expect((snapshot(twin), twin.key()), (history[-1], key), game)
        expect(len({key, game.key()}), 2, game)
        expect((game.moves.top(), game.board[move.row][move.col]), (move, player), game)
    check_finished(game)
    print(name, len(history), game.winner())
    while history:
        answer = game.undo_last()
        assert answer is True, (answer, game)
        expect(snapshot(game), history.pop(), game)
    answer = game.undo_last()
    assert answer is False, (answer, game)


for name in [rules.name for rules in NAMED] + SIZES:
    for seed in (1, 2, 3):
        check_game(name, seed)
# MicroPython's `lower` knows only ASCII.
expect(GameState("MISÈRE").rules.name, "misere", "MISÈRE")
