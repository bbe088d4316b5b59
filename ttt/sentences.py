"""Build the sentences that a player reads, in the player's language.

Give each sentence whole, as a literal with named arguments. Then Babel can extract it, and a
translation can reorder it. See docs/guides/translating.md.
"""

import json

try:
    # Only the game's page has this module, and only in another language: static/js/language.js.
    from player_language import translate
except ImportError:
    translate = None


def say(english: str, **arguments: object) -> str:
    """Translate a sentence, and fill in its arguments.

    >>> say("{mark} to move", mark="X")
    'X to move'
    """
    return _said(english, english, arguments)


def say_count(one: str, many: str, count: int, **arguments: object) -> str:
    """Translate a sentence as `say` does, in the plural form that fits `count`.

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
    """Join whole sentences with the language's separator, leaving out empty ones."""
    return _SPACE.join([sentence for sentence in sentences if sentence])


def listed(items: list[str]) -> str:
    """Join `items` with the language's comma."""
    return _COMMA.join(items)


def as_sentence(phrase: str) -> str:
    """Add a full stop to `phrase`, so that a screen reader pauses after it."""
    return say("{phrase}.", phrase=phrase)
