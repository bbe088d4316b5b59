"""What can be told about a student's code by reading it, before any of it runs."""

import ast
from contextlib import suppress


def defined_names(tree: ast.Module) -> list[str]:
    return [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def reads_input(tree: ast.Module) -> bool:
    return any(is_input(node) for node in ast.walk(tree))


def is_same_code(tree: ast.Module, text: str) -> bool:
    """Comments, docstrings and spacing do not count. `text` is only parsed, and never run."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        other = ast.parse(text)
        return defined_names(other) == defined_names(tree) and _code_of(other) == _code_of(tree)
    return False


def is_input(node: ast.AST) -> bool:
    called = getattr(getattr(node, "func", None), "id", "")
    return called == "input" or getattr(node, "attr", "") == "stdin"


def _code_of(tree: ast.Module) -> list[str]:
    return [line for line in ast.unparse(_WithoutProse().visit(tree)).split("\n") if line]


class _WithoutProse(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node
