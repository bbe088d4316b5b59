"""The sheets that choose who plays, under what names, which game, and a match for a star."""

from ttt import words
from ttt.levels import LEVELS
from ttt.match.record import PLAYED
from ttt.match.seats import HERE, seat_for
from ttt.rules.catalog import MAX_SIDE, MIN_SIDE, NAMED
from ttt.rules.marks import O, X
from ttt.rules.position import Rules
from ttt.sentences import joined, say
from ttt.web.markup import button_html, does, escape, face, icon
from ttt.web.model import DRAWN, LOST, Button, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import box, choice, form, heading, pair, paragraph, question, toggle
from ttt.web.sheets.pictures import picture
from ttt.web.stars import is_held_only, starring_games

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
    match = scene.tab.match
    _, opponent, you = match.record.setup

    def offer(name: str) -> str:
        title = words.opponent_name(name, match.game.rules)
        drawing = face(name) if name in LEVELS else icon(seat_for(name).kind)
        return choice(does("opponent", name), title, _OPPONENTS[name], drawing, name == opponent)

    sides = [
        choice(does("you", mark), mark, note, icon(mark.lower()), chosen=mark == you)
        for mark, note in ((X, say("Goes first")), (O, say("Goes second")))
    ]
    take_turns = scene.library.settings.take_turns
    friends = pair(offer("human"), offer("link"))
    if scene.host.hasRelays():
        friends = pair(offer("human")) + pair(offer("live"), offer("link"))
    html = [
        heading(say("A friend")) + friends,
        heading(say("The computer")) + pair(*map(offer, LEVELS)),
        heading(say("Player 1 is") if opponent == "human" else say("You are")) + pair(*sides),
        toggle("take_turns", say("Take turns at going first"), take_turns),
        pair(choice(does("open", "names"), say("Names")), to_stars(scene)),
    ]
    return Sheet(say("Who plays?"), "".join(html))


def names_sheet(scene: Scene) -> Sheet:
    record, settings = scene.tab.record, scene.library.settings
    typing = 'autocomplete="off" autocapitalize="words" spellcheck="false"'
    own = settings.people.get(record.player if record.origin == PLAYED else settings.player, "")
    boxes = [box(say("Your name"), own, typing)]
    note = say("Names are optional. They go into links and live games.")
    if record.origin == PLAYED and record.second.kind == HERE:
        boxes.append(box(say("Player 2"), record.second.name, typing))
        note = joined(note, say("Each pair of players has a score of its own."))
    elif record.is_far:
        boxes.append(box(say("Your friend"), record.second.name, typing))
    return Sheet(say("Names"), form("names", boxes, say("Save")) + paragraph(note, "aside"))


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
    return Sheet(say("Choose a game"), "".join(games) + own_size + form("size", boxes, say("Play")))


def stars_sheet(scene: Scene) -> Sheet:
    """It shows which levels have been beaten in which games, and each place starts that match."""
    heads = [f'<th scope="col">{escape(words.OPPONENT_NAMES[level])}</th>' for level in LEVELS]
    corner = escape(say("Game"))
    rows = [f'<tr><th><span class="unseen">{corner}</span></th>'] + heads
    for rules in NAMED:
        rows.append(f'</tr><tr><th scope="row">{escape(words.title(rules))}</th>')
        rows += [f"<td>{_place(scene, rules, level)}</td>" for level in LEVELS]
    note = say("Beat a level to earn its star. Nobody beats Expert at classic or misère: draw!")
    table = '<table class="stars">' + "".join(rows) + "</tr></table>"
    return Sheet(say("Your stars"), table + paragraph(note, "aside"))


def to_stars(scene: Scene) -> str:
    """A button with their count."""
    games = [starring_games(scene.library, rules, level) for rules in NAMED for level in LEVELS]
    count = say("{count} of {all}", count=len([one for one in games if one]), all=len(games))
    return choice(does("open", "stars"), say("Your stars"), count)


def _place(scene: Scene, rules: Rules, level: str) -> str:
    facts = {"game": words.title(rules), "level": words.opponent_name(level, rules)}
    label, style, mood = say("Play {level} at {game}", **facts), "", ""
    if starring_games(scene.library, rules, level):
        label, style = say("Star earned. Play {level} at {game}", **facts), "starred"
        mood = DRAWN if is_held_only(rules, level) else LOST
    asks = does("rules", f"{rules.name} {level}")
    return (
        f'<button type="button" class="{style}" {asks} aria-label="{escape(label)}">'
        f"{face(level, mood)}</button>"
    )
