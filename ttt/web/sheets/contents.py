"""The sheets that offer choices: opponents, games, names, the menu and the help."""

from ttt import words
from ttt.levels import LEVELS
from ttt.match.record import PLAYED
from ttt.match.seats import HERE, seat_for
from ttt.rules.catalog import MAX_SIDE, MIN_SIDE, NAMED
from ttt.rules.marks import O, X
from ttt.sentences import joined, say, say_count
from ttt.web.intents import BOARD_KEYS
from ttt.web.markup import button_html, does, escape, face, icon
from ttt.web.model import Button, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets import parts
from ttt.web.sheets.parts import box, choice, form, heading, pair, paragraph, toggle
from ttt.web.sheets.pictures import picture
from ttt.web.sheets.rules import rules_html
from ttt.web.sheets.stars import star_count, stars_sheet

_OPPONENTS = {
    "human": say("On this screen"),
    "live": say("Far away, from one invitation"),
    "link": say("Far away, a link each move"),
    "easy": say("Just learning"),
    "medium": say("Blocks your lines"),
    "hard": say("Rarely slips"),
    "expert": say("Sets traps"),
}


def _players(scene: Scene) -> Sheet:
    match = scene.tab.match
    _, opponent, you = match.record.setup

    def opponents(*names: str) -> str:
        return pair(*map(offer, names))

    def offer(name: str) -> str:
        title = words.opponent_name(name, match.game.rules)
        drawing = face(name) if name in LEVELS else icon(seat_for(name).kind)
        return choice(does("opponent", name), title, _OPPONENTS[name], drawing, name == opponent)

    sides = [
        choice(does("you", mark), mark, note, icon(mark.lower()), chosen=mark == you)
        for mark, note in ((X, say("Goes first")), (O, say("Goes second")))
    ]
    take_turns = scene.library.settings.take_turns
    friends = opponents("human", "link")
    if scene.host.hasRelays():
        friends = opponents("human") + opponents("live", "link")
    html = [
        heading(say("A friend")) + friends,
        heading(say("The computer")) + opponents(*LEVELS),
        heading(say("Player 1 is") if opponent == "human" else say("You are")) + pair(*sides),
        toggle("take_turns", say("Take turns at going first"), take_turns),
        pair(choice(does("open", "names"), say("Names")), _to_stars(scene)),
    ]
    return Sheet(say("Who plays?"), "".join(html))


def _to_stars(scene: Scene) -> str:
    return choice(does("open", "stars"), say("Your stars"), star_count(scene))


def _names(scene: Scene) -> Sheet:
    record, settings = scene.tab.match.record, scene.library.settings
    typing = 'autocomplete="off" autocapitalize="words" spellcheck="false"'
    boxes = [box(say("Your name"), settings.name, typing)]
    note = say("Names are optional. They go into links and live games.")
    if record.origin == PLAYED and record.second.kind == HERE:
        boxes.append(box(say("Player 2"), record.second.name, typing))
        note = joined(note, say("Each name for Player 2 has a score of its own."))
    elif record.is_far:
        boxes.append(box(say("Your friend"), record.second.name, typing))
    return Sheet(say("Names"), form("names", boxes, say("Save")) + paragraph(note, "aside"))


def _rules(scene: Scene) -> Sheet:
    now = scene.tab.match.game.rules
    games = []
    for rules in NAMED:
        name, title = rules.name, words.title(rules)
        play = choice(does("rules", name), title, words.goal(rules), picture(name), rules == now)
        how = button_html(Button("?", "how", name, say("How to play")))
        games.append(
            f'<div class="game" role="group" aria-label="{escape(title)}">{play}{how}</div>'
        )
    size = (4, 4, 4) if now in NAMED else (now.rows, now.cols, now.run)
    boxes = [
        box(label, str(value), 'inputmode="numeric" maxlength="20"')
        for label, value in zip((say("Rows"), say("Columns"), say("In a row")), size)
    ]
    own_size = heading(say("Your own size, from {least} to {most}", least=MIN_SIDE, most=MAX_SIDE))
    return Sheet(say("Choose a game"), "".join(games) + own_size + form("size", boxes, say("Play")))


