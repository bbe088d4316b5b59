"""Python source less what only readers and mypy need. Lines keep their numbers, for tracebacks."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_STRINGS = (ast.Constant, ast.JoinedStr)
_DOCUMENTED = (ast.Module, ast.ClassDef, *_FUNCTIONS)


def without_prose(source: str) -> str:
    """`source` less its comments and docstrings."""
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
    """`source` less most of its annotations, and the insides of `if TYPE_CHECKING:`."""
    lines, tree = source.split("\n"), ast.parse(source)
    # From the right, so that a cut leaves the others' columns true. `ast` counts them in bytes.
    for number, start, end in sorted(_annotations(tree), reverse=True):
        line = lines[number - 1].encode()
        if lead := re.search(rb"(: *| *-> *)$", line[:start]):
            lines[number - 1] = (line[: lead.start()] + line[end:]).decode()
    for node in tree.body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            _blank(lines, node.body, "pass")
    return "\n".join(lines)


def narrowly_indented(source: str) -> str:
    """`source` with one space for each width of indentation that it uses."""
    if "\t" in source:
        return source
    texts = [one for one in ast.walk(ast.parse(source)) if isinstance(one, _STRINGS)]
    in_text = {number for one in texts for number in range(one.lineno, one.end_lineno or 0)}
    lines = source.split("\n")
    widths = {at: len(line) - len(line.lstrip(" ")) for at, line in enumerate(lines)}
    ranks = sorted({0} | {width for at, width in widths.items() if at not in in_text})
    for at in widths.keys() - in_text:
        lines[at] = " " * ranks.index(widths[at]) + lines[at][widths[at] :]
    return "\n".join(lines)


def _annotations(tree: ast.Module) -> Iterator[tuple[int, int, int]]:
    """The line and the two columns of each that lies on one line."""
    found: list[ast.expr | None] = []
    for node in ast.walk(tree):
        if isinstance(node, _FUNCTIONS):
            found.append(node.returns)
        # A plain name keeps its annotation, of which a dataclass may make a field.
        elif isinstance(node, ast.arg) or (
            isinstance(node, ast.AnnAssign) and node.value and not node.simple
        ):
            found.append(node.annotation)
    for one in found:
        if one and one.end_col_offset and one.end_lineno == one.lineno:
            yield one.lineno, one.col_offset, one.end_col_offset


def _blank(lines: list[str], statements: list[ast.stmt], filler: str) -> None:
    """Puts `filler` in the statements' place, unless they share a line with what leads to them."""
    first, last = statements[0].lineno - 1, statements[-1].end_lineno or statements[-1].lineno
    indent = lines[first][: statements[0].col_offset]
    if not indent.strip():
        lines[first:last] = [filler and indent + filler] + [""] * (last - first - 1)
