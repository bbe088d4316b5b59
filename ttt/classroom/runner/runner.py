"""Loads a student's file and calls its functions, as the referee asks.

Each request is a line of JSON, and each reply too:

    {"load": text, "seed": 1}                               {"answer": ["choose"]}
    {"call": "choose", "rules": "classic", "seed": 1,       {"printed": "Thinking\\n"}
     "games": ["b2", "b2a1"]}                               {"answer": "a1"}
                                                            {"fault": [kind, reason, line, trace]}
"""

import json
import random
import reprlib
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType

from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.runner.blame import FILENAME, FLOODED, blame
from ttt.classroom.runner.streams import Printer
from ttt.rules.errors import OutOfRangeError
from ttt.rules.marks import DRAW, EMPTY, O, X
from ttt.rules.notation import read_moves, square_name
from ttt.rules.squares import on_board
from ttt.rules.state import GameState, replay

FUNCTIONS = {"winner": "board", "choose": "game"}  # With what each one gets.


class Runner:
    """Says `{"answer": "ready"}` at once, so that its start is not counted against the student."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._printer = Printer(lambda text: self._say(printed=text))
        self._module, self._source = ModuleType("student"), ""
        self._say(answer="ready")

    def hear(self, line: str) -> None:
        request = json.loads(line)
        if "load" in request:
            random.seed(request["seed"])
            self._answer(partial(self._load, request["load"]))
            return
        ask = self._winner if request["call"] == "winner" else self._choose
        for moves in request["games"]:
            # So that chance falls the same way whatever was asked before.
            random.seed(f"{request['seed']} {moves}")
            self._answer(partial(ask, replay(request["rules"], read_moves(moves))))

    def _answer(self, work: Callable[[], object]) -> None:
        self._printer.begin_call()
        try:
            answer = work()
            if self._printer.is_flooded:  # A bare `except` has hidden it.
                raise FaultError(Kind.RUNAWAY, FLOODED)
        except BaseException as error:
            fault = error if isinstance(error, FaultError) else blame(error, self._source)
            self._say(fault=[fault.kind, fault.reason, fault.line, fault.trace])
        else:
            self._say(answer=answer)

    def _load(self, source: str) -> list[str]:
        self._source = source
        self._module.__file__ = "student.py"
        sys.modules[self._module.__name__] = self._module  # Dataclasses look for it there.
        exec(compile(source, FILENAME, "exec", dont_inherit=True), vars(self._module))
        return [name for name in FUNCTIONS if callable(vars(self._module).get(name))]

    def _winner(self, game: GameState) -> str:
        answer = self._call("winner", game.board)
        if answer is None or (isinstance(answer, str) and answer in (X, O, DRAW, EMPTY)):
            return answer or EMPTY
        raise _nonsense("winner", answer, 'It should be "X", "O", "?", " " or None without quotes.')

    def _choose(self, game: GameState) -> str:
        rules = game.rules
        answer = self._call("choose", game)
        if answer is None:
            raise _nonsense("choose", answer, "Does every way through it end with a return?")
        try:
            return square_name(on_board(answer, rules))
        except (OutOfRangeError, TypeError) as error:
            raise _nonsense("choose", answer, str(error)) from None

    def _call(self, name: str, argument: object) -> object:
        function = vars(self._module)[name]
        try:
            return function(argument)
        except TypeError as error:
            code = getattr(function, "__code__", None)
            if code and error.__traceback__ and not error.__traceback__.tb_next:  # It never began.
                advice = f"{name} must take one argument: def {name}({FUNCTIONS[name]}):"
                raise FaultError(Kind.ERROR, advice, code.co_firstlineno) from None
            raise

    def _say(self, **message: object) -> None:
        self._send(json.dumps(message))


def _nonsense(function: str, answer: object, advice: str) -> FaultError:
    return FaultError(Kind.NONSENSE, f"{function} returned {reprlib.repr(answer)}. {advice}")
