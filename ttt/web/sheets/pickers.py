"""Build the sheets for choosing the opponent, the names and the game, and the sheet of stars."""

from ttt import words
from ttt.levels import LEVELS
from ttt.match.record import PLAYED, Record
from ttt.match.seats import HERE, seat_for
from ttt.rules.catalog import MAX_SIDE, MIN_SIDE, NAMED, rules_named
from ttt.rules.marks import O, X
from ttt.rules.position import Rules
from ttt.sentences import joined, say
from ttt.web.markup import button_html, does, escape, face, icon
from ttt.web.model import DRAWN, LOST, Button, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import (
    UpdatingSheet,
    box,
    choice,
    form,
    heading,
    pair,
    paragraph,
    question,
    toggle,
)
from ttt.web.sheets.pictures import picture
from ttt.web.stars import count_star_games, draw_earns_star

_TYPING = 'autocomplete="off" autocapitalize="words" spellcheck="false"'
_PRESETS = ("4x4-4", "5x5-4", "9x9-5", "19x19-5")
_OPPONENTS = {
    "human": say("On this screen"),
    "live": say("Far away, from one invitation"),
    "link": say("Far away, a link each move"),
    "easy": say("Just learning"),
    "medium": say("Blocks your lines"),
    "hard": say("Rarely slips"),
    "expert": say("Sets traps"),
}


def players_sheet(scene: Scene) -> Sheet:
    """Return the sheet Who plays? The second seat's card opens it, so that name comes first."""
    return UpdatingSheet(say("Who plays?"), lambda: _second_name(scene) + _opponents(scene))


def _second_name(scene: Scene) -> str:
    """Return the form for the second seat's name, or "" if that seat has no name to change.

    The intent `names` takes both names, so the form carries the first name in a hidden input.
    """
    own, second = _own_name(scene), _second_box(scene.tab.record)
    kept = f'<input type="hidden" value="{escape(own)}">'
    return second and form("names", [kept, second], say("Save"), "line")


def _opponents(scene: Scene) -> str:
    _, opponent, you = scene.tab.record.setup

    def offer(name: str) -> str:
        is_perfect = draw_earns_star(scene.tab.match.game.rules, name)
        note = say("Never loses") if is_perfect else _OPPONENTS[name]
        drawing = face(name) if name in LEVELS else icon(seat_for(name).kind)
        title = words.OPPONENT_NAMES[name]
        return choice(does("opponent", name), title, note, drawing, name == opponent)

    sides = [
        choice(does("you", mark), mark, note, icon(mark.lower()), chosen=mark == you)
        for mark, note in ((X, say("Goes first")), (O, say("Goes second")))
    ]
    friends = pair(offer("human"), offer("link"))
    if scene.host.hasRelays():
        friends = pair(offer("human")) + pair(offer("live"), offer("link"))
    html = [
        heading(say("The computer")) + pair(*map(offer, LEVELS)),
        heading(say("A friend")) + friends,
        heading(say("Player 1 is") if opponent == "human" else say("You are")) + pair(*sides),
        toggle("take_turns", say("Take turns at going first"), scene.library.settings.take_turns),
    ]
    return "".join(html)


def names_sheet(scene: Scene) -> Sheet:
    record = scene.tab.record
    boxes = [box(say("Your name"), _own_name(scene), _TYPING), _second_box(record)]
    note = say("Names are optional. They go into links and live games.")
    if record.origin == PLAYED and record.second.kind == HERE:
        note = joined(note, say("Each pair of players has a score of its own."))
    return Sheet(say("Names"), form("names", boxes, say("Save")) + paragraph(note, "aside"))


def _own_name(scene: Scene) -> str:
    record, settings = scene.tab.record, scene.library.settings
    return settings.people.get(record.player if record.origin == PLAYED else settings.player, "")


def _second_box(record: Record) -> str:
    """Return the box for the second seat's name, or "" if that seat has no name to change."""
    if record.origin == PLAYED and record.second.kind == HERE:
        return box(say("Player 2"), record.second.name, _TYPING)
    return box(say("Your friend"), record.second.name, _TYPING) if record.is_far else ""


def same_player_sheet(old: str, new: str) -> Sheet:
    text = say("The same player keeps the score. Somebody else gets a score of their own.")
    new = new or say("Player 1")
    no = Button(say("Somebody else"), "same_player", "no")
    yes = Button(say("The same player"), "same_player", "yes")
    return question(say("Is {new} the same player as {old}?", new=new, old=old), text, no, yes)


def games_sheet(scene: Scene) -> Sheet:
    now = scene.tab.match.game.rules
    games = []
    for rules in NAMED:
        name, title = rules.name, words.title(rules)
        play = choice(does("rules", name), title, words.goal(rules), picture(name), rules == now)
        how = button_html(Button("?", "how", name, say("How to play")))
        row = f'<div class="game" role="group" aria-label="{escape(title)}">{play}{how}</div>'
        games.append(row)
    size = (4, 4, 4) if now in NAMED else (now.rows, now.cols, now.run)
    boxes = [
        box(label, str(value), 'inputmode="numeric" maxlength="20"')
        for label, value in zip((say("Rows"), say("Columns"), say("In a row")), size)
    ]
    own_size = heading(say("Your own size, from {least} to {most}", least=MIN_SIDE, most=MAX_SIDE))
    presets = pair(*[_preset(rules_named(name), now) for name in _PRESETS])
    html = "".join(games) + own_size + presets + form("size", boxes, say("Play"))
    return Sheet(say("Choose a game"), html)


def _preset(rules: Rules, now: Rules) -> str:
    size, run = f"{rules.rows}×{rules.cols}", say("{run} in a row", run=rules.run)
    return choice(does("rules", rules.name), size, run, chosen=rules == now)


def stars_sheet(scene: Scene) -> Sheet:
    """Return the table of stars by game and level. Each cell starts a game against its level."""
    heads = [f'<th scope="col">{escape(words.OPPONENT_NAMES[level])}</th>' for level in LEVELS]
    corner = escape(say("Game"))
    rows = [f'<tr><th><span class="unseen">{corner}</span></th>'] + heads
    for rules in NAMED:
        title = picture(rules.name) + escape(words.title(rules))
        rows.append(f'</tr><tr><th scope="row">{title}</th>')
        rows += [f"<td>{_place(scene, rules, level)}</td>" for level in LEVELS]
    note = say("Beat a level to earn its star. Nobody beats Expert at classic or misère: draw!")
    table = '<table class="stars">' + "".join(rows) + "</tr></table>"
    return Sheet(say("Your stars"), table + paragraph(note, "aside"))


def stars_button(scene: Scene) -> str:
    """Return the button that counts the player's stars and opens their sheet."""
    games = [count_star_games(scene.library, rules, level) for rules in NAMED for level in LEVELS]
    count = say("{count} of {all}", count=len([one for one in games if one]), all=len(games))
    return choice(does("open", "stars"), say("Your stars"), count, icon("star", "picture"))


def _place(scene: Scene, rules: Rules, level: str) -> str:
    facts = {"game": words.title(rules), "level": words.OPPONENT_NAMES[level]}
    label, style, mood = say("Play {level} at {game}", **facts), "", ""
    if count_star_games(scene.library, rules, level):
        label, style = say("Star earned. Play {level} at {game}", **facts), "starred"
        mood = DRAWN if draw_earns_star(rules, level) else LOST
    asks = does("rules", f"{rules.name} {level}")
    return (
        f'<button type="button" class="{style}" {asks} aria-label="{escape(label)}">'
        f"{face(level, mood)}</button>"
    )
