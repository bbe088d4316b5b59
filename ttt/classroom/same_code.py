"""Find out whether two files have the same code, apart from comments and spacing."""

import hashlib
import io
import tokenize
from functools import lru_cache

_IGNORED = (tokenize.COMMENT, tokenize.NL, tokenize.ENDMARKER)


@lru_cache(maxsize=4096)
def fingerprint(text: str) -> str:
    """Return a digest that is the same for the same code, or "" for a file with no code.

    >>> fingerprint("x=1  # One") == fingerprint('"A docstring"\\n\\nx = 1') != fingerprint("x = 2")
    True
    """
    try:
        words = _tokens(text)
    except (tokenize.TokenError, SyntaxError, ValueError):
        words = text.split()
    return hashlib.sha256(ascii(words).encode()).hexdigest() if words else ""


def is_same_code(text: str, other: str) -> bool:
    return fingerprint(text) == fingerprint(other) != ""


def _tokens(text: str) -> list[str]:
    """Return the code's tokens, without comments and docstrings.

    The code is not parsed, since deeply nested code would overflow the page's own stack.
    """
    words: list[str] = []
    statement: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(text, newline=None).readline):
        if token.type in (tokenize.INDENT, tokenize.DEDENT):
            words.append(f"<{tokenize.tok_name[token.type]}>")
        elif token.type == tokenize.NEWLINE:
            is_docstring = all(one.type == tokenize.STRING for one in statement)
            words += [] if is_docstring else [*(one.string for one in statement), "\n"]
            statement = []
        elif token.type not in _IGNORED:
            statement.append(token)
    return words + [one.string for one in statement]
