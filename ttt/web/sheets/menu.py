"""Build the menu, and the sheets Study, Settings and Help."""

from ttt import __version__, words
from ttt.sentences import say, say_count
from ttt.web.intents import BOARD_KEYS
from ttt.web.markup import does, escape, icon
from ttt.web.model import Sheet
from ttt.web.scene import Scene
from ttt.web.sheets import parts
from ttt.web.sheets.parts import choice, form, heading, pair, paragraph, tiles, toggle
from ttt.web.sheets.paste_box import paste_box
from ttt.web.sheets.pickers import stars_button
from ttt.web.sheets.pictures import picture
from ttt.web.sheets.rules import rules_html


def menu_sheet(scene: Scene) -> Sheet:
    def html() -> str:
        settings = scene.library.settings
        speaker = picture("muted" if settings.muted else "sound")
        return tiles(
            choice(does("puzzles"), say("Puzzles"), _progress(settings.solved), picture("puzzles")),
            stars_button(scene),
            choice(does("games"), say("Your games"), "", picture("games")),
            choice(does("toggle", "muted"), say("Mute"), "", speaker, settings.muted),
            choice(
                does("open", "study"), say("Study"), say("Analyse, set up, paste"), picture("study")
            ),
            choice(does("open", "settings"), say("Settings"), say("Language"), picture("settings")),
            choice(does("open", "help"), say("Help"), "", picture("help")),
            _workshop_link(scene),
        ) + parts.restore_button(scene)

    return parts.UpdatingSheet(say("Menu"), html)


def study_sheet(scene: Scene) -> Sheet:
    """Return the sheet that offers every way to start a study.

    The switch for analysis shows only during play, since a study always has analysis.
    """
    is_on = scene.library.settings.analysis
    analysis = toggle("analysis", say("Analysis: show the best moves"), is_on)
    html = [
        tiles(
            choice(does("study"), say("This game"), say("Try any move"), picture("study")),
            choice(does("set_up"), say("Set up"), say("Any position"), picture("set-up")),
        ),
        _draft_button(scene),
        analysis if scene.shows_game else "",
        form(
            "paste",
            [paste_box(say("Paste a link, a list of moves or a board"))],
            say("Open"),
            "line",
        ),
    ]
    return Sheet(say("Study"), "".join(html))


def settings_sheet(scene: Scene) -> Sheet:
    return parts.UpdatingSheet(say("Settings"), lambda: _settings_html(scene))


def _settings_html(scene: Scene) -> str:
    settings, is_kept = scene.library.settings, scene.host.isOfflineReady()
    note = say("The translations were made by a computer, and may have mistakes.")
    offline = say("Offline play is ready.") if is_kept else say("Offline play is not ready.")
    html = [
        heading(say("Language"), icon("globe")),
        pair(*[_language(scene, code) for code in scene.host.languages().split()]),
        paragraph(note, "aside"),
        toggle("confirm_moves", say("Confirm moves with a second tap"), settings.confirm_moves),
        toggle("notation", say("Show the list of moves on 3×3"), settings.notation),
        choice(does("ask_reset"), say("Reset the score"), "", icon("bin")),
        paragraph(offline, "aside"),
    ]
    return "".join(html)


def _language(scene: Scene, code: str) -> str:
    is_current = code == scene.host.language()
    asks = does("close") if is_current else does("language", code)
    name = scene.host.nameOfLanguage(code)
    return choice(f'{asks} lang="{code}" translate="no"', name, chosen=is_current)


def _draft_button(scene: Scene) -> str:
    """Return the button that reopens an unfinished set-up, or "" if there is none to reopen."""
    marks = scene.library.settings.draft.partition(" ")[2]
    is_hidden = marks and scene.library.settings.draft != scene.activity.bookmark
    label = say("Bring the position back")
    return choice(does("set_up", marks), label, "", icon("undo")) if is_hidden else ""


def _workshop_link(scene: Scene) -> str:
    # If the host needs `index.html` in the address, as itch.io does, the workshop needs it too.
    page = "index.html" * scene.host.address().endswith("/index.html")
    # Translators: the workshop is in English only. Say so here.
    note, title = escape(say("Write a bot in Python")), escape(say("Workshop"))
    label = picture("workshop") + f"<span>{title} <small>{note}</small></span>"
    return f'<a class="choice" href="workshop/{page}">{label}</a>'


def _progress(solved: list[int]) -> str:
    count = say_count("{count} solved", "{count} solved", len(solved))
    return count if solved else ""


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
    if scene.activity.game.marks_fall:
        letters.insert(0, (f"1–{rules.cols}", say("Drop a mark in that column")))
    html = [
        heading(words.title(rules)) + rules_html(rules, has_tutorial=not scene.host.isEmbedded()),
        paragraph(
            say(
                "On small squares, one touch aims and a second plays. Hold Undo to go back further."
            )
        ),
        heading(say("Privacy")),
        paragraph(
            say(
                "There are no ads, accounts or tracking. Your games are kept on this device. Only a"
                " live game goes anywhere else: to relays, encrypted."
            )
        ),
        heading(say("Keys")) + parts.definitions(keys),
        heading(say("Keys on the board")) + parts.definitions(letters),
        paragraph(say("Version {number}", number=__version__), "aside"),
        f'<a href="{escape(scene.host.licences())}">{licences}</a>',
    ]
    return Sheet(say("Help"), "".join(html))
