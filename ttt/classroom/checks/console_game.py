"""Check a whole console game by playing it to every end, and with refused moves and undo.

A "detour" is a part of a game that should not affect its result: a refused move, or moves that are
taken back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ttt.classroom import limits
from ttt.classroom.answer_key import games_to_every_end
from ttt.classroom.assignments.criteria import TITLES
from ttt.classroom.assignments.model import GameCheck
from ttt.classroom.checks import scripts
from ttt.classroom.checks.game_judge import GameJudge, quoted
from ttt.classroom.checks.output import first_mark_misses, new_marks, output_misses
from ttt.classroom.checks.results import NOT_REACHED, CheckResult, Miss
from ttt.classroom.checks.scripts import Alternatives, Script
from ttt.classroom.checks.tester import Tester
from ttt.classroom.checks.transcripts import Transcript, typed_lines
from ttt.classroom.text import harmless
from ttt.rules.marks import DRAW

_COIN_TOSSES = 10
_NO_GAME_ENDS = Miss("This is tested once some game ends rightly.", is_consequence=True)
_KINDS_OF_WIN = ("rows", "columns", "diagonals")
_ENDS = (*_KINDS_OF_WIN, "draw", "ninth_move")
_RULES = {
    "taken": "After a taken square, the same player should go again, with the board unchanged.",
    "out_of_range": "After a move that is off the board, the same player should go again.",
    "undo": "Undo should take back the latest move, and give the turn back to its player.",
    "empty_undo": "With no moves to take back, undo should change nothing.",
}


async def check_game(tester: Tester, check: GameCheck) -> CheckResult:
    typing = tester.assignment.typing
    runs, unfinished = await _play_to_every_end(tester, check)
    if (fault := runs[0].reply.fault) and fault.raised == "ModuleNotFoundError":
        raise fault  # The game may well be right, so it gets no grade rather than no points.
    judge = GameJudge(check, runs)
    misses, good = _judge_whole_games(judge, runs)
    misses |= dict.fromkeys(unfinished - misses.keys(), NOT_REACHED)
    if misses.keys() >= set(_KINDS_OF_WIN) and _may_want_something_else(runs[0]):
        first = next(key for key in (*check.points, *misses) if key in misses)
        advice = f"{misses[first].expected} {_first_question(runs[0])}"
        misses[first] = replace(misses[first], expected=advice)
    if not good:
        # Nothing else can be told about a program that never ends a game rightly.
        return CheckResult(
            dict.fromkeys(check.points, misses.get("ongoing", _NO_GAME_ENDS)) | misses
        )
    some = scripts.sample([run.script for run in good])
    for criterion, groups in {
        "taken": scripts.with_taken_squares(some),
        "out_of_range": scripts.with_squares_outside(some, typing, check.undo),
        "undo": scripts.with_undo(some, typing, check.undo),
        "empty_undo": scripts.with_empty_undo(some, check.undo),
    }.items():
        if criterion in check.points:
            miss, passed = await _try_detours(tester, judge, criterion, list(groups))
            misses |= {criterion: miss} if miss else {}
            good += [] if miss else passed
    if "x_starts" in check.points:  # Some programs toss a coin for it.
        tossed = await _play(
            tester, check, "x_starts", some[:1] * _COIN_TOSSES, is_seeded_anew=True
        )
        misses |= first_mark_misses([*good[:1], *tossed])
    return CheckResult(
        misses | output_misses(tester.assignment, check, good, judge.wrong_announcement)
    )


async def _play_to_every_end(tester: Tester, check: GameCheck) -> tuple[list[Transcript], set[str]]:
    """Return a run for each end, shortest first, and the kinds of end that a hang cut short."""
    games = [scripts.whole_game(one, tester.assignment.typing) for one in games_to_every_end()]
    runs, unfinished = list[Transcript](), set(_ENDS)
    for topic in _ENDS:  # Each kind of end has its own test, so a hang spares the others.
        chosen = [game for game in games if game[-1].after.topic == topic]
        played = await _play(tester, check, topic, chosen)
        runs += played
        if len(played) == len(chosen):
            unfinished.remove(topic)
        if runs[0].reply.is_runaway and runs[0].lines_read < len(runs[0].typed):
            break  # It hangs before any end, so it would hang in every game.
    return sorted(runs, key=lambda run: len(run.script)), unfinished


def _may_want_something_else(run: Transcript) -> bool:
    """Say whether the program read the first move, but then drew no new mark."""
    if run.reply.fault and run.reply.fault.raised == "TypeError":
        return False  # No typed text causes this, but a forgotten `int` does.
    if len(run.outputs) < 2 or run.reply.is_runaway:
        return bool(run.lines_read) and not run.reply.is_runaway
    return new_marks(run) == ""


def _first_question(run: Transcript) -> str:
    """Return advice for a program that gets no kind of win right.

    Such a program often asks for a name first, or wants moves in another format.
    """
    asked = harmless("".join(run.outputs[0][-1:] if run.outputs else []).strip()[-100:])
    first = quoted(run.script[0].lines)
    return (
        f'The test types {first} as the first move, after "{asked}". If the program wants something'
        " else there, such as a name, then it and the assignment do not agree on what is typed."
    )


async def _play(
    tester: Tester,
    check: GameCheck,
    criterion: str,
    played: Sequence[Script],
    is_seeded_anew: bool = False,
) -> list[Transcript]:
    cases = [
        {"typed": typed_lines(check.before, script), "seed": number * is_seeded_anew}
        for number, script in enumerate(played)
    ]
    seconds = [limits.PROGRAM_SECONDS] * len(cases)
    replies = await tester.ask(
        "The program", {"run": "test"}, cases, seconds, task=TITLES[criterion]
    )
    for reply in replies:
        tester.note_fault(reply)
    return [Transcript(check.before, *pair) for pair in zip(played, replies)]


def _judge_whole_games(
    judge: GameJudge, runs: Iterable[Transcript]
) -> tuple[dict[str, Miss], list[Transcript]]:
    """Return the misses, and the runs that ended at the right move.

    Where possible, one mistake costs only one criterion.
    """
    misses, excused, good = dict[str, Miss](), dict[str, Miss](), []
    points = judge.check.points
    for run in sorted(runs, key=lambda run: judge.early_end(run) or len(run.typed)):
        end, count, got = run.script[-1].after, judge.early_end(run), judge.mistake(run)
        why = "a draw" if end.result == DRAW else f"a win for {end.result}"
        # A line that is never found is not counted again on the ninth move.
        is_known = end.topic == "ninth_move" and end.lines & misses.keys() & points.keys()
        if count is not None:
            criterion = "ongoing" if "ongoing" in points else end.topic
            misses[criterion] = misses.get(criterion) or _early_miss(run, got, count)
        elif got:
            found = excused if is_known else misses
            expected = f"Expected the game to end there, with {why}."
            found[end.topic] = found.get(end.topic) or run.miss(got, expected)
        elif not (got := judge.wrong_announcement(run)):
            good.append(run)
        elif not is_known:
            good.append(run)
            is_full = end.topic in ("draw", "ninth_move") and "announcement" not in misses
            criterion = end.topic if is_full else "announcement"
            misses.setdefault(criterion, run.miss(got, f"Expected it to announce {why}."))
    for topic in set(_ENDS) - {run.script[-1].after.topic for run in good} - misses.keys():
        misses[topic] = misses.get("ongoing") or excused.get(topic, _NO_GAME_ENDS)
    return misses, good


def _early_miss(run: Transcript, got: str, count: int) -> Miss:
    expected = f"Expected it to ask for a move, such as {quoted(run.script[0].lines)}."
    if not (count or run.reply.fault):
        expected += " A function such as main runs only when the file calls it."
    return run.miss(got, expected, count)


async def _try_detours(
    tester: Tester, judge: GameJudge, criterion: str, groups: list[Alternatives]
) -> tuple[Miss | None, list[Transcript]]:
    """Play games with detours. Return the shortest failure's miss, and the runs that passed."""
    groups.sort(key=lambda group: len(group[0]))
    played = [script for group in groups for script in group]
    runs = dict(zip(played, await _play(tester, judge.check, criterion, played)))
    failed, good = [], []
    for group in groups:
        tried = [runs[script] for script in group if script in runs]
        passed = [run for run in tried if not judge.detour_mistake(run)]
        good += passed[:1]
        failed += [] if passed else tried[:1]
    if failed:
        return _shortest(judge, criterion, failed), good
    return NOT_REACHED if len(good) < len(groups) else None, good


def _shortest(judge: GameJudge, criterion: str, failed: list[Transcript]) -> Miss:
    def shown(run: Transcript) -> tuple[int, str]:
        count = judge.early_end(run) or len(run.typed)
        return min([(count, judge.detour_mistake(run)), *judge.signs_of_playing(run)])

    run = min(failed, key=lambda one: shown(one)[0])
    count, got = shown(run)
    expected = _RULES[criterion]
    if got == judge.detour_mistake(run) and not run.reply.fault:
        entry = next(one for one in run.script if one.kind == criterion)
        ending = "a draw" if run.result == DRAW else f"a win for {run.result}"
        expected += f" Here that was {quoted(entry.lines)}, and the whole game is then {ending}."
    miss = run.miss(got, expected, count)
    return miss if got == judge.detour_mistake(run) else replace(miss, fault=None)
