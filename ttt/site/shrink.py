"""Strip comments, docstrings, types and spaces from Python source.

Lines keep their numbers, so that tracebacks still point to the right line.
"""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DOCUMENTED = (ast.Module, ast.ClassDef, *_FUNCTIONS)


def without_prose(source: str) -> str:
    """Return `source` without its comments and docstrings."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            number, column = token.start
            lines[number - 1] = lines[number - 1][:column].rstrip()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            _blank(lines, node.body[:1], "pass" if len(node.body) == 1 else "")
    return "\n".join(lines)


def without_types(source: str) -> str:
    """Return `source` without most annotations, or the body of `if TYPE_CHECKING:`."""
    lines, tree = source.split("\n"), ast.parse(source)
    # Cutting from the right keeps the other columns valid. `ast` counts columns in bytes.
    for number, start, end in sorted(_annotations(tree), reverse=True):
        line = lines[number - 1].encode()
        if lead := re.search(rb"(: *| *-> *)$", line[:start]):
            lines[number - 1] = (line[: lead.start()] + line[end:]).decode()
    for node in tree.body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            _blank(lines, node.body, "pass")
    return "\n".join(lines)


def without_spaces(source: str) -> str:
    """Return `source` with one space for each indent, and no space beside an operator."""
    lines, depth, open_strings, starts_statement = source.split("\n"), 0, 0, True
    gaps: list[tuple[int, int, int, str]] = []
    last = tokenize.TokenInfo(tokenize.NL, "", (0, 0), (0, 0), "")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind, (number, column) = tokenize.tok_name[token.type], token.start
        depth += (kind == "INDENT") - (kind == "DEDENT")
        starts_statement |= kind == "NEWLINE"
        if not token.string.strip():
            continue
        if starts_statement:
            gaps.append((number, 0, column, " " * depth))
        # From Python 3.12 on an f-string is many tokens, and its spaces may be text.
        elif not open_strings and number > last.end[0]:
            gaps.append((number, 0, column, " "))
        elif not open_strings and tokenize.OP in (token.type, last.type):
            is_needed = last.type == tokenize.NUMBER and token.string == "."
            gaps.append((number, last.end[1], column, " " * is_needed))
        open_strings += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        last, starts_statement = token, starts_statement and kind == "COMMENT"
    for number, start, end, spaces in reversed(gaps):
        lines[number - 1] = lines[number - 1][:start] + spaces + lines[number - 1][end:]
    return "\n".join(lines)


def _annotations(tree: ast.Module) -> Iterator[tuple[int, int, int]]:
    """Yield the line, start column and end column of each annotation that lies on one line."""
    found: list[ast.expr | None] = []
    for node in ast.walk(tree):
        if isinstance(node, _FUNCTIONS):
            found.append(node.returns)
        # A plain name keeps its annotation, because a dataclass may make a field from it.
        elif isinstance(node, ast.arg) or (
            isinstance(node, ast.AnnAssign) and node.value and not node.simple
        ):
            found.append(node.annotation)
    for one in found:
        if one and one.end_col_offset and one.end_lineno == one.lineno:
            yield one.lineno, one.col_offset, one.end_col_offset


def _blank(lines: list[str], statements: list[ast.stmt], filler: str) -> None:
    """Replace `statements` with `filler` and blank lines, unless other code starts their line."""
    first, last = statements[0].lineno - 1, statements[-1].end_lineno or statements[-1].lineno
    indent = lines[first][: statements[0].col_offset]
    if not indent.strip():
        lines[first:last] = [filler and indent + filler] + [""] * (last - first - 1)
