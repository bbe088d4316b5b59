"""Read a student's code without running it, to find its names and check the rules of style."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CHANGING = {"append", "add", "clear", "extend", "insert", "pop", "remove", "setdefault", "update"}

Breach = tuple[int, str]  # A breach has a line number, and says what is wrong there.


def defined_names(tree: ast.Module) -> list[str]:
    return [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def reads_input(tree: ast.Module) -> bool:
    return any(_is_input(node) for node in ast.walk(tree))


def _is_input(node: ast.AST) -> bool:
    called = getattr(getattr(node, "func", None), "id", "")
    return called == "input" or getattr(node, "attr", "") == "stdin"


def style_breaches(tree: ast.Module) -> dict[str, Breach]:
    """Return the first breach of each rule of style that the code breaks."""
    found = {
        "no_globals": _global_variables(tree),
        "no_ttt": _imports_of_ttt(tree),
        "input_in_main": _input_outside_main(tree),
    }
    return {
        rule: first for rule, breaches in found.items() if (first := min(breaches, default=None))
    }


def _global_variables(tree: ast.Module) -> Iterator[Breach]:
    """Yield each place where a function uses a top-level variable. Constants do not count."""
    bindings = Counter(_names_stored(_own_nodes(tree)))
    constants = {
        name
        for statement in tree.body
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for name in _names_stored(ast.walk(statement))
        if bindings[name] == 1 and (name.isupper() or not _may_change(statement.value))
    } - _names_changed(tree)
    for function in (node for node in _own_nodes(tree) if isinstance(node, _SCOPES)):
        nodes = list(ast.walk(function))
        own = set(_names_stored(nodes))
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        for node in nodes:
            if isinstance(node, ast.Global):
                yield node.lineno, f"{node.names[0]} is declared global."
            elif isinstance(node, ast.Name) and node.id in bindings.keys() - constants - own:
                yield node.lineno, f"This function uses the global variable {node.id}."


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield a scope's nodes, without entering its functions, classes or comprehensions."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, (*_SCOPES, *_COMPREHENSIONS)):
            yield from _own_nodes(child)


def _names_stored(nodes: Iterable[ast.AST]) -> list[str]:
    return [one.id for one in nodes if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)]


def _may_change(value: ast.expr | None) -> bool:
    match value:
        case ast.List(elts=[ast.List() | ast.Tuple(), *others]) if len(others) == 7:
            return False  # This is a table of the eight lines, which nobody means to change.
    changeable = (ast.List, ast.Dict, ast.Set, ast.Call, *_COMPREHENSIONS)
    return value is None or any(isinstance(node, changeable) for node in ast.walk(value))


def _names_changed(tree: ast.Module) -> set[str]:
    """Return the names whose values are changed in place, directly or by a function."""
    changed = set(map(_name_changed_by, ast.walk(tree)))
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        inside = set(map(_name_changed_by, ast.walk(function)))
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == function.name:
                pairs = zip(function.args.args, call.args)
                changed |= {getattr(given, "id", "") for one, given in pairs if one.arg in inside}
    return changed


def _name_changed_by(node: ast.AST) -> str:
    """Return the name that `node` changes, as in `board[1] = "X"` or `moves.append(5)`."""
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, ast.Subscript | ast.Attribute) and (
        is_stored or getattr(node, "attr", "") in _CHANGING
    ):
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        return getattr(node, "id", "")
    return ""


def _imports_of_ttt(tree: ast.Module) -> Iterator[Breach]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                modules = [alias.name for alias in aliases]
            case ast.ImportFrom(module=str(module)):
                modules = [module]
            case ast.Call(args=[ast.Constant(value=str(module)), *_]):
                modules = [module] * ("import" in ast.unparse(node.func))
            case _:
                continue
        if any(module.split(".")[0] == "ttt" for module in modules):
            yield node.lineno, "This imports ttt."


def _input_outside_main(tree: ast.Module) -> Iterator[Breach]:
    """Yield each place where input is read outside the main program.

    The main program is the top level, `main`, and any function that the top level calls as a
    statement of its own.
    """
    main_names = {"main"} | {
        ast.unparse(node.value.func)
        for node in _own_nodes(tree)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    }
    for function in _own_nodes(tree):
        if isinstance(function, _SCOPES) and getattr(function, "name", "") not in main_names:
            for node in ast.walk(function):
                if isinstance(node, ast.expr) and _is_input(node):
                    yield node.lineno, f"{getattr(function, 'name', 'A lambda')} reads input."
