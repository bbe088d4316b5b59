"""Write the HTML of one row in the list of games."""

from ttt import words
from ttt.match.record import (
    PLAYED,
    REMATCH,
    SEAT,
    TAKE_BACK,
    THEIR_MOVE,
    UNSENT,
    VIEWED,
    YOUR_MOVE,
    Record,
)
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, other
from ttt.sentences import say, say_count
from ttt.web.markup import does, escape, icon
from ttt.web.sheets.pictures import picture, position_picture

_AWAITED = {
    UNSENT: say("Not sent yet"),
    YOUR_MOVE: say("Your turn"),
    THEIR_MOVE: say("Waiting for your friend"),
    TAKE_BACK: say("Your friend asks to take a move back"),
    REMATCH: say("Your friend asks for a rematch"),
    SEAT: say("Your friend asks to continue in another browser"),
}


def summary_html(record: Record, date: str, is_followed: bool = True) -> str:
    """Return a game's picture and description, for its row or for the question before removal."""
    # A game that Undo has emptied is listed, and opened, with the moves that Redo would bring back.
    count = record.length if record.is_rewound and not record.is_far else record.standing_moves
    if record.is_known:
        rules = rules_named(record.rules)
        drawing, game = position_picture(rules, record.moves, count), words.title(rules)
        state, players = _state(record), _players(record)
    else:
        drawing, game = picture(""), record.rules[:24]
        state, players = say("Needs a newer version"), say("An unknown game")
    if record.is_joined and record.awaits == THEIR_MOVE and not is_followed:
        state = say("Open it to look for a move")  # No relay has reported on this game yet.
    moves = say_count("{count} move", "{count} moves", count)
    game = say("{game}, live", game=game) if record.is_live else game
    tag = "mark" if record.awaits not in ("", THEIR_MOVE) else "span"
    return (
        f"{drawing}<span>{escape(players)} <small><{tag}>{escape(state)}</{tag}></small>"
        f" <small>{escape(game)} · {moves}</small>"
        f" <small><time>{escape(date)}</time></small></span>"
    )


def row_html(record: Record, date: str, is_on_board: bool, is_followed: bool) -> str:
    name, current = f"game-{record.id}", ' aria-current="true"' if is_on_board else ""
    opens, removes = does("resume", record.id), does("ask_remove", record.id)
    remove, summary = escape(say("Remove")), summary_html(record, date, is_followed)
    return (
        f'<li><button type="button" class="choice" id="{name}" {opens}{current}>{summary}</button>'
        f'<button type="button" {removes} aria-label="{remove}" title="{remove}"'
        f' aria-describedby="{name}">{icon("bin")}</button></li>'
    )


def _players(record: Record) -> str:
    names, theirs = words.player_names(record), other(record.you)
    if record.origin == VIEWED:
        names = record.first.name or record.you, record.second.name or theirs
    second = words.level_name(record, theirs) or names[1]
    return say("{first} vs {second}", first=names[0], second=second)


def _state(record: Record) -> str:
    if record.origin == VIEWED:
        return say("Somebody else’s game")
    if record.origin != PLAYED:
        return say("Practice")
    if record.is_unseated and not record.result:
        return say("Played in another browser")
    if record.awaits or not record.result:
        return _AWAITED.get(record.awaits) or say("Unfinished")
    if record.result == DRAW:
        return say("Drawn")
    first, second = words.player_names(record)
    if record.result == record.you and first == say("You"):
        return say("You won")
    return say("{name} won", name=first if record.result == record.you else second)
