"""What every rule set promises. Plain asserts, so that all three Pythons can run it."""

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
    try:
        game.add_move(move)
    except IllegalMoveError as error:
        assert str(error)
        return type(error)
    raise AssertionError(f"{move} was accepted")


def check_unfinished(game):
    before = snapshot(game)
    board, legal = game.board, game.legal_moves()
    rows, cols = game.rules.rows, game.rules.cols
    assert legal
    assert legal == sorted(legal)
    assert game.current_player == "XO"[len(game.moves) % 2]
    assert game.winning_lines() == []
    assert not game.last_player_won()
    for outside in [(-1, 0), (0, -1), (rows, 0), (0, cols), (0.5, 0), ("1", 1)]:
        assert refusal(game, Move(*outside)) is OutOfRangeError
    allowed, cues = set(legal), game.cues()
    for region in game.regions():
        assert region.is_playable == bool(allowed & set(region.cells))
    for move in [Move(row, col) for row in range(rows) for col in range(cols)]:
        is_empty = board[move.row][move.col] == " "
        assert (cues.get(move) == BLOCKED) == (is_empty and game.landing(move) not in allowed)
        if move not in allowed:
            assert (refusal(game, move) is OccupiedError) == (not is_empty)
    board[0][0] = "?"
    game.moves.push(Move(0, 0))
    assert snapshot(game) == before


def check_finished(game):
    assert game.legal_moves() == []
    assert refusal(game, Move(-1, 0)) is GameOverError
    assert (game.winner() == DRAW) == (game.winning_lines() == [])
    assert game.last_player_won() == (game.winner() == "OX"[len(game.moves) % 2])
    assert snapshot(replay(game.rules.name, game.moves)) == snapshot(game)
    assert GameState.from_moves(write_moves(game.moves), game.rules.name).key() == game.key()
    if game.rules.family in ("gravity", "grid", "misere"):
        assert GameState.from_board(str(game), game.rules.name).key() == game.key()
    assert game.rules.name in repr(game)
    assert game._repr_html_().count("<td") == game.rules.rows * game.rules.cols
    assert len(game.strokes()) == len(game.winning_lines())
    assert (IN_LINE in game.cues().values()) == (game.winner() != DRAW)
    cells = game.small_boards() or game.board
    for line in game.winning_lines():
        assert len(line) >= game.rules.run
        assert {cells[row][col] for row, col in line} in ({"X"}, {"O"})


def check_game(name, seed):
    game, history = GameState(name), []
    while game.winner() is None:
        check_unfinished(game)
        history.append(snapshot(game))
        seed = seed * 171 % 30269
        legal, player = game.legal_moves(), game.current_player
        move = legal[seed % len(legal)]
        ahead, twin, key = game.after(square_name(move)), game.copy(), game.key()
        assert game.add_move(move) is None
        assert (snapshot(ahead), ahead.key()) == (snapshot(game), game.key())
        assert (snapshot(twin), twin.key()) == (history[-1], key)
        assert len({key, game.key()}) == 2
        assert (game.moves.top(), game.board[move.row][move.col]) == (move, player)
    check_finished(game)
    print(name, len(history), game.winner())
    while history:
        assert game.undo_last() is True
        assert snapshot(game) == history.pop()
    assert game.undo_last() is False


for name in [rules.name for rules in NAMED] + SIZES:
    for seed in (1, 2, 3):
        check_game(name, seed)
# MicroPython's `lower` knows only ASCII.
assert GameState("MISÈRE").rules.name == "misere"
