"""What can be told about a student's code by reading it, before any of it runs."""

import ast


def defined_names(tree: ast.Module) -> list[str]:
    return [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def reads_input(tree: ast.Module) -> bool:
    return any(is_input(node) for node in ast.walk(tree))


def is_input(node: ast.AST) -> bool:
    called = getattr(getattr(node, "func", None), "id", "")
    return called == "input" or getattr(node, "attr", "") == "stdin"
