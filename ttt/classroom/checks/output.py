"""Compare a console game's output with the parts of it that the assignment prescribes."""

import re
from collections.abc import Callable, Iterator, Sequence

from ttt.classroom.assignments.model import Assignment, GameCheck
from ttt.classroom.board_format import EMPTY_BOARD, BoardDrawing, mover
from ttt.classroom.checks.announcements import board_lines, is_board_line, is_score_line
from ttt.classroom.checks.results import Miss
from ttt.classroom.checks.scripts import Entry
from ttt.classroom.checks.transcripts import Transcript
from ttt.classroom.text import harmless, listed, printed_lines
from ttt.rules.marks import DRAW, O, X

# Each kind of refused entry maps to the key of its words in [game.lines].
_REFUSAL_LINES = {"taken": "taken", "out_of_range": "out_of_range", "empty_undo": "no_undo"}


def output_misses(
    assignment: Assignment,
    check: GameCheck,
    runs: Sequence[Transcript],
    is_blamed: Callable[[Transcript], object],
) -> dict[str, Miss]:
    """Return the misses in the output of `runs`, which have all kept to the rules.

    A run for which `is_blamed` is true has cost points already, so it is left out if others remain.
    """
    runs = [run for run in runs if not is_blamed(run)] or runs
    judge, misses = _OutputJudge(assignment, check), dict[str, Miss]()
    finders: dict[str, Callable[[Transcript], Iterator[Miss]]] = {
        "drawing": judge.boards,
        "results": judge.result,
        # A mistake in the board or in the result is not counted twice.
        "wording": lambda run: judge.wording(run, "drawing" in misses, "results" in misses),
    }
    for criterion, find in finders.items():
        if criterion in check.points:
            found = (miss for run in runs for miss in find(run))
            misses |= {criterion: miss} if (miss := next(found, None)) else {}
    return misses


def new_marks(run: Transcript) -> str:
    """Return the marks that the printed board has more of after the first move than before it."""
    before, after = ("".join(board_lines(one)).upper() for one in run.outputs[:2])
    return "".join(mark for mark in (X, O) if after.count(mark) > before.count(mark))


def first_mark_misses(runs: Sequence[Transcript]) -> dict[str, Miss]:
    """Return a miss if the first move is drawn as O. A program that draws no board passes."""
    for run in runs:
        if len(run.outputs) > 1 and new_marks(run) == O:
            miss = run.miss("The first move was marked O.", "X should start.", run.counts[1])
            return {"x_starts": miss}
    return {}


class _OutputJudge:
    def __init__(self, assignment: Assignment, check: GameCheck) -> None:
        self._check, self._typing = check, assignment.typing
        self._drawing = assignment.drawing or BoardDrawing()
        self._players = dict(zip((X, O), check.players))

    def boards(self, run: Transcript) -> Iterator[Miss]:
        for entry, output, count in zip([None, *run.script], run.outputs, run.counts):
            wanted = self._drawing.lines(entry.after.cells if entry else EMPTY_BOARD)
            is_due = entry is None or entry.kind not in _REFUSAL_LINES
            if is_due and not any(
                output[at : at + len(wanted)] == wanted for at in range(len(output))
            ):
                got = "The board was not printed as it should be."
                yield run.miss(got, "Expected the lines below.", count, "\n".join(wanted))

    def result(self, run: Transcript) -> Iterator[Miss]:
        wanted, wrong = _words_for(self._check, run.result), _wrong_words(self._check, run)
        expected = "Expected words of your own."
        if wanted:
            expected = harmless("Expected " + listed([f'"{words}"' for words in wanted]))
        if wrong:
            yield run.miss(harmless(f'It printed "{wrong[0]}".'), expected)
        elif wanted and not has_only_the_right_words(self._check, run):
            yield run.miss("The result was not given in the right words.", expected)
        elif all(map(is_board_line, run.outputs[-1])):
            yield run.miss("The result was not given.", expected)

    def wording(self, run: Transcript, skips_boards: bool, skips_result: bool) -> Iterator[Miss]:
        for entry, output, count in zip([None, *run.script], run.outputs, run.counts):
            wanted = self._lines_after(entry)
            if output[-1:] == [">"]:  # Students copy this prompt from the course's transcripts.
                output = output[:-1]
            if entry and not entry.after.following:
                if skips_result or not (results := _words_for(self._check, run.result)):
                    continue
                endings = [wanted + printed_lines(words) for words in results]
                # A question such as "Play again?" may follow the result.
                output = output[: len(endings[0])] if run.is_waiting or run.has_paused else output
                wanted = output if output in endings else endings[0]
            elif self._may_say_more(entry):
                output = output[-len(wanted) :]
            if skips_boards:
                output, wanted = (
                    [x for x in one if not is_board_line(x)] for one in (output, wanted)
                )
            if output != wanted:
                expected = "Expected exactly the lines below."
                yield run.miss(_difference(output, wanted), expected, count, "\n".join(wanted))

    def _may_say_more(self, entry: Entry | None) -> bool:
        """Say whether the program may print its own text before the prescribed lines."""
        if entry is None:
            return bool(self._check.before)
        return entry.kind in _REFUSAL_LINES and _REFUSAL_LINES[entry.kind] not in self._check.lines

    def _lines_after(self, entry: Entry | None) -> list[str]:
        cells, lines = entry.after.cells if entry else EMPTY_BOARD, self._check.lines
        values: dict[str, object] = {"player": self._players[mover(cells)]}
        if entry and entry.square is not None:
            row, col = (number + self._typing.count_from for number in divmod(entry.square, 3))
            mark = self._drawing.x if cells[entry.square] == X else self._drawing.o
            values |= {
                "row": row,
                "col": col,
                "square": self._typing.squares[entry.square],
                "mark": mark,
            }
        first = self._drawing.lines(cells)
        if entry and entry.kind in _REFUSAL_LINES:
            first = printed_lines(_filled(lines.get(_REFUSAL_LINES[entry.kind], ""), values))
        is_over = entry is not None and not entry.after.following
        return first + ([] if is_over else printed_lines(_filled(lines["turn"], values)))


def has_only_the_right_words(check: GameCheck, run: Transcript) -> bool:
    """Say whether a run ends with the prescribed words for its result, and none for another."""
    text = "\n".join(run.outputs[-1])
    has_its_own = any(_has(text, words) for words in _words_for(check, run.result))
    return has_its_own and not _wrong_words(check, run)


def _wrong_words(check: GameCheck, run: Transcript) -> list[str]:
    own = _words_for(check, run.result)
    text = "\n".join(line for line in run.outputs[-1] if not is_score_line(line))
    found = [words for one in (X, O, DRAW) for words in _words_for(check, one) if _has(text, words)]
    return [words for words in found if not any(words in right for right in own)]


def _words_for(check: GameCheck, result: str) -> list[str]:
    if result == DRAW:
        return [words.strip() for words in check.draw]
    return [_filled(words, {"player": check.players[result == O]}).strip() for words in check.win]


def _filled(text: str, values: dict[str, object]) -> str:
    return re.sub(r"\{(\w+)\}", lambda name: str(values[name[1]]), text)


def _has(text: str, words: str) -> bool:
    """Say whether `text` has `words` as whole words, so that "tie" is not found in "patient"."""
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None


def _difference(output: list[str], wanted: list[str]) -> str:
    for got, line in zip([*output, None], [*wanted, None]):
        if got != line:
            break
    if got is None:
        return harmless(f'The line "{line}" is missing.')
    where = "which is one line too many" if line is None else f'where "{line}" should be'
    return harmless(f'It printed "{got[:200]}", {where}.')
