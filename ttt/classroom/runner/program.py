"""Compile a student's files, and either run them as a program or load their definitions."""

import ast
import builtins
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from ttt.classroom.runner.blame import MAIN_FILE, InputNeeded, file_beside
from ttt.classroom.runner.sets import SortedSet
from ttt.classroom.runner.streams import Terminal
from ttt.classroom.text import CELL_MARK, spellings

_STOP, _PAUSE, _SET = "__stop_if_waiting__", "__pause__", "__sorted_set__"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
# After a game at the top level has been abandoned, only these statements still run.
_SETTING_UP = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


class Program(MetaPathFinder, Loader):
    """A program holds a student's compiled files. Making one may raise SyntaxError.

    It is also the import hook through which the main file imports the files beside it.
    """

    def __init__(self, text: str, beside: Mapping[str, str], terminal: Terminal) -> None:
        self._terminal, self._is_notebook = terminal, text.startswith(CELL_MARK)
        self._tree = _adapted(text, MAIN_FILE)
        self._code = _compiled(self._tree, MAIN_FILE)
        self._beside = {
            name: _compiled(_adapted(source, file_beside(name)), file_beside(name))
            for name, source in beside.items()
        }
        self._builtins = vars(builtins) | {"set": SortedSet, _SET: SortedSet}
        self._builtins |= {_STOP: terminal.stop_if_waiting, _PAUSE: terminal.pause}
        self._statements: list[tuple[ast.stmt, CodeType]] = []
        self._main = ModuleType("student")
        self._imported: list[ModuleType] = []
        self._replaced: dict[str, Any] = {}
        # This maps a function's name to the line that gave the name another value.
        self.replacing_lines: dict[str, int] = {}

    def run(self) -> None:
        """Run the program from the start, as `python` would."""
        try:
            with suppress(InputNeeded):
                exec(self._code, self._new_main("__main__"))
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code)

    def load(self) -> None:
        """Run the top level for its definitions. Abandon a game there when it asks for input."""
        names, has_started = self._new_main("student"), False
        for statement, code in self._each_statement():
            if has_started and not isinstance(statement, _SETTING_UP):
                continue
            defined = {name: value for name, value in names.items() if callable(value)}
            try:
                exec(code, names)
            except (SystemExit, InputNeeded):
                has_started, self._terminal.waiting = True, None
            except Exception as error:
                # In a notebook, a cell that tries something out may fail, and the next still runs.
                is_trial = self._is_notebook and not isinstance(error, ImportError | MemoryError)
                # After an abandoned game, a statement may fail for lack of the game's variables.
                if not (has_started or is_trial):
                    raise
            for name, value in defined.items():
                if name in names and not callable(names[name]):
                    self._replaced[name], self.replacing_lines[name] = value, statement.lineno

    def find(self, name: str) -> Any:
        """Return the function or class of that name, in camelCase or snake_case, or else None."""
        for names in (vars(self._main), *map(vars, self._imported), self._replaced):
            for spelling in spellings(name):
                if callable(names.get(spelling)):
                    return names[spelling]
        return None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self._beside)
        is_found = is_package or name in self._beside
        return ModuleSpec(name, self, is_package=is_package) if is_found else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__builtins__=self._builtins)
        self._imported.append(module)
        exec(self._beside.get(module.__name__, ""), vars(module))

    def _new_main(self, name: str) -> dict[str, Any]:
        while self._imported:
            sys.modules.pop(self._imported.pop().__name__, None)
        # Dataclasses look for their module in `sys.modules`.
        self._main = sys.modules[name] = ModuleType(name)
        vars(self._main).update(__builtins__=self._builtins, __file__="student.py")
        return vars(self._main)

    def _each_statement(self) -> list[tuple[ast.stmt, CodeType]]:
        if not self._statements:
            body = self._tree.body
            future = [one for one in body if getattr(one, "module", "") == "__future__"]
            self._statements = [
                (one, _compiled(ast.Module([*future, one], []), MAIN_FILE)) for one in body
            ]
        return self._statements


class _Adapter(ast.NodeTransformer):
    """This transformer makes three changes to a student's code, and keeps the line numbers.

    Sets in braces become sorted sets. An `input` whose result is never used becomes a pause. No
    `except` or `finally` can swallow the exception that stops the program at an `input`, since
    beginners wrap `input` in a bare `except` in a loop.
    """

    def __init__(self, tree: ast.Module) -> None:
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        self._used = {name.id for name in names if isinstance(name.ctx, ast.Load)}

    def visit_Expr(self, node: ast.Expr | ast.Assign) -> ast.AST:
        self.generic_visit(node)
        targets = getattr(node, "targets", [])
        is_unused = all(isinstance(one, ast.Name) and one.id not in self._used for one in targets)
        match node.value:
            case ast.Call(func=ast.Name(id="input") as function) if is_unused:
                function.id = _PAUSE
        return node

    visit_Assign = visit_Expr  # noqa: N815

    def visit_Set(self, node: ast.expr) -> ast.AST:
        return _call(_SET, node, self.generic_visit(node))

    visit_SetComp = visit_Set  # noqa: N815

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        for block in filter(None, [node.finalbody, *(one.body for one in node.handlers)]):
            block.insert(0, ast.copy_location(ast.Expr(_call(_STOP, block[0])), block[0]))
        return node


def _call(name: str, place: ast.AST, *arguments: Any) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), place)


def _adapted(text: str, file: str) -> ast.Module:
    tree = ast.parse(text, file)
    _Adapter(tree).visit(tree)
    return ast.fix_missing_locations(tree)


def _compiled(tree: ast.Module, file: str) -> CodeType:
    return compile(tree, file, "exec", dont_inherit=True)
