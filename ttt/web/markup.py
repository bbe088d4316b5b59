"""Write small pieces of HTML.

All text goes through `escape`, so that a name or a link can never become markup.
"""

from ttt.levels import LEVELS
from ttt.web.model import Button


def escape(text: str) -> str:
    """Make `text` safe inside an element or a double-quoted attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def icon(name: str, style: str = "") -> str:
    """Return an SVG element that shows one of the symbols in index.html."""
    return f'<svg class="{style}" aria-hidden="true"><use href="#i-{name}"/></svg>'


def face(level: str, mood: str = "") -> str:
    """Return an SVG element that shows a level's face, with the expression for a Side's mood."""
    mood = mood or "calm"
    parts = f'<use href="#face-{level}"/><use href="#mood-{mood}"/>'
    return f'<svg class="face" viewBox="0 0 40 40" aria-hidden="true">{parts}</svg>'


def does(intent: str, value: str = "") -> str:
    """Return the `data-do` attribute with which a control asks for `intent`."""
    return 'data-do="' + escape(f"{intent} {value}".strip()) + '"'


def button_html(button: Button) -> str:
    extra = f' aria-label="{escape(button.spoken)}"' if button.spoken else ""
    extra += ' class="primary"' if button.is_main else ""
    extra += "" if button.is_enabled else ' aria-disabled="true"'
    draw = face if button.picture in LEVELS else icon
    picture = draw(button.picture) if button.picture else ""
    asks = does(button.intent, button.value)
    return f'<button type="button" {asks}{extra}>{picture}{escape(button.label)}</button>'
