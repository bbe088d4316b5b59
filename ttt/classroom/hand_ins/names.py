"""Work out what the name of a file or a folder says about whose work it is."""

import re

from ttt.classroom.hand_ins.uploads import PYTHON_ENDING

COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")  # Canvas and browsers add it to a second copy.
_GENERIC_WORDS = frozenset(
    re.findall(
        r"\w+",
        """tic tick tac tack toe tictactoe tictac ttt xo noughts and crosses tres en raya jogo da
        velha morpion main game bot play runner board winner choose minimax solution answer
        submission submissions assignment homework hw exercise lesson lab week project milestone
        checkpoint part program python code src app script untitled final version v my copy of
        link archive file files master scratch draft new notes report essay the""",
    )
)
# A folder with such a name holds the work of several students.
_GROUP = re.compile(
    r"(?i)\d\d?[ .-]?[a-z]\d?|(late|resubmi\w+|old|backups?|mr|mrs|ms|miss)(?![a-z]).*"
    r"|(period|class|year|grade|section|block|group|set|room)([\W_]*\d.*|[\W_]+[a-z])?"
    r"|.*\b(period|hour|class|group)"
)
_SPARE = re.compile(r"(?i)(old|backups?)(\.zip)?|(instructions|readme)\.(txt|html?)|__init__\.py")
_HELPER = re.compile(r"(?i)__init__|tests?|test_.*|.*_test")
_NAME_WORDS = range(2, 5)


def bare(name: str) -> str:
    """Return the name of a file or a zip without its ending."""
    endings = r"(?i)\.(zip|txt|html?|docx?|odt|pages|pdf|png|jpe?g)$"
    return PYTHON_ENDING.sub("", re.sub(endings, "", name))


def own_words(name: str) -> frozenset[str]:
    """Return the words that could be a student's name. A long number alone counts as an id.

    >>> own_words("TicTacToe (2).py"), own_words("ada_hw3_final.py"), own_words("1003")
    (frozenset(), frozenset({'ada'}), frozenset({'1003'}))
    """
    stem = bare(name)
    if re.fullmatch(r"\d{3,}", stem):
        return frozenset([stem])
    return frozenset(_words(stem)) - _GENERIC_WORDS


def is_generic(name: str) -> bool:
    """Say whether a name, such as main.py, has no word that could be a student's name."""
    return not own_words(name)


def person_in(name: str) -> str:
    """Return the full name that is the whole file name or is set off by a dash, or else "".

    >>> person_in("Bo Li (1).py"), person_in("Bo Li - game.ipynb"), person_in("Final Project.py")
    ('Bo Li', 'Bo Li', '')
    """
    found = list(filter(_is_full_name, COPY_NUMBER.sub("", bare(name)).split(" - ")))
    return found[0] if len(found) == 1 else ""


def is_group(name: str) -> bool:
    """Say whether a folder's name suggests that it holds the work of several students.

    >>> [is_group(one) for one in ("Period 3", "7B", "late", "Mr Li.zip", "Block, Ann")]
    [True, True, True, True, False]
    """
    return bool(_GROUP.fullmatch(bare(name)))


def is_spare(name: str) -> bool:
    """Say whether the name is of something that is no student's work, such as a backup."""
    return bool(_SPARE.fullmatch(name))


def is_helper(name: str) -> bool:
    """Say whether the file is a test or an `__init__`, and so not a program of its own."""
    return bool(_HELPER.fullmatch(bare(name)))


def _is_full_name(text: str) -> bool:
    words = text.replace(",", " ").split()
    return (
        len(words) in _NAME_WORDS
        and all(word[0].isupper() for word in (words[0], words[-1]))
        and not re.search(r"[\d_]", text)
        and _GENERIC_WORDS.isdisjoint(_words(text))
        and not is_group(text)
    )


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[^\W\d_]+", spaced.lower())
