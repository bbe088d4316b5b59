"""The map: which levels have been beaten in which games. Each place on it starts that match."""

from ttt import words
from ttt.levels import LEVELS
from ttt.match.progress import is_held_only, starring_games
from ttt.rules.catalog import NAMED
from ttt.rules.position import Rules
from ttt.sentences import say
from ttt.web.markup import does, escape, face
from ttt.web.model import DRAWN, LOST, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import choice, paragraph


def stars_sheet(scene: Scene) -> Sheet:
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
    asks = does("challenge", f"{rules.name} {level}")
    return (
        f'<button type="button" class="{style}" {asks} aria-label="{escape(label)}">'
        f"{face(level, mood)}</button>"
    )
