"""Find elements of the DOM, and write to them."""

from typing import Any

from pyscript import document

# These are proxies of JavaScript objects, which have no types.
Element = Any
Event = Any

# Pass this to `@when`. PyScript's `window` is a module, and on MicroPython it takes no listeners.
WINDOW = document.defaultView


def by_id(name: str) -> Element:
    return document.getElementById(name)


def closest(element: Element, selector: str) -> Element | None:
    # JavaScript's null is None in MicroPython and a falsy `jsnull` in Pyodide.
    return element.closest(selector) or None


def set_attribute(element: Element, name: str, value: str | None) -> None:
    """Set an attribute, or remove it if `value` is None."""
    if value is None:
        element.removeAttribute(name)
    else:
        element.setAttribute(name, value)


class Painter:
    """A painter writes to permanent elements by id, and skips what has not changed.

    That saves calls into JavaScript, and keeps an ARIA live region from repeating itself.
    """

    def __init__(self) -> None:
        self._written: dict[tuple[str, str], str | None] = {}
        self._elements: dict[str, Element] = {}

    def text(self, name: str, text: str, serial: int = 0, write: Any = None) -> None:
        """Set an element's text, through `write(element, text)` if that is given.

        A new `serial` writes the same text again, so that a live region says it again.
        """
        is_new = self._is_new(name, "content", f"{serial} {text}")
        if is_new and write:
            write(self._element(name), text)
        elif is_new:
            self._element(name).textContent = text

    def html(self, name: str, html: str) -> None:
        if self._is_new(name, "content", html):
            self._element(name).innerHTML = html

    def attribute(self, name: str, attribute: str, value: str | None) -> None:
        if self._is_new(name, attribute, value):
            set_attribute(self._element(name), attribute, value)

    def state(self, name: str, attribute: str, holds: bool) -> None:
        self.attribute(name, attribute, "true" if holds else "false")

    def show(self, name: str, visible: bool) -> None:
        self.attribute(name, "hidden", None if visible else "")

    def _element(self, name: str) -> Element:
        if name not in self._elements:
            self._elements[name] = by_id(name)
        return self._elements[name]

    def _is_new(self, name: str, part: str, value: str | None) -> bool:
        if self._written.get((name, part), False) == value:
            return False
        self._written[name, part] = value
        return True
