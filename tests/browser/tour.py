"""Walk through every kind of screen. The steps are intents, so that they work in any language."""

from playwright.sync_api import expect

from tests.browser.player import FILL, PagePlayer
from tests.games import OPEN_THREE, TAKES_A_BOARD, X_WINS

_PATIENCE_MS = 30_000
_SWITCHES = ["open menu", "open study", "toggle analysis", "close"]
_SWITCHES += ["open menu", "open settings", "toggle confirm_moves", "close"]
# Each stop's name, the steps that lead to it from the last, and what shows when it is there.
# A step is a link, squares to play after "=", text to paste after "+", or a button's intent.
# A square after "!" is played by key, which needs no second tap whatever the settings are.
STOPS = [
    ("first screen", [], "#board"),
    ("games", ["open rules"], "form.size"),
    ("rules", ["how ultimate"], "dialog figure"),
    ("opponents", ["close", "open players"], "dialog .face"),
    ("names", ["close", "open names"], "form.names"),
    ("stars", ["close", "open menu", "open stars"], ".stars"),
    ("menu", ["close", "open menu"], "dialog a.choice"),
    ("ways to study", ["open study"], "[data-do=paste]"),
    ("settings", ["close", "open menu", "open settings"], "dialog [lang]"),
    ("reset", ["ask_reset"], "[data-do=reset_score]"),
    ("help", ["close", "open menu", "open help"], "dialog dl"),
    ("taken", ["close", "=b2 b1 b1"], "#card-text.refusal, .refusal"),
    ("hint", ["hint"], "#card-buttons [data-do=hint]"),
    ("square", ["hint"], "[data-advised]"),
    ("won", ["=a1 c3 a3 a2 c1"], "[data-do=review]"),
    ("review", ["review"], "[data-do=play_on]"),
    ("practice", ["play_on"], "[data-do=my_game]"),
    ("list", ["open menu", "games"], "#sheet-rows"),
    ("remove", ["ask_remove"], "[data-do^=remove]"),
    ("removed", ["remove"], "[data-do=restore]"),
    ("bad link", ["close", "#moves=b2b2"], "#notice:not(:empty)"),
    ("star", ["#opponent=easy&moves=a1a2b1b2", "=c1"], "#offer button"),
    ("lost", ["#opponent=expert&moves=a1b2b1c1", "=a2"], "[data-do=review]"),
    ("misere", ["#rules=misere&opponent=medium"], "#board"),
    ("columns", ["#rules=gravity&opponent=human"], ".columns"),
    ("under", ["#rules=gravity&moves=a6a5b6b5g6c6f6c5", "hint"], "#card-buttons button"),
    ("infinite", ["#rules=infinite&moves=a1b2b1c1a3a2"], "#board"),
    ("shared", ["share"], "[data-do=embed]"),
    ("embed", ["embed"], "dialog textarea"),
    ("by link", ["close", "#opponent=link", "=b2"], "[data-do^=send]"),
    ("ultimate", ["#rules=ultimate&opponent=human"], "#offer button"),
    ("tutorial", ["tutorial"], "[data-do=leave]"),
    ("sent", ["leave", f"#rules=ultimate&moves={TAKES_A_BOARD}", "hint"], "#card-buttons button"),
    ("puzzles", ["open menu", "puzzles"], ".puzzle-row"),
    ("puzzle list", ["puzzles gomoku"], ".numbers"),
    ("puzzle", ["puzzle", "hint"], "#score.titled"),
    ("turning point", ["leave", OPEN_THREE, "review"], "#veil"),
    ("best moves", ["reveal"], "#choice-2"),
    ("why", ["show_why"], "[data-do=next_move]"),
    ("legend", ["explain_analysis"], "dialog dl"),
    ("more", ["close", "study_menu"], "dialog details"),
    ("play on", ["ask_play_on"], "dialog .face"),
    ("paste", ["close", "open menu", "open study", "+a1 z99"], "dialog select"),
    ("set-up", ["close", "open menu", "open study", "set_up"], "[data-do=change_brush]"),
    ("analysis", ["leave", "#moves=a1a2b1b2", *_SWITCHES], ".line"),
    ("aim", ["#rules=9x9-5&opponent=human", "=e5"], "[data-do^=nudge]"),
    ("far away", [*_SWITCHES, "#opponent=live"], "[data-do^=go_live]"),
    ("invitation", ["go_live"], "#code"),
    ("code", ["show_code"], "dialog .code"),
]


