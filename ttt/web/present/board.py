"""The cells, and all that lies over them."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.rules.ultimate import SIDE, board_name, board_of
from ttt.sentences import say
from ttt.web.activity import Caption
from ttt.web.model import PLAIN, Board, Grid, Look, Region
from ttt.web.scene import Label, Notes, is_roomy

if TYPE_CHECKING:
    from ttt.web.activity import Activity

_DENSE_FROM = 7
_BLOCKED = Look(("blocked",), "", "", "", "")
_SPOKEN_CUES = (
    ("last", say("last move")),
    ("win", say("in the line")),
    ("blocked", say("not playable")),
    ("advised", say("suggested")),
)


def present_board(activity: "Activity", notes: Notes, caption: Caption) -> Board:
    game = activity.game
    rules, marks, looks = game.rules, game.board, _looks(game, notes, caption)
    style = rules.family + (" dense" if max(rules.rows, rules.cols) >= _DENSE_FROM else "")
    considered = (notes.aimed or notes.pointed) if activity.is_players_turn else None
    return Board(
        grid=Grid(rules.rows, rules.cols, style, say("Board: {game}", game=words.title(rules))),
        marks=marks,
        looks=looks,
        spoken=lambda move: _spoken(rules, move, marks[move.row][move.col], looks.get(move, PLAIN)),
        mover=game.current_player,
        strikes=game.winning_lines(),
        regions=_regions(game, considered),
        aimed=notes.aimed,
    )


def destination(game: GameState, move: Move) -> tuple[set[Move], str]:
    """Where `move` would send the opponent, as small boards and in words; nowhere if illegal."""
    if not game.small_boards():
        return set(), ""
    try:
        game.add_move(move)
    except IllegalMoveError:
        return set(), ""
    sent = _playable_boards(game), words.where_to_play(game)
    game.undo_last()
    return sent


def _playable_boards(game: GameState) -> set[Move]:
    return {board_of(move) for move in game.legal_moves()}


def _regions(game: GameState, considered: Move | None) -> list[Region]:
    if not game.small_boards():
        return []
    playable = _playable_boards(game)
    targets = destination(game, considered)[0] if considered else set()
    return [
        Region(result.strip(), Move(row, col) in playable, Move(row, col) in targets)
        for row, results in enumerate(game.small_boards())
        for col, result in enumerate(results)
    ]


def _spoken(rules: Rules, move: Move, mark: str, look: Look) -> str:
    parts = [words.place(move), mark.strip() or say("empty")]
    if rules.family == "ultimate":
        parts.append(say("{place} board", place=board_name(board_of(move))))
    if look is not PLAIN:
        parts += [look.spoken] if look.spoken else []
        parts += [phrase for cue, phrase in _SPOKEN_CUES if cue in look.cues]
    return ", ".join(parts)


def _looks(game: GameState, notes: Notes, caption: Caption) -> dict[Move, Look]:
    looks = {move: _BLOCKED for move in _blocked_cells(game)}  # noqa: C420 - as quick, and typed

    def add(move: Move, cue: str = "", label: Label | None = None, ghost: str = "") -> None:
        old = looks.get(move, PLAIN)
        tone, text, spoken = label or (old.tone, old.text, old.spoken)
        cues = old.cues + (cue,) if cue else old.cues
        looks[move] = Look(cues, tone, "" if ghost else text, spoken, ghost)

    for move in _winning_cells(game):
        add(move, "win")
    for cells, label in _closed_boards(game):
        for move in cells:
            add(move, label=label)
    for move, label in notes.labels.items():
        add(move, label=label)
    if caption.mistake:
        oops = say("Oops") if is_roomy(game.rules) else "?"
        add(caption.mistake, "mistake", Label("loss", oops, say("the mistake")))
    if game.moves:
        add(game.moves.top(), "last")
    advised = notes.advised or caption.advised
    if advised:
        add(advised, "advised")
    if notes.aimed and notes.aimed in game.legal_moves():
        add(notes.aimed, ghost=game.current_player)
    return looks


def _cells_holding(game: GameState, wanted: str) -> list[Move]:
    rows = enumerate(game.board)
    return [
        Move(row, col) for row, marks in rows for col, mark in enumerate(marks) if mark == wanted
    ]


def _blocked_cells(game: GameState) -> list[Move]:
    """Empty cells that the rules do not allow just now. A plain grid has none to look for."""
    if game.winner() is not None or game.rules.family == "grid":
        return []
    allowed = set(game.legal_moves())
    return [move for move in _cells_holding(game, EMPTY) if move not in allowed]


def _winning_cells(game: GameState) -> list[Move]:
    """In ultimate, these are the winner's marks in the small boards of the line."""
    in_lines = [move for line in game.winning_lines() for move in line]
    if not in_lines or not game.small_boards():
        return in_lines
    return [move for move in _cells_holding(game, str(game.winner())) if board_of(move) in in_lines]


def _closed_boards(game: GameState) -> list[tuple[list[Move], Label]]:
    """The cells of each, and what they say."""
    return [
        (
            [Move(row * SIDE + at // SIDE, col * SIDE + at % SIDE) for at in range(SIDE * SIDE)],
            Label("", "", say("drawn") if result == DRAW else say("won by {mark}", mark=result)),
        )
        for row, results in enumerate(game.small_boards())
        for col, result in enumerate(results)
        if result != EMPTY
    ]