def _menu(scene: Scene) -> Sheet:
    settings = scene.library.settings
    pasting = 'autocomplete="off" autocapitalize="off" spellcheck="false" inputmode="url"'
    is_kept = scene.host.isOfflineReady()
    offline = say("Offline play is ready.") if is_kept else say("Offline play is not ready.")
    html = [
        pair(
            choice(does("open", "languages"), say("Language"), "", icon("globe")),
            choice(does("open", "help"), say("Help")),
        ),
        pair(choice(does("games"), say("Games"), say("Played or begun")), _to_workshop(scene)),
        pair(choice(does("puzzles"), say("Puzzles"), _progress(settings.solved)), _to_stars(scene)),
        pair(
            choice(does("study"), say("Study"), say("Try any move")),
            choice(does("set_up"), say("Set up"), say("Any position")),
        ),
        pair(
            toggle("muted", say("Mute sound and vibration"), settings.muted),
            toggle("confirm_moves", say("Confirm moves with a second tap"), settings.confirm_moves),
            toggle("notation", say("Show the list of moves on 3×3"), settings.notation),
            toggle("analysis", say("Analysis: show the best moves"), settings.analysis),
        ),
        form("paste", [box(say("Paste a link or a list of moves"), "", pasting)], say("Open")),
        pair(choice(does("open", "reset"), say("Reset the score")), paragraph(offline, "aside")),
        parts.restore_button(scene),
    ]
    return Sheet(say("Menu"), "".join(html))


def _languages(scene: Scene) -> Sheet:
    host, buttons = scene.host, []
    for code in host.languages().split():
        is_current = code == host.language()
        asks = (does("close") if is_current else does("language", code)) + f' lang="{code}"'
        buttons.append(
            choice(asks + ' translate="no"', host.nameOfLanguage(code), chosen=is_current)
        )
    note = say("The translations were made by a computer, and may have mistakes.")
    return Sheet(say("Language"), pair(*buttons) + paragraph(note, "aside"))


def _to_workshop(scene: Scene) -> str:
    # A host that needs the page's own name, as itch.io does, needs it there too.
    page = "index.html" * scene.host.address().endswith("/index.html")
    # Translators: the workshop is in English only. Say so here.
    note, title = escape(say("Write a bot in Python")), escape(say("Workshop"))
    return (
        f'<a class="choice" href="workshop/{page}"><span>{title} <small>{note}</small></span></a>'
    )


def _progress(solved: list[int]) -> str:
    count = say_count("{count} solved", "{count} solved", len(solved))
    return count if solved else say("Find the best move")


def _reset(scene: Scene) -> Sheet:
    text = say(
        "This sets the scores against every opponent to zero, and with them your stars."
        " Your games stay."
    )
    keep, reset = Button(say("Keep them"), "close"), Button(say("Reset"), "reset_score")
    return Sheet(say("Reset the score?"), parts.question(text, keep, reset))


def _help(scene: Scene) -> Sheet:
    keys = [
        (say("Arrows"), say("Move around the board, the list of moves or a review")),
        (say("Enter, Space"), say("Play the square")),
        ("Ctrl+Z", say("Undo (⌘Z on a Mac)")),
        ("Ctrl+Y", say("Redo (⇧⌘Z on a Mac)")),
        ("?", say("This help")),
    ]
    letters = [(letter.upper(), action) for letter, _, action in BOARD_KEYS]
    licences, rules = escape(say("Licences")), scene.activity.game.rules
    html = [
        heading(words.title(rules)) + rules_html(rules),
        paragraph(
            say(
                "On small squares, one touch aims and a second plays. Hold Undo to go back"
                " further. Your games are kept on this device. Only a live game goes anywhere"
                " else: to relays, encrypted."
            )
        ),
        heading(say("Keys")) + parts.definitions(keys),
        heading(say("Keys on the board")) + parts.definitions(letters),
        f'<a href="{escape(scene.host.licences())}">{licences}</a>',
    ]
    return Sheet(say("Help"), "".join(html))


SHEETS = {
    "players": _players,
    "names": _names,
    "rules": _rules,
    "menu": _menu,
    "languages": _languages,
    "stars": stars_sheet,
    "reset": _reset,
    "help": _help,
}