def take(player, step):
    if step[0] == "#":
        player.paste(step)
    elif step[0] == "=":
        player.play(step[1:])
    elif step[0] == "!":
        player.cell(step[1:]).press("Enter")
    elif step[0] == "+":
        player.page.locator("[data-do=paste] textarea").fill(step[1:])
        player.page.keyboard.press("Enter")
    else:
        # A sheet covers the page, and a card's button is more to the point than an action.
        within = "dialog" if player.page.locator("dialog").is_visible() else "body"
        asks = f':is([data-do="{step}"], [data-do^="{step} "])'
        player.page.locator(f"{within} {asks}:visible").first.click()
        if step.startswith("open"):
            expect(player.page.locator("dialog")).to_be_visible()


def _arrive(player, shown):
    expect(player.page.locator(f":is({shown}):visible").first).to_be_visible(timeout=_PATIENCE_MS)


def tour(player):
    """Yield each stop's name and the player who has it on the screen. The host needs relays."""
    for name, steps, shown in STOPS:
        for step in steps:
            take(player, step)
        _arrive(player, shown)
        yield name, player


def live_tour(host, guest: PagePlayer):
    """Go on from the end of `tour`, with a guest who has not opened the page yet."""
    take(host, "close")
    guest.open("#" + host.page.locator("#link-text").input_value().partition("#")[2])
    yield "invited", guest
    for name, player, step, watcher, shown in (
        ("joined", guest, "go_live", guest, "[data-do=ask_resign]"),
        ("their move", host, "=b2", guest, "[data-mark=X]"),
        ("take back", host, "undo", guest, "[data-do^=answer]"),
        ("refused", guest, "answer no", host, "#card-text:not(:empty)"),
        ("more", guest, "live_options", guest, ".relays"),
        ("private link", guest, "private_link", guest, "#private-link"),
        ("closed", guest, "close", guest, "#presence"),
        ("resign", guest, "ask_resign", guest, "[data-do^=resign]"),
        ("resigned", guest, "resign", host, "[data-do=review]"),
        ("rematch", guest, "new_game", host, "[data-do=call_off]"),
        ("declined", host, "call_off", guest, "[data-do=review]"),
    ):
        take(player, step)
        _arrive(watcher, shown)
        yield name, watcher


def keeping_tour(player, other):
    """Visit the screens about names, files and storage. Both players have opened the page."""

    def rename(*names):
        take(player, "open names")
        for box, name in enumerate(names):
            player.page.locator("form.names input").nth(box).fill(name)
        player.page.locator("form.names button").click()

    player.paste("#opponent=human")
    rename("Аня", "Бобк")
    player.play(X_WINS)
    rename("Аня", "Бобик")
    _arrive(player, "[data-do^=same_player]")
    yield "same player", player
    for step in ("same_player yes", "open menu", "games"):
        take(player, step)
    with player.page.expect_download() as download:
        take(player, "download")
    for step in ("open menu", "games"):
        take(other, step)
    other.page.locator("#sheet input[type=file]").set_input_files(download.value.path())
    _arrive(other, "[data-do^=own_file]")
    yield "whose file", other
    take(other, "own_file yes")
    _arrive(other, "#sheet-body [role=status]")
    yield "file added", other
    player.page.evaluate(FILL, 100_000)
    for name, steps, shown in (
        ("storage short", ["close", "new_game"], "#offer [data-do=games]"),
        ("make room", ["games"], "[data-do=ask_remove_old]"),
        ("remove old", ["ask_remove_old"], "[data-do=remove_old]"),
        ("replaced", ["close", "undo", "undo", "=c3"], "[data-do=bring_back]"),
        ("replaced and won", ["=c2"], "[data-do=review]"),
        ("draft", ["open menu", "open study", "set_up"], "[data-do=change_brush]"),
        ("draft left", ["=b3", "leave"], "#card-buttons [data-do^=set_up]"),
        ("way to the draft", ["open menu", "open study"], "dialog [data-do^='set_up ']"),
    ):
        for step in steps:
            take(player, step)
        _arrive(player, shown)
        yield name, player
    take(player, "close")
    player.page.evaluate(FILL)
    for step in ("#opponent=link", "=b2"):
        take(player, step)
    _arrive(player, "#card-buttons [data-do=games]")
    yield "storage full", player
    take(player, "#opponent=human")
    _arrive(player, "#door")
    yield "door with a warning", player
    for step in ("close", "#opponent=link", "=b2", "#opponent=human"):
        take(other, step)
    _arrive(other, "#offer [data-do^=resume]")
    yield "a game waits", other


def every_screen(start):
    """Take all three tours. `start` makes a player who has not opened the page yet."""
    player = start().open()
    yield from tour(player)
    yield from live_tour(player, start())
    yield from keeping_tour(start().open(), start().open())
