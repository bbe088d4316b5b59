"""What a full library costs: a return visit, a tap, and opening the list of games."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from benchmarks.page.response import PLAY_GAMES, open_page, tap, unfinished_game
from ttt.rules.notation import read_moves, write_moves

# From the click to the frame after it, and to the last row.
_OPEN_LIST = """async () => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const press = (intent) => document.querySelector(`[data-do="${intent}"]`).click();
    press("open menu");
    while (!document.querySelector('[data-do="games"]')) await frame();
    await new Promise((settled) => setTimeout(settled, 300));
    const start = performance.now();
    press("games");
    do await frame(); while (!document.querySelector("#sheet-rows li"));
    const first = performance.now() - start;
    const count = Object.keys(localStorage).filter((key) => key.includes(":game:")).length;
    while (document.querySelectorAll("#sheet-rows li").length < count) await frame();
    const all = performance.now() - start;
    document.querySelector("#sheet [aria-label=Close]").click();
    return [first, all];
}"""


def sizes(lab: Lab) -> None:
    for short, long in ((2, 0), (10, 0), (200, 0), (0, 24)):
        with lab.phone() as page:
            open_page(lab, page, "")
            page.evaluate(PLAY_GAMES, short)
            for seed in range(long):
                moves = write_moves(unfinished_game("19x19-5", 150, seed))
                page.evaluate(f"location.hash = 'rules=19x19-5&opponent=link&moves={moves}'")
                page.wait_for_timeout(600)
            page.evaluate("location.hash = 'rules=classic'")
            page.wait_for_timeout(600)
            print(f"{short} short and {long} long games: {_costs(lab, page)}")


def _costs(lab: Lab, page: Page) -> str:
    ready = median(lab.visit(page, "ours/")["ready"] for _ in range(lab.runs))
    lists = [page.evaluate(_OPEN_LIST) for _ in range(lab.runs + 1)][1:]
    first, whole = (median(times) for times in zip(*lists))
    taps, wins = [], []
    for _ in range(lab.runs):
        *before, last = [tap(page, move) for move in read_moves("a1a2b1b2c1")]
        taps += before
        wins.append(last)
        page.click("#new-game")
        page.wait_for_timeout(300)
    return (
        f"return visit {ready:.0f} ms, tap {median(taps):.0f} ms, "
        f"winning tap {median(wins):.0f} ms, list open {first:.0f} ms and whole {whole:.0f} ms"
    )
