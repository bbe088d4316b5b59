"""Load a student's file and run its code, as the referee asks.

Each request is a line of JSON. `open` and `load` get one reply, and the others one for each case:

    {"open": text, "beside": {}}                     Compile it, and say what reading it shows.
    {"load": ["winner"]}                             Run its top level, and say which names it has.
    {"call": "winner", "cases": [...], ...}          Call a function.
    {"class": "MoveStack", "cases": [...], ...}      Call an object's methods in turn.
    {"run": "test", "cases": [{"typed": ["5"]}]}     Run it as a program, or for a "person".

A reply has `answer` or `fault`, and the rest of what was `printed`. Messages with only `printed`
may come before it.
"""

import ast
import json
import os
import random
import re
import shutil
import sys
import warnings
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from tempfile import mkdtemp
from typing import Any

from ttt.classroom.faults import FaultError
from ttt.classroom.runner import environment, inspection
from ttt.classroom.runner.blame import MAIN_FILE, blame, file_beside
from ttt.classroom.runner.calls import FunctionCall, call_methods
from ttt.classroom.runner.program import Program
from ttt.classroom.runner.streams import Terminal

# Seeding takes longer than most calls, so it is skipped if the code has none of these words.
_RANDOMNESS = re.compile("random|secrets|statistics|ttt")


class Runner:
    """A runner answers the referee's requests about one student's file.

    It first sends "ready", so that its start-up does not count against the student's time.
    """

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._terminal = Terminal(lambda parts: self._say(printed=parts))
        self._sources: dict[str, str] = {}
        self._uses_randomness = False
        self._folder = mkdtemp()
        sys.path[:] = map(os.path.abspath, sys.path)  # Imports must work from that folder too.
        warnings.simplefilter("ignore")
        environment.install(self._terminal)
        self._say(answer="ready")

    def handle(self, line: str) -> None:
        request = json.loads(line)
        self._terminal.begin_request()
        work = self._work_for(request)
        for case in request.get("cases", [{}]):
            if self._uses_randomness:  # A case must not depend on the cases before it.
                random.seed(f"{request.get('seed', 0)} {case.get('seed', '')}")
            self._terminal.begin(case.get("typed", []), has_person=request.get("run") == "person")
            try:
                reply = {"answer": work(case)}
            except BaseException as error:
                fault = error if isinstance(error, FaultError) else blame(error, self._sources)
                reply = {"fault": [fault.kind, fault.reason, fault.line, fault.trace, fault.raised]}
            self._say(**reply, printed=self._terminal.take())

    def _work_for(self, request: dict[str, Any]) -> Callable[[dict[str, Any]], Any]:
        if "open" in request:
            return partial(self._open, request)
        if "load" in request:
            return partial(self._load, request["load"])
        if "call" in request:
            return FunctionCall(self._program, request).answer
        if "class" in request:
            return lambda case: call_methods(self._program, self._terminal, request, case["steps"])
        return self._run

    def _open(self, request: dict[str, Any], _: object) -> dict[str, Any]:
        text, beside = request["open"], request["beside"]
        self._sources = {MAIN_FILE: text} | {file_beside(name): beside[name] for name in beside}
        self._uses_randomness = any(map(_RANDOMNESS.search, self._sources.values()))
        self._program = Program(text, beside, self._terminal)
        sys.meta_path.insert(0, self._program)
        trees = {name: ast.parse(source) for name, source in ({"": text} | beside).items()}
        breaches = {
            rule: [name, *breach]
            for name, tree in reversed(trees.items())
            for rule, breach in inspection.style_breaches(tree).items()
        }
        return {
            "defined": [name for tree in trees.values() for name in inspection.defined_names(tree)],
            "reads_input": any(map(inspection.reads_input, trees.values())),
            "breaches": breaches,
        }

    def _load(self, names: list[str], _: object) -> dict[str, int]:
        """Load the file, and map each of `names` in it to the line that rebinds it, or to 0."""
        self._program.load()
        lines = self._program.replacing_lines
        return {name: lines.get(name, 0) for name in names if self._program.find(name)}

    def _run(self, _: object) -> dict[str, Any]:
        # A program that keeps scores in a file must start each game with none.
        if not os.path.isdir(self._folder) or os.listdir(self._folder):
            shutil.rmtree(self._folder, ignore_errors=True)
            os.makedirs(self._folder, exist_ok=True)
        with chdir(self._folder):
            self._program.run()
        return {
            "questions": self._terminal.questions,
            "is_waiting": bool(self._terminal.waiting),
            "has_paused": self._terminal.has_paused,
        }

    def _say(self, **message: object) -> None:
        self._send(json.dumps(message))
