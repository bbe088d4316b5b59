"""Write the HTML of the controls that sheets are made of."""

from collections.abc import Callable

from ttt.rules.marks import O, X
from ttt.sentences import say
from ttt.web.markup import button_html, does, escape, icon
from ttt.web.model import Button, Sheet
from ttt.web.scene import Scene


class UpdatingSheet(Sheet):
    """This sheet remakes its HTML at each drawing, so it changes in place and keeps the focus."""

    def __init__(self, title: str, make: Callable[[], str]) -> None:
        super().__init__(title, "")
        self._make = make

    @property
    def html(self) -> str:
        return self._make()


def choice(
    asks: str, title: str, note: str = "", picture: str = "", chosen: bool | None = None
) -> str:
    """Return a large button with a title, a note and a picture.

    `asks` is an attribute from `does`. `picture` is HTML, for example from `icon`.
    """
    state = "" if chosen is None else f' aria-pressed="{"true" if chosen else "false"}"'
    title = f'<span translate="no">{title}</span>' if title in (X, O) else escape(title)
    return (
        f'<button type="button" class="choice" {asks}{state}>{picture}'
        f"<span>{title} <small>{escape(note)}</small></span></button>"
    )


def toggle(setting: str, label: str, on: bool) -> str:
    asks, state = does("toggle", setting), " checked" if on else ""
    check = f'<input type="checkbox" {asks}{state}>'
    return f'<label class="toggle">{check}<span>{escape(label)}</span></label>'


def box(label: str, value: str = "", attributes: str = "") -> str:
    return f'<label>{escape(label)}<input value="{escape(value)}" {attributes}></label>'


def form(intent: str, boxes: list[str], action: str, style: str = "") -> str:
    """Return a form that asks for `intent`, with the text of each box as one line of the value."""
    inside = "".join(boxes) + f"<button>{escape(action)}</button>"
    return f'<form class="{style or intent}" {does(intent)}>{inside}</form>'


def pair(*buttons: str) -> str:
    return '<div class="pair">' + "".join(buttons) + "</div>"


def tiles(*choices: str) -> str:
    """Return a grid of choices, each with its picture above its words."""
    return '<div class="tiles">' + "".join(choices) + "</div>"


def heading(text: str, picture: str = "") -> str:
    return f"<h3>{picture}{escape(text)}</h3>"


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def definitions(terms: list[tuple[str, str]]) -> str:
    rows = [f"<dt>{escape(term)}</dt><dd>{escape(meaning)}</dd>" for term, meaning in terms]
    return "<dl>" + "".join(rows) + "</dl>"


def question(title: str, text: str, no: Button, yes: Button, above: str = "") -> Sheet:
    """Return a sheet that asks a question with two answers. `above` is HTML to show before it."""
    return Sheet(title, above + paragraph(text) + pair(button_html(no), button_html(yes)))


def restore_button(scene: Scene) -> str:
    """Return the button that reverses this visit's latest removal or reset, or "" if none."""
    if not scene.reversals:
        return ""
    return choice(
        does("restore"), scene.reversals[-1][0], say("Until this page closes"), icon("undo")
    )
