"""Test the computer opponent, in the page and in the worker."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on
from tests.browser.player import START_MS

# Holds the pause that the computer makes after thinking, until the test ends it.
HOLD_PAUSE = """() => {
    const { host } = Object.fromEntries(window[Symbol.for("polyscript.js_modules")]);
    const { sleep, nextTask } = host;
    const MOMENT = 0.05; // The page's own, for tidying up.
    host.sleep = seconds => seconds === MOMENT ? sleep(seconds) : new Promise(end => {
        host.sleep = sleep;
        document.documentElement.dataset.paused = "";
        window.endPause = async () => {
            end();
            // More tasks than a reply takes, as the case with no interruption shows.
            for (let task = 0; task < 20; task++) await nextTask().then(() => sleep(0));
        };
    });
}"""
SPY_ON_WORKER = """const Real = Worker;
    window.workers = [];
    window.Worker = function (...args) {
        const worker = workers[workers.push(new Real(...args)) - 1];
        worker.addEventListener("message", ({ data }) => {
            if (data?.percent === undefined) document.documentElement.dataset.workerStarted = "";
        });
        return worker;
    };"""
# No timer or message is handled for five seconds, as in a tab that the phone has put to sleep.
FREEZE_AT_NEXT_QUESTION = """() => {
    const [worker] = workers;
    const send = worker.postMessage.bind(worker);
    window.asked = [];
    worker.postMessage = message => {
        if (asked.push(message) > 1) return send(message);
        setTimeout(() => {
            for (const end = Date.now() + 5000; Date.now() < end; );
            send(message);
        });
    };
}"""


def click_at_once(player, *selectors):
    """Click within one task, so that no reply can come in between."""
    player.page.evaluate("all => all.map(one => document.querySelector(one).click())", selectors)


def cell(row, col):
    return f'#board [data-row="{row}"][data-col="{col}"]'


def move_and_wait(player):
    """Play any free square, and return where the reply was worked out."""
    marks = player.page.locator('#board button:not([data-mark=""])').count()
    player.page.locator('#board [data-mark=""]:not([data-blocked])').first.click()
    player.expect_marks(marks + 2)
    return player.html.get_attribute("data-engine")


def test_one_tap_chooses_the_computer_which_replies_after_the_players_mark(new_player, python):
    player = new_player(python=python).open()
    player.press("Play the computer")
    shown = player.cell("b2").evaluate(
        "cell => (cell.click(), document.querySelector('#status').textContent)"
    )
    assert "X played b2. O to move Thinking" in shown
    player.expect_marks(2)
    reply = player.marks()[1]
    expect(player.status).to_contain_text(f"O played {reply}. X to move")
    assert player.squares("[data-last]") == reply
    expect(player.html).to_have_attribute("data-engine", "page")
    player.press("Undo")
    player.expect_marks(0)
    player.press("Redo")
    assert player.marks() == ("b2", reply)


@pytest.mark.parametrize(
    ("interruption", "marks"),
    [
        ("#status", 2),
        (cell(2, 2), 2),
        ("#new-game", 0),
    ],
    ids=["none", "second tap", "new game"],
)
def test_no_stray_or_stale_move(new_player, interruption, marks):
    player = new_player().open("#opponent=expert")
    move_and_wait(player)
    player.press("New game")
    player.page.evaluate(HOLD_PAUSE)
    click_at_once(player, cell(0, 0))
    expect(player.html).to_have_attribute("data-paused", "")
    click_at_once(player, interruption)
    player.page.evaluate("endPause()")
    assert player.marks() == (("a1", "b2") if marks else ("", ""))
    expect(player.notice).to_be_empty()


@pytest.mark.slow
def test_the_page_answers_until_the_worker_is_ready_and_after_it_dies(new_player, host):
    arrives = threading.Event()
    host.quirks.append(on("asm.wasm", lambda reply: reply.hold(arrives, after_bytes=2_000_000)))
    player = new_player(before=SPY_ON_WORKER).open("#rules=ultimate&opponent=expert")
    progress = player.page.locator("#loading")
    expect(progress).to_contain_text("stronger engine")
    assert move_and_wait(player) == "page"
    arrives.set()
    expect(progress).to_be_hidden(timeout=START_MS)
    assert move_and_wait(player) == "worker"
    player.page.evaluate("workers[0].terminate()")
    assert move_and_wait(player) == "page"
    expect(progress).to_be_hidden(timeout=START_MS)
    assert (move_and_wait(player), player.page.evaluate("workers.length")) == ("worker", 2)


@pytest.mark.slow
def test_the_worker_gives_hints_and_outlives_a_frozen_page(new_player):
    player = new_player(before=SPY_ON_WORKER).open("#rules=gomoku&moves=h8i9")
    progress = player.page.locator("#loading")
    player.press("Hint")
    expect(progress).to_contain_text("stronger engine")
    expect(player.html).to_have_attribute("data-worker-started", "", timeout=START_MS)
    player.page.evaluate(FREEZE_AT_NEXT_QUESTION)
    player.play("a1")
    player.press("Hint")
    expect(player.page.get_by_role("button", name="Show the square")).to_be_visible(
        timeout=START_MS
    )
    assert player.page.evaluate("workers.length") == 1
    assert player.page.evaluate("asked.length") > 3


def test_a_stalled_download_of_the_worker_is_left_with_its_game(new_player, host):
    arrives = threading.Event()
    host.quirks.append(on("asm.wasm", lambda reply: reply.hold(arrives, after_bytes=200_000)))
    player = new_player().open("#rules=ultimate&opponent=expert")
    expect(player.page.locator("#loading")).to_contain_text("stronger engine")
    player.page.evaluate("location.hash = 'rules=classic&moves=b2'")
    player.expect_marks(1)
    expect(player.page.locator("#loading")).to_be_hidden()
    player.page.close()
    arrives.set()


def test_the_page_answers_when_the_worker_cannot_be_had(new_player, host, watch):
    watch.allow("404")
    host.quirks.append(on("asm.wasm", lambda reply: reply.become(404)))
    player = new_player().open("#rules=gomoku&opponent=hard")
    assert move_and_wait(player) == "page"
    expect(player.page.locator("#loading")).to_be_hidden()
    expect(player.notice).to_be_empty()


@pytest.mark.parametrize(
    ("link", "before"),
    [
        ("#rules=ultimate&opponent=medium", ""),
        ("#opponent=expert", ""),
        (
            "#rules=ultimate&opponent=expert",
            "Object.defineProperty(navigator.connection, 'saveData', {value: true})",
        ),
    ],
    ids=["medium", "3x3", "save-data"],
)
def test_pyodide_is_not_fetched_without_need(new_player, host, link, before):
    assert move_and_wait(new_player(before=before).open(link)) == "page"
    assert not [path for path in host.requests if "pyodide" in path]


def test_a_feature_that_cannot_be_fetched_says_so_and_is_tried_again(new_player, host, watch):
    watch.allow("404")
    host.quirks.append(on("engine.json", lambda reply: reply.become(404)))
    player = new_player(service_workers="block").open("#opponent=easy")
    expect(player.notice).to_contain_text("did not arrive")
    host.quirks.clear()
    move_and_wait(player)


@pytest.mark.slow
def test_it_moves_when_the_tab_that_played_is_closed(new_player):
    first = new_player().open("#opponent=expert")
    move_and_wait(first)
    second = first.new_tab()
    first.page.evaluate(HOLD_PAUSE)
    first.play("b1")
    expect(second.status).to_contain_text("Thinking")
    first.page.close()
    second.expect_marks(4)


def test_the_computer_starts_when_the_player_chooses_o(new_player):
    player = new_player().open("#opponent=easy")
    player.choose("Opponent and side", "O Goes second")
    player.expect_marks(1)
    expect(player.status).to_contain_text("O to move")
