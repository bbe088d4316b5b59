"""Read an assignment's TOML file. The file is only data, and nothing in it is ever run."""

import re
import tomllib
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from ttt.classroom.assignments import criteria
from ttt.classroom.assignments.criteria import FUNCTION_JOBS, Job
from ttt.classroom.assignments.model import (
    MOVE_WORD,
    Assignment,
    ClassCheck,
    FunctionCheck,
    GameCheck,
    Points,
    Typing,
)
from ttt.classroom.assignments.table import AssignmentError, Table
from ttt.classroom.board_format import SHAPES, BoardDrawing, BoardFormat, as_tuples
from ttt.classroom.files import StudentFile
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import MAX_NAME, harmless

MOST_POINTS = 1000
_MOST_FUNCTIONS = 20
_MOST_ANSWERS = 20
_LONGEST_TEXT = 100
_VALUES = (str, int, bool, float)
_TOP_KEYS = (
    *("title", "instructions", "starter", "style"),
    *("board", "drawing", "function", "game", "stack", "state"),
)
_FUNCTION_KEYS = ("name", "job", "arguments", "answers", "points", "given", "optional")
_GAME_KEYS = (
    *("move", "count_from", "squares", "before", "undo"),
    *("players", "win", "draw", "lines", "points"),
)
# Each pattern matches a common mistake in a line of TOML, and maps to advice on mending it.
_TOML_MISTAKES = {
    "[“”]": 'Use plain quotes, ", in place of curly ones.',
    r"[=,\[] *None": 'Write None as "None".',
    "= *(True|False)": "Write true and false in small letters.",
    "^[\\w ]+= *[A-Za-z]": "Put text in quotes.",
}
_RESULTS = ("x", "o", "draw", "ongoing", "impossible")
# These are the course's usual names for the methods.
_METHODS = {
    "stack": {"size": "get_size", "top": "top", "push": "push", "pop": "pop"},
    "state": {
        "add": "add_move",
        "undo": "undo_last",
        "player": "get_current_player",
        "print": "display_board_state",
        "won": "check_last_player_win",
    },
}
_STATE_ANSWERS = {"x": 0, "o": 1, "added": 1, "full": 0, "taken": -1}
# A course may lack these methods. Each maps to the criteria that need it.
_CRITERIA_BY_METHOD = {
    "undo": ("undo", "empty_undo"),
    "player": ("turn",),
    "print": ("drawing",),
    "won": ("wins",),
}
# An assignment can prescribe these lines. Each maps to the names that it may have in braces.
_LINES = {
    "turn": ("player",),
    "taken": ("player", "row", "col", "square", "mark"),
    "out_of_range": ("player",),
    "no_undo": ("player",),
}


def assignment_in(file: StudentFile) -> Assignment:
    """Return the assignment in a file, or raise AssignmentError."""
    if file.problem:
        raise AssignmentError(file.problem)
    return read_assignment(file.text)


@lru_cache(maxsize=64)
def read_assignment(text: str) -> Assignment:
    """Return the assignment that a TOML text describes, or raise AssignmentError."""
    top = Table(_parsed(text), _TOP_KEYS)
    title = " ".join(top.get("title", str).split())
    if not 0 < len(title) <= MAX_NAME:
        top.refuse("title", f"It should have from 1 to {MAX_NAME} characters.")
    board = _board(top.table("board", ("shape", "keys", "blank", "x", "o")))
    drawing = _drawing(top) if "drawing" in top else None
    game = top.table("game", _GAME_KEYS)
    functions = [_function(one, board, top) for one in top.tables("function", _FUNCTION_KEYS)]
    if len(functions) > _MOST_FUNCTIONS:
        top.refuse("function", f"An assignment may have {_MOST_FUNCTIONS} functions.")
    classes = [_class(top, kind) for kind in _METHODS if kind in top]
    if not (functions or classes or "game" in top):
        top.refuse(
            "function", "Nothing is checked. Add a [[function]], [game], [stack] or [state]."
        )
    return Assignment(
        source=text,
        title=harmless(title),
        instructions=harmless(top.get("instructions", str, "")).strip("\n"),
        starter=top.get("starter", str, ""),
        board=board,
        drawing=drawing,
        typing=_typing(game),
        functions=tuple(functions),
        classes=tuple(classes),
        game=_game(game, top) if "game" in top else None,
        style=_numbers(top.table("style", criteria.STYLE_RULES)),
    )


