"""Call a student's functions and methods, and describe what they return in plain JSON."""

import inspect
import re
from collections.abc import Callable, Collection
from typing import Any

from ttt.classroom.board_format import BoardFormat, as_tuples
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.runner.blame import MAIN_FILE
from ttt.classroom.runner.program import Program
from ttt.classroom.runner.streams import Terminal
from ttt.classroom.text import listed, spellings
from ttt.rules.catalog import marks_fall_in
from ttt.rules.errors import OutOfRangeError
from ttt.rules.notation import read_moves, square_name
from ttt.rules.position import Rules
from ttt.rules.squares import on_board
from ttt.rules.state import replay

_MOST_CHARACTERS = 200
_ADDRESS = re.compile(r" at 0x\w+")  # It varies from run to run.


class FunctionCall:
    """This object calls one of a student's functions for each case of a request.

    The request's `reads` says how to interpret the result, for example as a board or a move.
    """

    def __init__(self, program: Program, request: dict[str, Any]) -> None:
        self._name, self._function = request["call"], program.find(request["call"])
        self._parameters, self._reads = request["arguments"], request["reads"]
        self._format = BoardFormat.from_json(request["board"])

    def answer(self, case: dict[str, Any]) -> dict[str, Any]:
        given = {name: self._argument(name, case) for name in self._parameters}
        rules = given["game"].rules if "game" in given else None
        returned = _call(self._function, self._name, given)
        if self._reads == "fill" and self._format.read(given["board"]) is None:
            # It has added to the board, so it may be meant for an empty one.
            given["board"] = type(given["board"])()
            returned = _call(self._function, self._name, given)
        answer = _described(returned)
        if rules:
            answer["value"] = self._square_name(returned, rules)
        elif self._reads == "board":
            answer["value"] = self._format.read(returned)
        elif self._reads == "move":
            answer["value"] = self._square(returned)
        elif self._reads == "moves":
            is_collection = isinstance(returned, Collection) and len(returned) < 100
            answer["value"] = list(map(self._square, returned)) if is_collection else None
        if "board" in given and self._reads != "value":
            board = given["board"]
            answer |= {"board": self._format.read(board), "shown_board": _shown(board)}
        return answer

    def _argument(self, name: str, case: dict[str, Any]) -> Any:
        if name == "board":
            return self._format.build(case["board"])
        if name == "game":
            return replay(case.get("rules", "classic"), read_moves(case["game"]))
        if name == "mark":
            return self._format.mark(case["mark"])
        move = as_tuples(case["move"])
        return move if name == "move" else move[name == "col"]

    def _square(self, move: Any) -> int | None:
        place, places = as_tuples(move), self._format.places
        return places.index(place) if place in places else None

    def _square_name(self, move: Any, rules: Rules) -> str:
        advice = "Does every way through it end with a return?"
        try:
            if move is not None:
                return square_name(on_board(move, rules))
        except (OutOfRangeError, TypeError) as error:
            advice = str(error)
            if marks_fall_in(rules):
                advice = "For a column from 0 to 6, return game.landing((0, column))."
        raise FaultError(Kind.NONSENSE, f"{self._name} returned {_shown(move)}. {advice}")


def call_methods(
    program: Program, terminal: Terminal, request: dict[str, Any], steps: list[Any]
) -> list[dict[str, Any]]:
    """Make a sequence of calls on a student's object, and describe what each returns.

    Each step is a method's name, with a square or None. An empty name makes a new object.
    """
    program.load()  # What one sequence leaves in a class must not spoil the next.
    terminal.begin([])
    answers, thing = [], None
    for method, square in steps:
        arguments = {} if square is None else dict(zip(request["fields"], divmod(square, 3)))
        if arguments and request["move"]:
            arguments = {"move": _call(program.find(request["move"]), request["move"], arguments)}
        if method:
            returned = _call(_method(thing, method), method, arguments)
        else:
            returned = thing = _call(program.find(request["class"]), request["class"], {})
        answers.append(_described(returned))
        if all(hasattr(returned, name) for name in request["fields"]):
            fields = [getattr(returned, name) for name in request["fields"]]
            shown = f"{type(returned).__name__}({', '.join(map(_shown, fields))})"
            answers[-1] |= {"value": shown, "shown": shown}
        terminal.next_part()
    return answers


def _method(thing: object, name: str) -> Any:
    found = [spelling for spelling in spellings(name) if hasattr(thing, spelling)]
    return getattr(thing, (found or [name])[0])


def _call(function: Callable[..., Any], name: str, arguments: dict[str, Any]) -> Any:
    """Call a student's function. If it has the wrong parameters, raise a fault that says so."""
    try:
        return function(*arguments.values())
    except TypeError as error:
        if not error.__traceback__ or error.__traceback__.tb_next or not callable(function):
            raise
    # The error came before the function began, so its parameters are wrong.
    is_class = isinstance(function, type)
    parameters = ["self"] * (is_class or inspect.ismethod(function)) + list(arguments)
    takes = listed(list(arguments), "and") if arguments else "no arguments"
    form = f"def {'__init__' if is_class else name}({', '.join(parameters)}):"
    code = getattr(function, "__code__", None)
    line = code.co_firstlineno if code and code.co_filename == MAIN_FILE else 0
    raise FaultError(Kind.ERROR, f"{name} must take {takes}: {form}", line)


def _described(returned: Any) -> dict[str, Any]:
    is_plain = returned is None or isinstance(returned, (int, float, str))
    shown = _shown(returned)
    is_short = is_plain and len(shown) < _MOST_CHARACTERS
    return {
        "value": returned if is_short else [],  # No expected answer is a list.
        "shown": shown,
        "is_true": bool(returned),
        "is_set": isinstance(returned, (set, frozenset)),
    }


def _shown(value: object) -> str:
    return _ADDRESS.sub("", repr(value)[:_MOST_CHARACTERS])
