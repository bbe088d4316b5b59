"""All that a player can ask for. A button names its intent in `data-do`."""

from typing import TYPE_CHECKING

from ttt.levels import LEVELS
from ttt.match.link import link_from, read_fields
from ttt.match.setup import LINK, make_setup
from ttt.rules.marks import EMPTY, X
from ttt.rules.notation import read_moves
from ttt.web.sharing import share

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.app import App

    Intent = Callable[[App, str], object]

_SHEETS = "ttt.web.sheets.dialog:Sheets"
_SPEECH = "ttt.web.sheets.speech:Speech"
_HINTS = "ttt.web.coaching.hints:Hints"
_REVIEWS = "ttt.web.coaching.reviews:Reviews"
_PUZZLES = "ttt.web.coaching.puzzles:Puzzles"


def play(app: "App", square: str) -> None:
    scene, move = app.scene, read_moves(square)[0]
    scene.notes.aimed = None
    if scene.notes.mistake and move in scene.game.legal_moves():
        scene.match.retry(len(scene.game.moves))  # A move made in a review is practice.
    (scene.puzzle or scene.match).play(move)


def aim(app: "App", square: str) -> None:
    """A touch on a small cell. The second touch on the same cell plays it."""
    scene, move = app.scene, read_moves(square)[0]
    # A taken square is a near miss, and the arrows can go on from it.
    missed = scene.game.board[move.row][move.col] != EMPTY
    allowed = scene.is_players_turn and (missed or move in scene.game.legal_moves())
    if scene.notes.aimed == move or not allowed:
        play(app, square)
    else:
        scene.notes.aimed = move


def nudge(app: "App", square: str) -> None:
    app.scene.notes.aimed = read_moves(square)[0]


def undo(app: "App", _: str) -> None:
    if (app.scene.puzzle or app.scene.match).undo():
        app.scene.notes.arrival = "Undone."


def redo(app: "App", _: str) -> None:
    if not app.scene.puzzle:
        app.scene.match.redo()


def jump(app: "App", count: str) -> None:
    app.scene.match.timeline.show(int(count))


def new_game(app: "App", _: str) -> None:
    app.scene.puzzle = None
    app.scene.match.new_game()
    app.scene.notes.arrival = "New game."


def leave_puzzles(app: "App", _: str) -> None:
    app.scene.puzzle = None


def choose(app: "App", rules: str = "", opponent: str = "", you: str = "") -> None:
    """Start a game with one thing changed. Undo brings the present one back."""
    match = app.scene.match
    old = match.setup
    if old.opponent == LINK and opponent not in ("", LINK):
        you = X  # The side may have come with a link, and been nobody's choice.
    setup = make_setup(rules or old.rules, opponent or old.opponent, you or old.you)
    app.scene.puzzle = None
    if setup.opponent in LEVELS:
        match.settings.level = setup.opponent
    if setup != old:
        match.new_game(setup)


def play_computer(app: "App", _: str) -> None:
    """The switch. Pressed again, it offers the levels."""
    if app.scene.match.setup.opponent in LEVELS and not app.scene.puzzle:
        INTENTS["open"](app, "players")
    else:
        choose(app, opponent=app.scene.match.settings.level)


def open_link(app: "App", fragment: str) -> None:
    """Open a game or a puzzle. A bad link changes nothing."""
    try:
        fields = read_fields(fragment)
        if "puzzle" in fields:
            moves = read_moves(fields["puzzle"])
            app.scene.awaits_puzzle = True
            app.loader.use(_PUZZLES, lambda puzzles: puzzles.open_shared(moves))
        elif fields:
            app.scene.match.open_link(link_from(fields))
            app.scene.puzzle = None
    except ValueError as error:
        app.scene.notice = f"That link cannot be opened. {error}"


def _feature(name: str, method: str) -> "Intent":
    """An intent that a lazily loaded feature carries out."""
    return lambda app, value: app.loader.use(name, lambda feature: getattr(feature, method)(value))


INTENTS: "dict[str, Intent]" = {
    "play": play,
    "aim": aim,
    "nudge": nudge,
    "undo": undo,
    "redo": redo,
    "jump": jump,
    "new_game": new_game,
    "rules": lambda app, name: choose(app, rules=name),
    "opponent": lambda app, name: choose(app, opponent=name),
    "you": lambda app, mark: choose(app, you=mark),
    "computer": play_computer,
    "link": open_link,
    "share": share,
    "reload": lambda app, _: app.screen.reload(),
    "hint": _feature(_HINTS, "ask"),
    "review": _feature(_REVIEWS, "review"),
    "retry": _feature(_REVIEWS, "retry"),
    "puzzle": _feature(_PUZZLES, "open_next"),
    "leave_puzzles": leave_puzzles,
    "open": _feature(_SHEETS, "open"),
    "size": _feature(_SHEETS, "choose_size"),
    "toggle": _feature(_SHEETS, "toggle"),
    "resume": _feature(_SHEETS, "resume"),
    "reset_score": _feature(_SHEETS, "reset_score"),
    "say_last": _feature(_SPEECH, "say_last_move"),
    "say_lines": _feature(_SPEECH, "say_lines"),
}
