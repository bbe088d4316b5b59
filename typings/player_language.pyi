# static/js/language.js registers this module when the player's language is not English.
from collections.abc import Callable

translate: Callable[[str, str], str] | None
