"""Build the view model of the board: its cells, and everything that is drawn over them."""

from ttt import words
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import BLOCKED, FADING, IN_LINE, OLDEST, Region
from ttt.rules.state import GameState
from ttt.sentences import listed, say
from ttt.web.activity import ActivityView
from ttt.web.model import PLAIN, Board, Grid, Label, Look, is_roomy, is_small

_DENSE_FROM = 7
_SPOKEN_CUES = (
    ("last", say("last move")),
    (IN_LINE, say("in the line")),
    (BLOCKED, say("not playable")),
    (FADING, say("about to vanish")),
    (OLDEST, say("oldest")),
    ("noted", say("glowing")),
    ("advised", say("suggested")),
)


def present_board(
    game: GameState,
    regions: list[Region],
    view: ActivityView,
    aimed: Move | None,
    considered: Move | None,
    is_fresh: bool,
) -> Board:
    """Return the view model of the board.

    It shows where the `considered` move would land, or where it would send the opponent. A mark is
    animated as falling only if `is_fresh`, which means that it has just been played and was not
    brought back by Undo or a reload.
    """
    rules, marks = game.rules, game.board
    label = say("Board: {game}", game=words.title(rules))
    ghost = considered if game.marks_fall and considered not in view.labels else aimed
    looks = _looks(game, regions, ghost, view, is_fresh)
    following = try_out(game, considered)[0] if considered and regions else []

    def spoken(moves: list[Move]) -> list[str]:
        region_names = _region_names(regions) if moves else {}
        return [
            _spoken(one, marks[one.row][one.col], region_names.get(one, ""), looks.get(one, PLAIN))
            for one in moves
        ]

    return Board(
        grid=Grid(rules.rows, rules.cols, board_style(game, bool(regions)), label),
        marks=marks,
        looks=looks,
        spoken=spoken,
        mover=game.current_player,
        strokes=game.strokes(),
        line_wins=game.last_player_won(),
        regions=regions,
        targets=[one.name for one in following if one.is_playable],
        aimed=aimed,
    )


def try_out(game: GameState, move: Move) -> tuple[list[Region], str]:
    """Return the regions as `move` would leave them, and the reason if the move is illegal.

    An illegal move gives no regions. The game ends up unchanged.
    """
    try:
        game.add_move(move)
    except IllegalMoveError as error:
        return [], str(error)
    regions = game.regions()
    game.undo_last()
    return regions, ""


def board_style(game: GameState, has_regions: bool) -> str:
    """Return the CSS classes of the board's frame."""
    rules = game.rules
    short, long = sorted((rules.rows, rules.cols))
    if has_regions:
        return "dense regions"
    if game.marks_fall:
        return "dense stones columns"
    if long < _DENSE_FROM:
        return "small" if is_small(rules) else ""
    return "dense oblong" if long >= 2 * short else "dense stones"


def _region_names(regions: list[Region]) -> dict[Move, str]:
    names = [(say("{place} board", place=region.name), region.cells) for region in regions]
    return {move: name for name, cells in names for move in cells}


def _spoken(move: Move, mark: str, region: str, look: Look) -> str:
    parts = [words.place(move), mark.strip() or say("empty")]
    if region:
        parts.append(region)
    if look is not PLAIN:
        parts += [look.spoken] if look.spoken else []
        parts += [phrase for cue, phrase in _SPOKEN_CUES if cue in look.cues]
    return listed(parts)


def _own_looks(cues: dict[Move, str], regions: list[Region]) -> dict[Move, Look]:
    """Return the looks that follow from the position alone.

    Cells that look alike share one Look, because ultimate has dozens of them.
    """
    alike = {cue: Look((cue,), "", "", "", "") for cue in set(cues.values())}
    looks = {move: alike[cue] for move, cue in cues.items()}
    for _, cells, result, _ in regions:
        if result:
            said = say("drawn") if result == DRAW else say("won by {mark}", mark=result)
            closed = {cue: Look((cue, "closed"), "", "", said, "") for cue in alike}
            closed[""] = Look(("closed",), "", "", said, "")
            looks.update([(move, closed[cues.get(move, "")]) for move in cells])
    return looks


def _falling_looks(game: GameState) -> dict[Move, Look]:
    """Return looks that tell a screen reader where a mark would fall from each higher square."""
    looks: dict[Move, Look] = {}
    for move in game.legal_moves():
        look = Look((), "", "", say("falls to {square}", square=square_name(move)), "")
        looks.update([(Move(row, move.col), look) for row in range(move.row)])
    return looks


def _looks(
    game: GameState, regions: list[Region], ghost: Move | None, view: ActivityView, is_fresh: bool
) -> dict[Move, Look]:
    cues = game.cues()
    looks = _own_looks(cues, regions)
    looks.update(_falling_looks(game) if game.marks_fall else {})

    def add(move: Move, cue: str = "", label: Label | None = None, ghost: str = "") -> None:
        old = looks.get(move, PLAIN)
        tone, text, spoken = label or (old.tone, old.text, old.spoken)
        cues = old.cues + (cue,) if cue else old.cues
        looks[move] = Look(cues, tone, "" if ghost else text, spoken, ghost)

    for move, label in view.labels.items():
        add(move, "lettered" * (len(label.text) == 1), label)
    marks = game.board if view.numbers else []
    for move, number in view.numbers.items():
        if marks[move.row][move.col] != EMPTY:  # In infinite it may have vanished.
            add(move, "numbered", Label("", str(number), say("move {number}", number=number)))
            add(move, "wide" * (number > 99))
    if view.mistake:
        oops = say("Oops") if is_roomy(game.rules) else "?"
        add(view.mistake, "mistake", Label("loss", oops, say("oops, the mistake")))
    moves = game.moves
    if moves:
        add(moves.top(), "last")
        add(moves.top(), "falling" * (is_fresh and game.marks_fall))
    for move, cue in view.cues.items():
        add(move, cue)
    if ghost and game.board[ghost.row][ghost.col] == EMPTY and cues.get(ghost) != BLOCKED:
        add(ghost, ghost=game.current_player)
    return looks
