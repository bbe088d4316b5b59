"""Seeded hard use. Whatever happens, the board equals a replay of the moves it lists."""

import json
import random

import pytest

from tests.marks import slow
from ttt import DRAW
from ttt.match.match import Match
from ttt.match.record import read_record
from ttt.rules.notation import read_moves
from ttt.rules.state import replay

GAMES = ["classic", "classic", "infinite", "misere", "ultimate", "4x4-3", "3x5-4", "gomoku"]
OPPONENTS = ["human", "human", "link", "live", "easy", "medium", "hard", "expert"]
KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Space", "Tab", "Escape"]
KEYS += ["u", "r", "h", "l", "a", "?", "Control+z", "Control+y"]
CONTROLS = ":is(header, #score, #actions, #offer, #card-buttons, #outlook) button, #graph i"
CLICK = """([selector, fraction]) => {
    const inSheet = document.querySelector("dialog[open]") && "dialog :is(button, [type=checkbox])";
    const all = [...document.querySelectorAll(inSheet || selector)];
    const visible = all.filter(one => one.checkVisibility());
    visible.at(fraction * visible.length)?.click();
}"""
# The list of moves is drawn a frame late, so wait for a frame in which the computer did not move.
SETTLED = """async () => {
    for (let save; save !== JSON.stringify(localStorage); ) {
        save = JSON.stringify(localStorage);
        await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    }
}"""
LOOK = """() => ({
    cells: [...document.querySelectorAll("#board button")].map(cell => cell.dataset.mark || " "),
    listed: [...document.querySelectorAll("#moves button")].map(move => move.textContent),
    shown: document.querySelector("#moves [aria-current]").dataset.do,
    status: document.querySelector("#status").textContent,
    notice: document.querySelector("#notice").textContent,
    puzzle: document.querySelector("#score-title").textContent !== "",
    study: /^(Review|Study)$/.test(document.querySelector("#opponent-name").textContent),
    tab: Object.values(sessionStorage)[0],
    stored: {...localStorage},
})"""


def step(player, chance):
    page, roll = player.page, chance.random()
    if roll < 0.5:
        page.evaluate(CLICK, ["#board button:not([data-blocked])", chance.random()])
    elif roll < 0.7:
        page.evaluate(CLICK, [CONTROLS, chance.random()])
    elif roll < 0.74:
        page.evaluate(CLICK, ["#moves button", chance.random()])
    elif roll < 0.95:
        # Enter on the help's link would leave the page.
        on_link = page.evaluate("document.activeElement.tagName === 'A'")
        page.keyboard.press("Escape" if on_link else chance.choice(KEYS))
    elif roll < 0.97:
        page.wait_for_timeout(chance.choice([50, 500]))
    elif roll < 0.973:
        player.paste("#puzzle=c3b2b3")
    elif roll < 0.994:
        rules, opponent, you = (chance.choice(some) for some in (GAMES, OPPONENTS, "XO"))
        player.paste(f"#rules={rules}&opponent={opponent}&you={you}")
    else:
        player.reload()


def check(seen):
    assert "its own code" not in seen["notice"]
    if seen["puzzle"]:
        return
    place = json.loads(seen["tab"])["game"]
    stored = seen["stored"].get("ttt:/games/ttt/:save:game:" + place["id"])
    saved = Match(read_record(json.loads(stored) if stored else place))
    listed = read_moves(" ".join(text.split()[-1] for text in seen["listed"][1:]))
    game = replay(saved.record.rules, listed[: int(seen["shown"].split()[1])])
    assert seen["study"] or (listed, game.moves) == (saved.line, saved.game.moves)
    assert seen["cells"] == [mark for row in game.board for mark in row]
    endings = {None: f"{game.current_player} to move", DRAW: "Draw"}
    assert endings.get(game.winner(), f"{game.winner()} wins") in seen["status"]


@pytest.mark.parametrize(
    ("python", "seed", "steps"),
    [
        ("micropython", 1, 300),
        slow("micropython", 2, 3000),
        slow("pyodide", 3, 600),
    ],
)
def test_monkey(new_player, live_host, python, seed, steps):
    player, chance = new_player(live_host.url, python).open("#moves=b2"), random.Random(seed)
    for _ in range(steps):
        step(player, chance)
        check(player.page.evaluate(f"({SETTLED})().then({LOOK})"))
