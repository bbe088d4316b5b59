"""Describe a game in the sentences that the page, the screen reader and the terminal share."""

from ttt.match.record import Record
from ttt.match.seats import COMPUTER, HERE
from ttt.rules.infinite import MOVE_LIMIT
from ttt.rules.marks import DRAW, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import FADING, VANISHED, Region, Rules
from ttt.rules.state import GameState
from ttt.sentences import say, say_count

_TITLES = {
    "classic": say("Classic"),
    "gomoku": say("Gomoku"),
    "gravity": say("Four in a row"),
    "infinite": say("Infinite"),
    "misere": say("Misère"),
    "ultimate": say("Ultimate"),
}
_GOALS = {
    "gravity": say("Get four in a row. Pick a column, and your mark falls to the bottom."),
    "infinite": say("Get 3 in a row. You keep three marks: the oldest fades and goes."),
    "misere": say("Whoever makes three in a row loses."),
    "ultimate": say("Win three small boards in a row. Your square picks your opponent's board."),
}
# In these games a draw needs explaining, because the board need not be full.
_DRAWS = {
    "infinite": say_count(
        "Nobody made a line in {count} move.", "Nobody made a line in {count} moves.", MOVE_LIMIT
    ),
    "ultimate": say(
        "No board is left, and nobody has three in a row. Only a line of boards counts."
    ),
}
OPPONENT_NAMES = {
    "human": say("Two players"),
    "link": say("By link"),
    "live": say("Live"),
    "easy": say("Easy"),
    "medium": say("Medium"),
    "hard": say("Hard"),
    "expert": say("Expert"),
}


def title(rules: Rules) -> str:
    """Return the game's name for a player, such as `Gomoku` or `4×5, 4 in a row`."""
    if rules.name[0].isdigit():
        return say("{rows}×{cols}, {run} in a row", rows=rules.rows, cols=rules.cols, run=rules.run)
    return _TITLES.get(rules.name) or rules.name[0].upper() + rules.name[1:]


def goal(rules: Rules) -> str:
    """Tell a newcomer how to win."""
    return _GOALS.get(rules.family) or say("Get {run} in a row to win.", run=rules.run)


def level_name(record: Record, mark: str) -> str:
    """Return the name of the computer's level if it plays `mark`, and otherwise ""."""
    level = record.seat_of(mark).level
    return level and OPPONENT_NAMES[level]


def player_names(record: Record) -> tuple[str, str]:
    """Return the names to show for the first seat and the second."""
    first, second = record.first.name, record.second.name
    if record.second.kind == HERE:
        return first or say("Player 1"), second or say("Player 2")
    is_computer = record.second.kind == COMPUTER
    return first or say("You"), say("Computer") if is_computer else second or say("Friend")


def friend(record: Record) -> str:
    """Return the friend's name, or `your friend`, for use in the middle of a sentence."""
    # Translators: it stands in for a {name}, so sentences must take both in one form.
    return record.second.name or say("your friend")


def outcome(record: Record) -> str:
    """Tell the player how the last game with a remote friend ended."""
    if record.result == DRAW:
        return say("The last game was a draw.")
    won, lost = say("You won the last game."), say("You lost the last game.")
    return won if record.result == record.you else lost


def result_for_anybody(record: Record) -> str:
    """Give the result without saying "you", since a third person may get the last link too."""
    if record.result == DRAW:
        return say("The game is a draw.")
    name = record.seat_of(record.result).name
    if name:
        return say("{mark} wins: well played, {name}!", mark=record.result, name=name)
    return say("{mark} wins!", mark=record.result)


def resignation(record: Record) -> str:
    """Say who resigned."""
    if len(record.resigned) > 1:
        return say("Both resigned at once, so it is a draw.")
    if record.resigned == record.you and record.is_far:
        return say("You resigned.")
    nameless = say("Your friend") if record.is_far else record.resigned
    return say("{name} resigned.", name=record.seat_of(record.resigned).name or nameless)


def standing(game: GameState, by_resigning: str = "") -> str:
    """Return the state of the game, such as `X to move`, `O wins` or `Draw`."""
    winner = game.winner() or by_resigning or None
    if winner is None:
        return say("{mark} to move", mark=game.current_player)
    return say("Draw") if winner == DRAW else say("{mark} wins", mark=winner)


def place(move: Move) -> str:
    """Describe a square in full, such as `c1, row 1, column 3`."""
    square, row, col = square_name(move), move.row + 1, move.col + 1
    return say("{square}, row {row}, column {column}", square=square, row=row, column=col)


def region_of(regions: list[Region], move: Move) -> Region | None:
    return next(iter([region for region in regions if move in region.cells]), None)


def last_move(game: GameState) -> str:
    """Say who played where, and what else the move did. Return "" before the first move."""
    if not game.moves:
        return ""
    move, mark = game.moves.top(), other(game.current_player)
    region, facts = region_of(game.regions(), move), {"mark": mark, "square": square_name(move)}
    if region and region.result == mark:
        return say("{mark} played {square} and took the {place} board.", place=region.name, **facts)
    if region and region.result:
        return say(
            "{mark} played {square} and filled the {place} board.", place=region.name, **facts
        )
    gone = _cued(game, VANISHED)
    if gone:
        return say("{mark} played {square}, and {gone} vanished.", gone=gone, **facts)
    return say("{mark} played {square}.", **facts)


def next_to_go(game: GameState) -> str:
    """Say which of the player's marks vanishes with this move. Return "" if none does."""
    square = _cued(game, FADING)
    return square and say("Your mark at {square} goes with this move.", square=square)


def _cued(game: GameState, cue: str) -> str:
    """Return the name of the square that has `cue`, or "" in a game whose marks all stay."""
    cues = game.cues() if game.marks_kept else {}
    return "".join([square_name(move) for move in cues if cues[move] == cue])


def ending(game: GameState) -> str:
    """Say which lines ended the game, or why it is a draw. Return "" if there is nothing to add."""
    lines = game.strokes()
    if not lines:
        return _DRAWS.get(game.rules.family, "") if game.winner() else ""
    regions, spans = game.regions(), ""
    for first, last in lines:
        span = _span(regions, first, last)
        spans = say("{one} and {other}", one=spans, other=span) if spans else span
    count, facts = len(lines), {"mark": other(game.current_player), "spans": spans}
    if regions:
        return say_count(
            "{mark} made a line of boards {spans}.",
            "{mark} made lines of boards {spans}.",
            count,
            **facts,
        )
    if game.last_player_won():
        return say_count(
            "{mark} made a line {spans}.", "{mark} made lines {spans}.", count, **facts
        )
    return say_count(
        "{mark} made a line {spans}, and so loses.",
        "{mark} made lines {spans}, and so loses.",
        count,
        **facts,
    )


def _span(regions: list[Region], first: Move, last: Move) -> str:
    start, end = region_of(regions, first), region_of(regions, last)
    if start and end:
        return say("from {place} to {other_place}", place=start.name, other_place=end.name)
    return say("from {first} to {last}", first=square_name(first), last=square_name(last))


def where_to_play(regions: list[Region]) -> str:
    """Return a phrase such as `in the top left board`, or "" if no region is playable."""
    names = [region.name for region in regions if region.is_playable]
    if len(names) == 1:
        return say("in the {place} board", place=names[0])
    return say("in any open board") if names else ""
