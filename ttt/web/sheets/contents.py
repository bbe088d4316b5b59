"""The HTML of each sheet."""

from typing import TYPE_CHECKING

from pyscript import document

from ttt import words
from ttt.levels import LEVELS
from ttt.match.setup import HUMAN, LINK
from ttt.match.timeline import played_moves
from ttt.rules.catalog import MAX_SIDE, MIN_SIDE, NAMED, rules_named
from ttt.rules.marks import player_of
from ttt.rules.notation import square_name
from ttt.web.dom import escape, icon
from ttt.web.inputs import BOARD_KEYS
from ttt.web.sheets.pictures import picture

if TYPE_CHECKING:
    from ttt.match.match import Match
    from ttt.match.timeline import Record

SIZE_FIELDS = (("size-rows", "Rows"), ("size-cols", "Columns"), ("size-run", "In a row"))
_OPPONENTS = {
    HUMAN: "On this screen",
    LINK: "Far apart",
    "easy": "Just learning",
    "medium": "Blocks your lines",
    "hard": "Rarely slips",
    "expert": "Sets traps",
}


def _players(match: "Match") -> str:
    rules, (_, opponent, you) = match.game.rules, match.setup

    def opponents(names: tuple[str, ...]) -> str:
        return _pair(
            [
                _choice(
                    f"opponent {name}",
                    words.opponent_name(name, rules),
                    _OPPONENTS[name],
                    chosen=name == opponent,
                )
                for name in names
            ]
        )

    sides = [
        _choice(f"you {mark}", mark, note, icon(mark.lower()), chosen=mark == you)
        for mark, note in (("X", "Goes first"), ("O", "Goes second"))
    ]
    return (
        f"<h3>A friend</h3>{opponents((HUMAN, LINK))}<h3>The computer</h3>{opponents(LEVELS)}"
        f"<h3>{'Player 1 is' if opponent == HUMAN else 'You are'}</h3>{_pair(sides)}"
        + _toggle("take_turns", "Take turns at going first", match.settings.take_turns)
    )


def _games(match: "Match") -> str:
    now = match.game.rules
    games = [
        _choice(
            f"rules {rules.name}",
            words.title(rules),
            words.goal(rules),
            picture(rules.name),
            chosen=rules.name == now.name,
        )
        for rules in NAMED
    ]
    size = (4, 4, 4) if now in NAMED else (now.rows, now.cols, now.run)
    fields = [
        f'<label>{label}<input id="{field}" inputmode="numeric" maxlength="20" value="{value}">'
        "</label>"
        for (field, label), value in zip(SIZE_FIELDS, size)
    ]
    return (
        "".join(games) + f"<h3>Your own size, from {MIN_SIDE} to {MAX_SIDE}</h3>"
        f'<form class="sizes">{"".join(fields)}<button>Play</button></form>'
        '<p id="size-problem" class="alarm" role="alert"></p>'
    )


def _menu(match: "Match") -> str:
    solved = match.settings.puzzles_solved
    recent = [_recent_game(index, record) for index, record in enumerate(match.archive.recent)]
    kept = document.documentElement.getAttribute("data-offline") == "ready"
    return (
        _choice("puzzle", "Puzzles", f"{solved} solved" if solved else "Win, block and fork")
        + _toggle("analysis", "Analysis: show where each square leads", match.settings.analysis)
        + _pair([_choice("open help", "Help"), _choice("open reset", "Reset the score")])
        + f'<p class="aside">Offline play is {"ready" if kept else "not ready"}.</p>'
        + ("<h3>Recent games</h3>" + "".join(recent) if recent else "")
    )


def _recent_game(index: int, record: "Record") -> str:
    rules, (_, opponent, you) = rules_named(record.setup.rules), record.setup
    note = f"{record.played} move" + ("" if record.played == 1 else "s")
    latest = played_moves(record)[-3:] if opponent == LINK else []
    if latest:
        note += f" ({'… ' if record.played > 3 else ''}{' '.join(map(square_name, latest))})"
    if record.result is not None:
        note += ", finished"
    elif opponent == LINK:
        turn = "your turn" if player_of(record.played) == you else "waiting for your friend"
        note += ", " + ("not sent yet" if record.played > record.sent else turn)
    title = f"{words.title(rules)} · {words.opponent_name(opponent, rules)}"
    return _choice(f"resume {index}", title, note)


def _reset(match: "Match") -> str:
    keep = '<button type="button" data-close>Keep them</button>'
    return "<p>This sets the scores against every opponent to zero, for good.</p>" + _pair(
        [keep, '<button type="button" data-do="reset_score">Reset</button>']
    )


def _help(match: "Match") -> str:
    keys = [
        ("Arrows", "Move around the board or the list of moves"),
        ("Enter, Space", "Play the square"),
        ("Ctrl+Z", "Undo (⌘Z on a Mac)"),
        ("Ctrl+Y", "Redo (⇧⌘Z on a Mac)"),
        ("?", "This help"),
    ]
    licences = document.querySelector("link[rel=license]").href
    letters = [(letter.upper(), action) for letter, _, action in BOARD_KEYS]
    return (
        f"<p>Take turns to tap a square. X goes first. {words.goal(match.game.rules)}</p>"
        "<p>On small squares, one touch aims and a second plays. Your game is kept on this"
        " device, and nowhere else.</p>"
        f"<h3>Keys</h3>{_key_list(keys)}<h3>Keys on the board</h3>{_key_list(letters)}"
        f'<a href="{licences}">Licences</a>'
    )


def _key_list(keys: list[tuple[str, str]]) -> str:
    return "<dl>" + "".join([f"<dt>{key}</dt><dd>{action}</dd>" for key, action in keys]) + "</dl>"


def _choice(
    intent: str, title: str, note: str = "", picture: str = "", chosen: bool | None = None
) -> str:
    state = "" if chosen is None else f' aria-pressed="{"true" if chosen else "false"}"'
    return (
        f'<button type="button" class="choice" data-do="{escape(intent)}"{state}>{picture}'
        f"<span>{escape(title)} <small>{escape(note)}</small></span></button>"
    )


def _toggle(setting: str, label: str, on: bool) -> str:
    box = f'<input type="checkbox" data-do="toggle {setting}"{" checked" if on else ""}>'
    return f'<label class="toggle">{box}{label}</label>'


def _pair(buttons: list[str]) -> str:
    return '<div class="pair">' + "".join(buttons) + "</div>"


SHEETS = {
    "players": ("Who plays?", _players),
    "games": ("Choose a game", _games),
    "menu": ("Menu", _menu),
    "reset": ("Reset the score?", _reset),
    "help": ("Help", _help),
}
