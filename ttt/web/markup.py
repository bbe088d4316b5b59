"""Pieces of HTML. Text goes in only through `escape`, so a name or a link stays text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ttt.web.intents import Intent
    from ttt.web.model import Button


def escape(text: str) -> str:
    """`text`, safe inside an element or a double-quoted attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def icon(name: str, style: str = "") -> str:
    """One of the symbols in index.html."""
    return f'<svg class="{style}" aria-hidden="true"><use href="#i-{name}"/></svg>'


def does(intent: "Intent", value: str = "") -> str:
    """The attribute by which a control asks for `intent`."""
    return 'data-do="' + escape(f"{intent} {value}".strip()) + '"'


def button_html(button: "Button") -> str:
    extra = f' aria-label="{escape(button.spoken)}"' if button.spoken else ""
    extra += ' class="primary"' if button.is_main else ""
    asks = does(button.intent, button.value)
    return f'<button type="button" {asks}{extra}>{escape(button.label)}</button>'
