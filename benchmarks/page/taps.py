"""Measure what a tap costs on the slow phone, beside the same page in plain JavaScript."""

import random
from contextlib import ExitStack
from dataclasses import replace
from statistics import mean, median, quantiles

from playwright.sync_api import Page

from benchmarks.page.lab import CPU_SLOWDOWN, Lab
from benchmarks.page.sites import FLOOR, OTHER
from ttt import GameState, Move

# Each row has the rules, the moves in a game, the number of games, and the means of input.
# On 19×19 a finger's first touch only aims.
_CASES = (
    ("classic", 8, 10, "finger"),
    ("ultimate", 40, 2, "finger"),
    ("19x19-5", 80, 1, "second touch"),
    ("classic", 8, 10, "mouse"),
    ("ultimate", 40, 2, "mouse"),
    ("19x19-5", 160, 1, "mouse"),
)
# After this time a mark's animation is over, and so is all other work that its tap has caused.
_SETTLED_MS = 300
_PRESS_MS = 60
_MIDDLE_OF_CELL = """([row, col]) => {
    const cell = document.querySelector(`#board [data-row="${row}"][data-col="${col}"]`);
    const box = cell.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Tapper:
    """A tapper plays in one page, and records what each move costs in milliseconds."""

    def __init__(self, lab: Lab, page: Page, rules: str) -> None:
        self._page = page
        lab.open(page, f"#rules={rules}")
        page.wait_for_timeout(1000)
        page.evaluate("probe.longTasks.length = 0")
        self._tools = page.context.new_cdp_session(page)
        self._tools.send("Performance.enable")
        self._to_frame: list[float] = []
        self._work: list[float] = []

    def play(self, move: Move, means: str) -> None:
        """Play and time a move. The CPU is throttled only meanwhile, as that keeps a core busy."""
        page = self._page
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        point, before = page.evaluate(_MIDDLE_OF_CELL, list(move)), self._busy_ms()
        if means == "mouse":
            page.mouse.click(*point, delay=_PRESS_MS)
        else:
            self._touch(*point)
        if means == "second touch":
            page.wait_for_timeout(_SETTLED_MS)
            self._touch(*point)
        page.wait_for_timeout(_SETTLED_MS)
        self._work.append(self._busy_ms() - before)
        self._to_frame.append(_time_to_mark(page))
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def new_game(self) -> None:
        self._page.evaluate("document.getElementById('new-game').click()")
        self._page.wait_for_timeout(_SETTLED_MS)

    def figures(self) -> dict[str, float]:
        times = self._to_frame
        return {
            "median": median(times),
            "95th": quantiles(times, n=20)[-1],
            "work": mean(self._work),
        }

    def long_tasks(self) -> list[int]:
        return [round(task) for task in self._page.evaluate("probe.longTasks")]

    def _touch(self, x: float, y: float) -> None:
        """Touch a point and then lift the finger.

        Playwright's own tap lifts the finger before the page has received the touch.
        """
        landing = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        self._tools.send("Input.dispatchTouchEvent", landing)
        self._page.wait_for_timeout(_PRESS_MS)
        self._tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def _busy_ms(self) -> float:
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return next(1000 * float(one["value"]) for one in metrics if one["name"] == "TaskDuration")


def compare(lab: Lab) -> None:
    """Play the same games on all pages, a move each in turn, and print the costs.

    The page that moves first changes with every move.
    """
    names = {FLOOR: "the floor", OTHER: lab.commit}
    for rules, length, games, means in _CASES:
        with ExitStack() as stack:
            labs = [*lab.contenders, replace(lab, site=FLOOR)]
            tappers = [
                Tapper(one, stack.enter_context(one.phone(slow=False)), rules) for one in labs
            ]
            for seed in range(games):
                for tapper in tappers if seed else []:
                    tapper.new_game()
                for count, move in enumerate(unfinished_game(rules, length, seed)):
                    first = (count + seed) % len(tappers)
                    for tapper in tappers[first:] + tappers[:first]:
                        tapper.play(move, means)
            ours = tappers[0].figures()
            print(f"{rules}, by {means}:")
            for one, tapper in zip(labs, tappers):
                figures = tapper.figures()
                times = ", ".join(f"{name} {value:.0f} ms" for name, value in figures.items())
                ratios = ", ".join(f"{ours[name] / figures[name]:.2f}" for name in figures)
                beside = "" if one is lab else f" (ours takes {ratios})"
                long = tapper.long_tasks()
                tasks = (
                    f"{len(long)} tasks over 50 ms, the longest {max(long)}"
                    if long
                    else "no long task"
                )
                print(f"  {names.get(one.site, one.site)}: {times}{beside}; {tasks}", flush=True)


def tap(page: Page, move: Move) -> float:
    """Click a cell, and return the milliseconds until the frame that has its mark."""
    point = page.evaluate(_MIDDLE_OF_CELL, list(move))
    page.evaluate("probe.taps.length = 0")
    page.mouse.click(*point, delay=_PRESS_MS)
    return _time_to_mark(page)


def unfinished_game(rules: str, length: int, seed: int) -> list[Move]:
    """Return up to `length` random moves, skipping any that would end the game."""
    game, chance = GameState(rules), random.Random(seed)
    for _ in range(2 * length):
        if len(game.moves) < length:
            game.add_move(chance.choice(game.legal_moves()))
        if game.winner() is not None:
            game.undo_last()
    return list(game.moves)


def _time_to_mark(page: Page) -> float:
    for _ in range(1000):
        if taps := page.evaluate("probe.taps.splice(0)"):
            break
        page.wait_for_timeout(30)
    if not (taps and taps[-1]["mark"]):
        raise AssertionError("The frame after a tap did not have its mark.")
    return float(taps[-1]["milliseconds"])
