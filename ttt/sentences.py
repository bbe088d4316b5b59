"""How a sentence for the player is made: whole, from a literal, with named arguments.

So Babel finds each one, and a translation may reorder it: see docs/guides/translating.md.
"""

import json

try:
    # Only the game's page has this module, and only in another language: static/js/language.js.
    from player_language import translate
except ImportError:
    translate = None


def say(english: str, **arguments: object) -> str:
    """
    >>> say("{mark} to move", mark="X")
    'X to move'
    """
    return _said(english, english, arguments)


def say_count(one: str, many: str, count: int, **arguments: object) -> str:
    """The form that fits `count`.

    >>> say_count("{count} move", "{count} moves", 2)
    '2 moves'
    """
    arguments["count"] = count
    return _said(one, one if count == 1 else many, arguments)


def _said(key: str, english: str, arguments: dict[str, object]) -> str:
    translated: str = translate(key, json.dumps(arguments)) if translate else ""
    return translated or (english.format(**arguments) if arguments else english)


# Translators: two sentences, one after the other. Only what lies between them is used.
_SPACE = say("{sentence} {next}", sentence=1, next=2)[1:-1]
# Translators: two items of a list. Only what lies between them is used.
_COMMA = say("{item}, {next}", item=1, next=2)[1:-1]


def joined(*sentences: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return _SPACE.join([sentence for sentence in sentences if sentence])


def listed(items: list[str]) -> str:
    return _COMMA.join(items)


def as_sentence(phrase: str) -> str:
    """With a full stop, at which a screen reader pauses."""
    return say("{phrase}.", phrase=phrase)