def _parsed(text: str) -> dict[str, Any]:
    if len(text.encode(errors="replace")) > FILE_BYTES:
        raise AssignmentError(f"It is larger than {FILE_BYTES:,} bytes.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise AssignmentError("Its brackets are nested too deeply.") from None
    except ValueError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip()[:100] if number else ""
        advice = next(
            (f" {_TOML_MISTAKES[one]}" for one in _TOML_MISTAKES if re.search(one, line)), ""
        )
        raise AssignmentError(
            harmless(f"It is not valid TOML: {error}{f': {line}' if line else '.'}{advice}")
        ) from None


def _python_values(values: Sequence[Any]) -> tuple[Any, ...]:
    """Replace the text "None" with None, which TOML lacks."""
    return tuple(None if value == "None" else value for value in values)


def _board(table: Table) -> BoardFormat:
    shape = table.choice("shape", SHAPES, "rows")
    blanks = _python_values(table.values("blank", (str, int), [" "]))
    if len(blanks) not in (1, 9):
        table.refuse("blank", f"It should be one value, or nine, not {len(blanks)}.")
    x, o = (table.values(key, (str, int), [key.upper()], 1)[0] for key in "xo")
    if x == o or x in blanks or o in blanks:
        table.refuse("o" if x == o else "blank", "X, O and the blank must all differ.")
    for key, values in (("blank", blanks), ("x", [x]), ("o", [o])):
        if "string" in shape and not all(isinstance(one, str) and len(one) == 1 for one in values):
            table.refuse(key, "In a string, each square is one character in quotes.")
    return BoardFormat(shape, _keys(table, shape), blanks * (9 // len(blanks)), x, o)


def _keys(table: Table, shape: str) -> tuple[Any, ...]:
    if "keys" in table and shape in ("rows", "strings"):
        table.refuse("keys", f'A board of shape "{shape}" has no keys.')
    if "keys" not in table and shape == "dict":
        table.refuse("keys", "This key is missing. List the dict's nine keys, in row order.")
    kinds = (str, int, list) if shape == "dict" else (int,)
    keys = table.values("keys", kinds, range(9), 9)
    is_pair = [isinstance(key, list) and list(map(type, key)) == [int, int] for key in keys]
    if any(isinstance(key, list) for key in keys) and not all(is_pair):
        table.refuse("keys", "Keys in brackets should all be pairs of numbers, such as [0, 2].")
    if shape != "dict" and not all(0 <= key < 100 for key in keys):
        table.refuse("keys", "An index should be from 0 to 99.")
    return _all_different(table, "keys", tuple(map(as_tuples, keys)))


def _all_different(table: Table, key: str, values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(set(values)) < len(values):
        table.refuse(key, "It lists a value twice.")
    return values


def _drawing(top: Table) -> BoardDrawing:
    usual = vars(BoardDrawing())
    table = top.table("drawing", list(usual))
    return BoardDrawing(**{key: _line(table, key, default) for key, default in usual.items()})


def _line(table: Table, key: str, default: str) -> str:
    text = table.get(key, str, default)
    if len(text) > _LONGEST_TEXT:
        table.refuse(key, f"It should have at most {_LONGEST_TEXT} characters.")
    return text


def _numbers(table: Table) -> Points:
    points = {key: table.get(key, int) for key in table.given_keys()}
    for key, number in points.items():
        if not 1 <= number <= MOST_POINTS:
            table.refuse(key, f"Give from 1 to {MOST_POINTS} points, or leave the criterion out.")
    return points


def _points(table: Table, job: Job, lacking: dict[str, str]) -> Points:
    """Return the points that a table gives, or else a point for each usual criterion.

    `lacking` maps each criterion that cannot be checked here to the key that it needs.
    """
    if "points" not in table:
        return {key: 1 for key in job.usual if key not in lacking}
    given = table.table("points", (*job.usual, *job.others))
    for key in filter(given.__contains__, lacking):
        given.refuse(key, f"This criterion needs {lacking[key]}.")
    return _numbers(given) or table.refuse("points", "It names no criterion.")


def _function(table: Table, board: BoardFormat, top: Table) -> FunctionCheck:
    name, job_name = table.python_name("name"), table.choice("job", list(FUNCTION_JOBS))
    job, has_rows = FUNCTION_JOBS[job_name], isinstance(board.places[0], tuple)
    if job_name == "print" and "drawing" not in top:
        table.refuse("job", "This job needs a [drawing] table, which says how the board looks.")
    if job_name in ("clear", "fill", "mark", "take_turn") and "string" in board.shape:
        table.refuse("job", "This job changes the board, and a string cannot be changed.")
    answers = _answers(table, job_name, board)
    needs = {"draw": "draw", "ongoing": "ongoing", "turn_order": "impossible"}
    needs |= {"after_the_end": "impossible"}
    lacking = {
        key: f"answers.{one}" for key, one in needs.items() if answers and one not in answers
    }
    points = _points(table, job, lacking)
    given = table.values("given", (str,))
    if not set(given) < points.keys():
        table.refuse("given", "It should list some of this function's criteria, but not all.")
    arguments = _arguments(table, job, has_rows)
    is_optional = table.get("optional", bool, False)
    return FunctionCheck(name, job_name, arguments, points, answers, given, is_optional)


def _arguments(table: Table, job: Job, has_rows: bool) -> tuple[str, ...]:
    """Return the function's arguments, in any order. A move may be one value or two."""
    others = [name for name in job.arguments if name not in ("move", "row", "col")]
    forms = [others]
    if len(others) < len(job.arguments):
        forms = [[*others, "move"], *([[*others, "row", "col"]] if has_rows else [])]
    arguments = table.values("arguments", (str,), job.arguments if has_rows else forms[0])
    if sorted(arguments) not in map(sorted, forms):
        shown = " or ".join(str(form).replace("'", '"') for form in forms)
        table.refuse("arguments", f"This job takes {shown}, in any order.")
    return arguments


def _answers(function: Table, job: str, board: BoardFormat) -> dict[str, tuple[Any, ...]]:
    if job != "winner":
        if "answers" in function:
            function.refuse("answers", 'Only the job "winner" has answers of your choice.')
        return {}
    if "answers" not in function:
        return {"x": (board.x,), "o": (board.o,), "draw": ("?",), "ongoing": (None, " ")}
    table = function.table("answers", _RESULTS)
    answers = _listed_answers(table, table.given_keys())
    for key in filter(lambda key: key not in answers, "xo"):
        table.refuse(key, f"This key is missing. Say what is returned when {key.upper()} has won.")
    if len(set(map(repr, answers.values()))) < 2:
        function.refuse("answers", "They are all the same, so the function would have no work.")
    return answers


def _listed_answers(table: Table, keys: Collection[str]) -> dict[str, tuple[Any, ...]]:
    answers = {key: _python_values(table.values(key, _VALUES)) for key in keys}
    for key, values in answers.items():
        if not 0 < len(values) <= _MOST_ANSWERS:
            table.refuse(key, f"It should have from 1 to {_MOST_ANSWERS} answers.")
        if any(len(repr(value)) > _LONGEST_TEXT for value in values):
            table.refuse(key, f"An answer should have fewer than {_LONGEST_TEXT} characters.")
    return answers


def _typing(game: Table) -> Typing:
    move = _line(game, "move", "square")
    words = sorted(word[:3] for word in MOVE_WORD.findall(move))
    if words not in (["squ"], ["col", "row"]) or "{" in move:
        game.refuse("move", 'It should be a pattern such as "square", "row col" or "move row col".')
    unused = "count_from" if words == ["squ"] else "squares"
    if unused in game:
        game.refuse(unused, f'A move that is typed as "{move}" has no use for this key.')
    squares = _all_different(game, "squares", game.values("squares", (int, str), range(1, 10), 9))
    return Typing(move.strip("\n"), game.get("count_from", int, 0), squares)


def _game(table: Table, top: Table) -> GameCheck:
    lines_table, undo = table.table("lines", list(_LINES)), table.get("undo", str, "")
    lines = {key: lines_table.get(key, str) for key in lines_table.given_keys()}
    win, draw = table.values("win", (str,)), table.values("draw", (str,))
    for key, text in lines.items():
        _check_braces(lines_table, key, [text], _LINES[key])
    _check_braces(table, "win", win, ["player"])
    _check_braces(table, "draw", draw, [])
    if lines and not ("turn" in lines and "drawing" in top):
        table.refuse("lines", "To fix every line, give lines.turn and a [drawing] table too.")
    needs = [
        (undo, "game.undo", ("undo", "empty_undo")),
        ("drawing" in top, "a [drawing] table", ("drawing",)),
        (win or draw, "game.win or game.draw", ("results",)),
        (lines, "a [game.lines] table", ("wording",)),
    ]
    lacking = {key: what for given, what, keys in needs if not given for key in keys}
    before = tuple(map(str, table.values("before", (str, int))))
    if len(before) > _MOST_ANSWERS:
        table.refuse("before", f"It may have {_MOST_ANSWERS} answers.")
    players = tuple(map(str, table.values("players", (str, int), ["X", "O"], 2)))
    return GameCheck(
        _points(table, criteria.GAME, lacking), before, undo, players, win, draw, lines
    )


def _check_braces(table: Table, key: str, texts: Sequence[str], names: Sequence[str]) -> None:
    for text in texts:
        if not text.strip():
            table.refuse(key, "It is empty. Leave the key out if the words are the student's own.")
        for name in re.findall(r"\{(.*?)\}", text):
            if name not in names:
                known = ", ".join(f"{{{one}}}" for one in names) or "nothing in braces"
                table.refuse(key, f"{{{name}}} is not known. It can have {known}.")


def _class(top: Table, kind: str) -> ClassCheck:
    usual, is_state = _METHODS[kind], kind == "state"
    table = top.table(kind, ("name", "move", "fields", *usual, "points", *["answers"] * is_state))
    # An empty name says that the course has no such method.
    absent = [key for key in _CRITERIA_BY_METHOD if is_state and table.get(key, str, "?") == ""]
    methods = {key: table.python_name(key, usual[key]) for key in usual if key not in absent}
    lacking = {one: f"{kind}.{key}" for key in absent for one in _CRITERIA_BY_METHOD[key]}
    if "drawing" not in top:
        lacking["drawing"] = "a [drawing] table"
    answers_table = table.table("answers", list(_STATE_ANSWERS))
    answers = {key: (value,) for key, value in _STATE_ANSWERS.items()}
    answers |= _listed_answers(answers_table, answers_table.given_keys())
    return ClassCheck(
        kind,
        table.python_name("name"),
        table.python_name("move", "" if is_state else None),
        _all_different(table, "fields", table.values("fields", (str,), ["x", "y"], 2)),
        methods,
        _points(table, criteria.STATE if is_state else criteria.STACK, lacking),
        answers,
    )
