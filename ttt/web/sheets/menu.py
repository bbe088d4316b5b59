"""The menu, and the small sheets that only it leads to."""

from ttt import words
from ttt.sentences import say, say_count
from ttt.web.intents import BOARD_KEYS
from ttt.web.markup import does, escape, icon
from ttt.web.model import Sheet
from ttt.web.scene import Scene
from ttt.web.sheets import parts
from ttt.web.sheets.parts import box, choice, form, heading, pair, paragraph, toggle
from ttt.web.sheets.pickers import to_stars
from ttt.web.sheets.rules import rules_html


def menu_sheet(scene: Scene) -> Sheet:
    settings = scene.library.settings
    pasting = 'autocomplete="off" autocapitalize="off" spellcheck="false" inputmode="url"'
    is_kept = scene.host.isOfflineReady()
    offline = say("Offline play is ready.") if is_kept else say("Offline play is not ready.")
    last = _to_draft(scene) or paragraph(offline, "aside")  # A small phone has no room for both.
    html = [
        pair(
            choice(does("open", "languages"), say("Language"), "", icon("globe")),
            choice(does("open", "help"), say("Help")),
        ),
        pair(choice(does("games"), say("Your games"), say("Played or begun")), _to_workshop(scene)),
        pair(choice(does("puzzles"), say("Puzzles"), _progress(settings.solved)), to_stars(scene)),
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
        pair(choice(does("ask_reset"), say("Reset the score")), last),
        parts.restore_button(scene),
    ]
    return Sheet(say("Menu"), "".join(html))


def languages_sheet(scene: Scene) -> Sheet:
    host, buttons = scene.host, []
    for code in host.languages().split():
        is_current = code == host.language()
        asks = (does("close") if is_current else does("language", code)) + f' lang="{code}"'
        name = host.nameOfLanguage(code)
        buttons.append(choice(asks + ' translate="no"', name, chosen=is_current))
    note = say("The translations were made by a computer, and may have mistakes.")
    return Sheet(say("Language"), pair(*buttons) + paragraph(note, "aside"))


def _to_draft(scene: Scene) -> str:
    marks = scene.library.settings.draft.partition(" ")[2]
    is_hidden = marks and scene.library.settings.draft != scene.activity.bookmark
    return choice(does("set_up", marks), say("Bring the position back")) if is_hidden else ""


def _to_workshop(scene: Scene) -> str:
    # A host that needs the page's own name, as itch.io does, needs it there too.
    page = "index.html" * scene.host.address().endswith("/index.html")
    # Translators: the workshop is in English only. Say so here.
    note, title = escape(say("Write a bot in Python")), escape(say("Workshop"))
    label = f"<span>{title} <small>{note}</small></span>"
    return f'<a class="choice" href="workshop/{page}">{label}</a>'


def _progress(solved: list[int]) -> str:
    count = say_count("{count} solved", "{count} solved", len(solved))
    return count if solved else say("Find the best move")


def help_sheet(scene: Scene) -> Sheet:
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
