"""Let Hypothesis play on two devices with two tabs each, and check that nothing is lost.

The test keeps its own ledger of games, and works out each result without the game's code. The
stored games and points must always match that ledger. At any step a tab's downloads may become slow
or fail, and work that arrives too late must have no effect.

`at` is a tab's number. `at // 2` is its device, and `at ^ 1` is that device's other tab.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.portable.devices import SAVE, FakeDevice
from tests.unit.page.visitor import Visitor
from ttt.match.library import Library
from ttt.match.record import Record
from ttt.match.tab import Tab
from ttt.web.scene import Scene
from ttt.web.study.setup import SetUp
from ttt.web.tasks import Task

SQUARES = [col + row for row in "123" for col in "abc"]
TRIPLES = ("012", "345", "678", "036", "147", "258", "048", "246")
LINES = [{SQUARES[int(at)] for at in line} for line in TRIPLES]
TABS = st.integers(0, 3)
PICKS = st.integers(0, 99)
NETWORKS = st.sampled_from(["fine", "slow", "slow", "failing"])
# These intents open each activity and sheet that needs a download. The key is the name it shows.
ACTIVITIES = {
    "Puzzles": ("link", "#puzzle=c3b2b3"),
    "Tutorial": ("tutorial", ""),
    "Set-up": ("set_up", ""),
    "Study": ("study", ""),
    "Review": ("review", ""),
}
SHEETS = {
    "Menu": ("open", "menu"),
    "Your games": ("games", ""),
    "Puzzles": ("puzzles", ""),
    "Embed this board": ("embed", ""),
}


def squares(moves):
    return re.findall("..", moves)


def result(moves):
    for mark, taken in (("X", squares(moves)[::2]), ("O", squares(moves)[1::2])):
        if any(line <= set(taken) for line in LINES):
            return mark
    return "?" if len(moves) == 18 else ""


def stored(device, kind):
    prefix = f"{SAVE}:{kind}:"
    items = device.stored.items()
    return {key[len(prefix) :]: json.loads(text) for key, text in items if key.startswith(prefix)}


def activity(tab):
    """Return the name of the activity that has the board, or an empty text in ordinary play."""
    name = tab.page.bar.opponent
    return name if name in ACTIVITIES else ""


def sheet(tab):
    return tab.page.sheet.title if tab.page.sheet else ""


def view(tab):
    page = tab.page
    return page.board.marks, tab.line, tab.status, page.bar, page.score, page.actions.redo


@dataclass
class LedgerEntry:
    """An entry says what a device must have stored for one game."""

    moves: str
    counts: bool
    you: str
    opponent: str
    undone: bool = False
    is_false_start: bool = False  # Its only turn has been undone, so it need not be kept.
    lines: set = field(default_factory=set)

    @property
    def outcome(self):
        end = result(self.moves) if self.counts else ""
        return end and {"?": "drawn", self.you: "won"}.get(end, "lost")


class Promise(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices = [FakeDevice(1), FakeDevice(2)]
        self.tabs = [Visitor(device=device) for device in self.devices for _ in range(2)]
        self.ledgers = [{}, {}]
        self.links = []  # Each item is the sender's device and a link.
        self.asked = [None] * 4  # Each tab waits for this activity or sheet.
        self.studies = [set() for _ in self.tabs]  # A study was asked for at these positions.
        for tab in self.tabs[::2]:
            tab.do("opponent", "link")

    def teardown(self):
        for tab in self.tabs:
            tab.close()

    def is_fine(self, at):
        return not (self.tabs[at].host.held or self.tabs[at].host.missing)

    def position_in(self, at):
        return self.id_in(at), str(self.tabs[at].page.board.marks)

    def id_in(self, at):
        return self.tabs[at].app.scene.tab.match.record.id

    def game_in(self, at):
        return self.ledgers[at // 2].get(self.id_in(at))

    def act(self, at, action, is_request=True):
        """Do `action` in a tab, and check that the other tab keeps its game or follows this one."""
        tab, other = self.tabs[at], self.tabs[at ^ 1]
        before, others_sheet = self.id_in(at ^ 1), sheet(other)
        action(tab)
        self.asked[at] = None if is_request else self.asked[at]
        assert (self.id_in(at ^ 1), sheet(other)) == (before, others_sheet)
        ledger, games = self.ledgers[at // 2], stored(tab.device, "game")
        for game_id in [one for one in ledger if ledger[one].is_false_start and one not in games]:
            del ledger[game_id]
        if before == self.id_in(at) and self.game_in(at) and not (activity(tab) or activity(other)):
            if not self.is_fine(at) and self.game_in(at).opponent == "easy":
                other.settle()  # The other tab replies if this one lacks the computer's code.
            assert other.page.history == tab.page.history
        assert "own code" not in tab.notice

    def enter(self, at, counts=None):
        """Add this device's new games and new moves to its ledger."""
        ledger = self.ledgers[at // 2]
        for game_id, fields in stored(self.devices[at // 2], "game").items():
            if game_id not in ledger:
                opponent = fields["second"]["level"] or fields["second"]["kind"]
                is_played = fields["origin"] == "played" if counts is None else counts
                ledger[game_id] = LedgerEntry("", is_played, fields["you"], opponent)
            game = ledger[game_id]
            assert fields["moves"].startswith(game.moves)
            game.undone = fields["undone"] if not game.moves else game.undone
            if fields["moves"] != game.moves:
                game.moves, game.undone = fields["moves"], game.undone and not game.moves
            game.undone &= fields["undone"]
            turn = 2 + 2 * (game.opponent == "easy")
            opening = 2 * (game.opponent == "easy" and game.you == "O")
            is_emptied = game.undone and 2 * fields["shown"] <= opening
            game.is_false_start = (
                is_emptied and len(game.moves) <= opening + turn and not game.lines
            )

    @rule(at=TABS, network=NETWORKS)
    def change_network(self, at, network):
        """Change the network. A late download may open only what the player still waits for."""
        tab, asked = self.tabs[at], self.asked[at]
        before, was_slow = (activity(tab), sheet(tab)), bool(tab.host.held)
        may_study = self.position_in(at) in self.studies[at]
        tab.host.missing = ["*"] * (network == "failing")
        if network == "slow":
            tab.host.held = ["*"]
            return
        tab.app.follow_other_tabs()
        self.act(at, Visitor.release_downloads, is_request=False)
        self.enter(at)
        now = activity(tab), sheet(tab)
        is_study = may_study and now[0] in ("Study", "Review")
        assert now[0] == before[0] or asked == ("activity", now[0]) or is_study
        assert now[1] == before[1] or asked == ("sheet", now[1])
        if was_slow and network == "fine" and asked and asked[1] not in ("Study", "Review"):
            assert asked[1] == now[asked[0] == "sheet"]
        self.asked[at] = None
        self.studies[at].clear()

    @rule(at=TABS, name=st.sampled_from(sorted(ACTIVITIES)))
    def ask_for_activity(self, at, name):
        tab = self.tabs[at]
        if tab.page.bar.rules != "Classic":  # The lessons are of ultimate, and slow to study.
            self.act(at, lambda tab: tab.do("leave"))
        if name in ("Study", "Review"):
            self.studies[at].add(self.position_in(at))
        if tab.page.bar.rules == "Classic":
            self.act(at, lambda tab: tab.do(*ACTIVITIES[name]))
            self.asked[at] = ("activity", name) if tab.host.held else None
        self.enter(at)

    @rule(at=TABS, name=st.sampled_from(sorted(SHEETS)))
    def ask_for_sheet(self, at, name):
        self.act(at, lambda tab: tab.do(*SHEETS[name]))
        self.enter(at)
        self.asked[at] = ("sheet", name) if self.tabs[at].host.held else None
        assert sheet(self.tabs[at]) == name or not self.is_fine(at)

    @rule(at=TABS, intent=st.sampled_from(["close", "hint", "say_last", "leave"]))
    def ask_for_something_small(self, at, intent):
        if intent != "leave" or activity(self.tabs[at]):
            self.look(at, lambda tab: tab.do(intent))

    @rule(at=TABS, name=st.sampled_from(sorted(ACTIVITIES | SHEETS)), pick=PICKS, then=NETWORKS)
    def ask_slowly_and_play_on(self, at, name, pick, then):
        self.reload(at, fails_first=False, network="slow")
        (self.ask_for_sheet if name in SHEETS else self.ask_for_activity)(at, name)
        self.move(at, [pick] * (pick % 3))
        self.change_network(at, then)

    @rule(at=TABS, fails=st.booleans())
    def switch_analysis_in_the_menu(self, at, fails):
        """Check that the menu stays open, even if a download fails in the background."""
        tab = self.tabs[at]
        self.ask_for_sheet(at, "Menu")
        if sheet(tab) == "Menu":
            tab.host.missing = ["*"] * fails or tab.host.missing
            for _ in range(2):
                self.act(at, lambda tab: tab.do("toggle", "analysis"), is_request=False)
                assert sheet(tab) == "Menu"
            self.enter(at)

    @rule(at=TABS, picks=st.lists(PICKS, min_size=1, max_size=4), slip=PICKS)
    def set_up_and_leave_by_mistake(self, at, picks, slip):
        tab = self.tabs[at]
        self.ask_for_activity(at, "Set-up")
        if activity(tab) != "Set-up":
            return
        self.move(at, picks)
        marks = tab.page.board.marks
        if marks != [[" "] * 3] * 3:
            mistake = [("new_game",), ("rules", "classic"), ("my_game",)][slip % 3]
            self.look(at, lambda tab: tab.do(*mistake))
            self.look(at, lambda tab: tab.do("undo"))
            assert (activity(tab), tab.page.board.marks) == ("Set-up", marks)

    @rule(at=TABS, picks=st.lists(PICKS, min_size=1, max_size=7))
    def move(self, at, picks):
        for pick in picks:
            tab, game, before = self.tabs[at], self.game_in(at), self.id_in(at)
            board, line, was_in = tab.board, tab.line, activity(tab)
            free = [square for square in SQUARES if square not in squares(board)] or SQUARES
            square = free[pick % len(free)]
            counts = tab.page.bar.opponent not in ("Practice", "Viewing")
            self.studies[at].add(self.position_in(at))  # A move for the other side opens one.
            self.act(at, lambda tab, square=square: tab.play(square))
            if activity(tab) or was_in:
                self.move_elsewhere(at, before)
                continue
            if (tab.board, self.id_in(at)) == (board, before):
                assert tab.line == line
                assert tab.notice or result(board) or tab.card == "Let me look…" or not game
                continue
            assert tab.board.startswith(board + square)
            is_take_back = game and game.undone and not line.startswith(board + square)
            if is_take_back:
                assert self.id_in(at) == before
                game.moves, game.undone = board, False
            elif game and board != line and result(line) and not game.undone:
                assert self.id_in(at) != before
                assert tab.page.bar.opponent == "Practice"
                counts = False
            self.enter(at, counts and (not game or game.counts))
            if is_take_back and result(line):
                self.bring_back_what_was_replaced(at, line, pick)

    def move_elsewhere(self, at, game_id):
        tab = self.tabs[at]
        assert self.id_in(at) == game_id
        self.enter(at)
        game = self.game_in(at)
        if activity(tab) in ("Study", "Review") and not (game.moves if game else "").startswith(
            tab.board
        ):
            assert game
            game.lines.add(tab.board)
            game.is_false_start = False

    def bring_back_what_was_replaced(self, at, line, pick):
        assert "Bring the finished game back" in self.tabs[at].controls()
        if pick % 2:
            self.act(at, lambda tab: tab.press("Bring the finished game back"))
            self.game_in(at).moves = line

    @rule(at=TABS, times=st.integers(1, 3))
    def undo(self, at, times):
        for _ in range(times):
            tab, game, before = self.tabs[at], self.game_in(at), self.id_in(at)
            was_at_end = tab.board == tab.line
            only_looks = activity(tab) or tab.page.bar.opponent == "Viewing"
            self.act(at, lambda tab: tab.do("undo"))
            if (
                game
                and was_at_end
                and before == self.id_in(at)
                and not (only_looks or activity(tab))
            ):
                game.undone = tab.board != tab.line
            self.enter(at)

    @rule(at=TABS)
    def redo(self, at):
        self.look(at, lambda tab: tab.do("redo"))

    def look(self, at, action):
        """Do an action that may show another position, but must take no move back."""
        self.act(at, action)
        self.enter(at)

    @rule(at=TABS, count=st.integers(0, 9))
    def jump(self, at, count):
        self.look(at, lambda tab: tab.jump(count))
        if self.game_in(at) and not activity(self.tabs[at]):
            self.game_in(at).undone = False

    @rule(at=TABS, pick=PICKS, picks=st.lists(PICKS, min_size=9, max_size=9), then=PICKS)
    def play_a_game_and_go_back_into_it(self, at, pick, picks, then):
        self.new_game(at, "human" if pick % 3 else "easy")
        self.move(at, picks if pick % 2 else picks[:3])
        if then % 2:
            self.undo(at, 1 + then % 3)
        else:
            self.jump(at, then % 3)
        self.move(at, [then])

    @rule(at=TABS, opponent=st.sampled_from(["", "", "human", "link", "easy"]))
    def new_game(self, at, opponent):
        self.look(at, lambda tab: tab.do("opponent", opponent) if opponent else tab.do("new_game"))

    @rule(at=TABS, pick=PICKS)
    def resume(self, at, pick):
        ids = sorted(key for key, game in self.ledgers[at // 2].items() if not game.is_false_start)
        if self.is_fine(at):
            self.look(at, lambda tab: None)
            listed = {row.id for row in self.tabs[at].games()}
            assert set(ids) <= listed <= set(self.ledgers[at // 2])
        if ids:
            self.look(at, lambda tab: tab.do("resume", ids[pick % len(ids)]))

    @rule(at=TABS, sends=st.booleans())
    def share(self, at, sends):
        """Press Send link if `sends` and the page offers it. Share gives a link only to watch."""
        tab = self.tabs[at]
        tab.host.sent.clear()
        can_send = sends and "Send link" in tab.controls()
        self.look(at, lambda tab: tab.press("Send link") if can_send else tab.do("share"))
        if tab.host.sent and "game=" in tab.page.link:
            self.links.append((at // 2, "#" + tab.page.link.partition("#")[2]))

    @precondition(lambda self: self.links)
    @rule(at=TABS, pick=PICKS, by_reload=st.booleans())
    def open_a_link_late_again_or_ones_own(self, at, pick, by_reload):
        link = self.links[-1 - pick % len(self.links)][1]
        key, moves = (re.search(f"{name}=(\\w*)", link)[1] for name in ("game", "moves"))
        if "opponent=link" in link and not by_reload:  # Such a link needs a download.
            self.change_network(at, "fine")
        self.act(at, lambda tab: tab.reload(link) if by_reload else tab.open(link))
        held = self.ledgers[at // 2].get(key)
        if held and held.opponent == "far" and "opponent=link" not in link:
            # A link to watch opens the player's own game by link, as that game stands.
            # The link may have a move that was never sent and has been taken back since.
            assert self.id_in(at) == key
        else:
            assert self.tabs[at].line.startswith(moves)
        self.enter(
            at, "opponent=link" in link and (key in self.ledgers[at // 2] or not result(moves))
        )
        self.look(at, lambda tab: None)

    @rule(at=TABS, picks=st.lists(PICKS, min_size=1, max_size=9))
    def play_to_and_fro(self, at, picks):
        for pick in picks:
            count = len(self.links)
            self.move(at, [pick])
            self.share(at, sends=True)
            if len(self.links) > count and "opponent=link" in self.links[-1][1]:
                at ^= 2
                self.open_a_link_late_again_or_ones_own(at, 0, by_reload=False)

    @rule(at=TABS, fails_first=st.booleans(), network=NETWORKS)
    def reload(self, at, fails_first, network):
        """Check that a reload loses nothing, even after a start at which every download failed."""
        tab = self.tabs[at]
        is_settled = self.is_fine(at) and "Try again" not in tab.controls() and not sheet(tab)
        # The other tab may have left, and so dropped, the false start that this one shows.
        is_settled = is_settled and not (tab.page.actions.redo and not self.game_in(at))
        before = view(tab) if is_settled and activity(tab) not in ("Puzzles", "Tutorial") else None
        expected = activity(tab) if is_settled else None
        if self.asked[at] in [("activity", name) for name in ("Puzzles", "Tutorial", "Set-up")]:
            expected = self.asked[at][1]
        if fails_first:
            tab.reload(missing=["*"])
        tab.reload()
        assert before in (None, view(tab))
        assert expected in (None, activity(tab))
        self.asked[at] = None
        self.enter(at)
        tab.host.missing, tab.host.held = (
            ["*"] * (network == "failing"),
            ["*"] * (network == "slow"),
        )

    @rule(at=TABS, pick=PICKS)
    def destroy_and_bring_back(self, at, pick):
        tab, ledger = self.tabs[at], self.ledgers[at // 2]
        self.change_network(at, "fine")
        ids = [key for key in sorted(ledger) if key not in map(self.id_in, (at, at ^ 1))]
        if ids:
            tab.do("remove", ids[pick % len(ids)]).do("close")
        assert stored(tab.do("reset_score").device, "point") == {}
        self.look(at, lambda tab: tab.do("restore").do("restore"))

    @rule(at=TABS)
    def load_ones_own_file(self, at):
        tab = self.tabs[at]
        self.change_network(at, "fine")
        assert tab.load(tab.download()) == "All of that is here already."
        self.look(at, lambda tab: None)

    @invariant()
    def every_line_of_a_study_is_kept(self):
        for device, ledger in zip(self.devices, self.ledgers, strict=True):
            for key, fields in stored(device, "game").items():
                kept = fields.get("side_lines", "").split()
                lost = [
                    one for one in ledger[key].lines if not any(k.startswith(one) for k in kept)
                ]
                assert lost == []

    @invariant()
    def every_game_is_kept_and_counts_once(self):
        for device, ledger in zip(self.devices, self.ledgers, strict=True):
            games = stored(device, "game")
            kept = {key: (one["moves"], one["origin"] == "played") for key, one in games.items()}
            assert kept == {key: (game.moves, game.counts) for key, game in ledger.items()}
            points = {
                key: max(set(one) - {"score"})
                for key, one in stored(device, "point").items()
                if one
            }
            assert points == {key: game.outcome for key, game in ledger.items() if game.outcome}

    @invariant()
    def the_score_shown_is_the_sum_of_the_results(self):
        for at, tab in enumerate(self.tabs):
            game = self.game_in(at)
            is_shown = game and game.counts and not isinstance(tab.page.score, str)
            if is_shown and (game.opponent != "far" or len(game.moves) > 4):
                ledger = self.ledgers[at // 2].values()
                ends = Counter(one.outcome for one in ledger if one.opponent == game.opponent)
                assert tab.score == (ends["won"], ends["lost"], ends["drawn"])

    @invariant()
    def a_game_by_link_is_one_game_at_both_ends(self):
        ours, theirs = (
            {key: game for key, game in ledger.items() if game.opponent == "far" and game.counts}
            for ledger in self.ledgers
        )
        assert not [key for key in ours | theirs if "-" in key]
        assert [
            key for key in ours.keys() & theirs.keys() if ours[key].you == theirs[key].you
        ] == []


TestPromise = Promise.TestCase
TestPromise.settings = settings(max_examples=120, stateful_step_count=40)


def keep_only_four_games(library, record, changed=0, put=Library.put):
    put(library, record, changed)
    for game_id in library.ids("changed")[4:]:
        library.remove(game_id)


def forget_the_finished_game(record, square, play=Record.play):
    play(record, square)
    record.replaced = ""


def close_the_sheet_on_a_fault(scene, problem, add_notice=Scene.add_notice):
    add_notice(scene, problem)
    scene.sheet = None if "is missing" in problem else scene.sheet


FAULTS = {
    "work never lapses": (Task, "is_running", property(lambda task: not task._is_closed)),
    "old games are evicted": (Library, "put", keep_only_four_games),
    "a take-back forgets the finished game": (Record, "play", forget_the_finished_game),
    "a failed download closes the sheet": (Scene, "add_notice", close_the_sheet_on_a_fault),
    "a failed download drops the bookmark": (Scene, "keep_unopened", lambda *_: None),
    "a set-up is not kept": (SetUp, "_keep_draft", lambda *_: None),
    "a line is not kept": (Tab, "keep_lines", lambda *_: None),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_machine_finds_a_planted_fault(monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    search = settings(TestPromise.settings, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError):
        run_state_machine_as_test(Promise, settings=search)
