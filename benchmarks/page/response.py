"""Measure the running page: long tasks, a first reply, long links and memory over many games."""

from functools import partial
from statistics import median

from benchmarks.page.lab import Lab
from benchmarks.page.taps import tap, unfinished_game
from ttt import Move
from ttt.rules.notation import write_moves

PLAY_GAMES = """async (count) => {
    const cells = document.querySelectorAll("#board button");
    for (let game = 0; game < count; game++) {
        for (const index of [0, 3, 1, 4, 2]) cells[(index + 3 * game) % 9].click();
        document.querySelector("#new-game").click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""
_COUNT_MARKS = """document.querySelectorAll('#board [data-mark]:not([data-mark=""])').length"""
# `replied` gives the milliseconds from the next click to the frame that has an O.
_TIME_REPLY = """() => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
    window.replied = new Promise((resolve) => addEventListener("click", async ({timeStamp}) => {
        while (!document.querySelector('[data-mark="O"]')) await pause();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }));
}"""


def long_tasks(lab: Lab) -> None:
    """List the tasks over 50 ms that the computer's first replies and hints cause."""
    for rules in ("classic", "misere", "infinite", "ultimate", "gomoku"):
        with lab.phone() as page:
            # Save-Data keeps the search in the page, which is the harder case.
            page.add_init_script(
                "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
            )
            lab.open(page, f"#rules={rules}")
            page.evaluate("probe.longTasks.length = 0")
            page.evaluate(f"location.hash = 'rules={rules}&opponent=expert'")
            for _ in range(2):
                page.evaluate("document.querySelector('#hint').click()")
                page.wait_for_timeout(2000)
                free = '#board [data-mark=""]:not([data-blocked])'
                page.evaluate("free => document.querySelector(free).click()", free)
                page.wait_for_timeout(1800)
            marks = page.evaluate(_COUNT_MARKS)
            over = [round(task) for task in page.evaluate("probe.longTasks")]
            print(f"{rules}: {marks} marks, tasks over 50 ms: {over or 'none'}")


def first_reply(lab: Lab) -> None:
    """Time Expert's first reply in infinite, after the player has thought for 0 s and 3 s.

    Expert must solve the game before it can reply.
    """
    for seconds in (0, 3):
        lab.compare(partial(_first_reply, seconds))


def _first_reply(seconds: int, lab: Lab) -> dict[str, float]:
    with lab.phone() as page:
        lab.open(page, "#rules=infinite")
        page.evaluate("location.hash = 'rules=infinite&opponent=expert'")
        page.wait_for_timeout(1000 * seconds)
        page.evaluate(_TIME_REPLY)
        tap(page, Move(0, 0))
        return {f"the reply after {seconds} s of thought": page.evaluate("replied") / 1000}


def long_links(lab: Lab) -> None:
    """Time return visits that open a link to a 19×19 game."""
    moves = unfinished_game("19x19-5", 300, seed=1)
    with lab.phone() as page:
        lab.open(page)
        for count in (0, 75, 150, 300):
            times = []
            for _ in range(lab.runs):
                page.evaluate("localStorage.clear()")
                link = f"ours/#rules=19x19-5&moves={write_moves(moves[:count])}"
                times.append(lab.visit(page, link)["ready"])
            print(f"{count} moves: ready in {median(times):.0f} ms")


def many_games(lab: Lab) -> None:
    """Play 1,000 games in one tab, and print the page's memory after every 250."""
    with lab.phone(slow=False) as page:
        lab.open(page)
        tools = page.context.new_cdp_session(page)
        for played in range(250, 1001, 250):
            page.evaluate(PLAY_GAMES, 250)
            page.evaluate("probe.taps.length = 0")
            tools.send("HeapProfiler.collectGarbage")
            dom, heap = tools.send("Memory.getDOMCounters"), tools.send("Runtime.getHeapUsage")
            python = page.evaluate("Module.HEAPU8.length")  # This is MicroPython's whole memory.
            print(
                f"{played} games: JavaScript {heap['usedSize'] / 1e6:.1f} MB,"
                f" Python {python / 1e6:.1f} MB, {dom['nodes']} nodes,"
                f" {dom['jsEventListeners']} listeners"
            )
