"""Build the box that takes a pasted game, and the sheet in which the player corrects the text."""

from collections.abc import Sequence

from ttt import words
from ttt.rules.catalog import NAMED
from ttt.rules.position import Rules
from ttt.sentences import joined, say
from ttt.web.markup import does, escape
from ttt.web.model import Sheet
from ttt.web.sheets.parts import choice, form, heading, pair, paragraph

ANY_GAME = "any"


def paste_box(label: str, text: str = "", rows: int = 2) -> str:
    """Return a labelled text area. An input would lose the line breaks of a drawn board."""
    plain = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
    area = f'<textarea rows="{rows}" enterkeyhint="go" {plain}>{escape(text)}</textarea>'
    return f"<label>{escape(label)}{area}</label>"


def paste_sheet(
    rules: Rules, text: str = "", is_chosen: bool = True, others: Sequence[Rules] = ()
) -> Sheet:
    """Return the sheet Paste a game, with `text` in its box.

    Its list of games includes `rules`, which is selected if `is_chosen`. `others` are further games
    that the text fits.
    """
    any_game = escape(say("Any that fits"))
    options = [f'<option value="{ANY_GAME}">{any_game}']
    for one in list(NAMED) + [rules] * (rules not in NAMED):
        selected = " selected" * (is_chosen and one == rules)
        options.append(f'<option value="{one.name}"{selected}>{escape(words.title(one))}')
    which_game = escape(say("The game, for a list or a board"))
    boxes = [
        paste_box(say("A link, a list of moves, a board or SGF"), text, rows=6),
        f"<label>{which_game}<select>{''.join(options)}</select></label>",
    ]
    note = say(
        "Write squares such as b2 a1 c3. Rows count from the top here, but from the bottom on"
        " most gomoku sites, so their games appear upside down."
    )
    choices = [choice(does("read_as", one.name), words.title(one)) for one in others]
    html = [
        (heading(say("The text also fits")) + pair(*choices)) if others else "",
        form("paste", boxes, say("Study it"), "study"),
        paragraph(joined(note, say("For four in a row, write columns such as 4453.")), "aside"),
    ]
    return Sheet(say("Paste a game"), "".join(html))
