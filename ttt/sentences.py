"""How a sentence for the player is made: whole, from a literal, with named arguments.

So `pybabel extract -k say -k say_count:1,2` finds each one, and a translation may reorder it.
Leave out `terminal/`, whose console has a `say` of its own.
"""


def say(english: str, **arguments: object) -> str:
    """
    >>> say("{mark} to move", mark="X")
    'X to move'
    """
    return english.format(**arguments) if arguments else english


def say_count(one: str, many: str, count: int, **arguments: object) -> str:
    """The form that fits `count`.

    >>> say_count("{count} move", "{count} moves", 2)
    '2 moves'
    """
    return say(one if count == 1 else many, count=count, **arguments)


def joined(*sentences: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join([sentence for sentence in sentences if sentence])
