"""Hypothesis drives two devices of two tabs each, and no game or point may go missing.

The oracle is a ledger of lines, kept by the promise in docs/playing.md and judged by its own rules.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.portable.devices import SAVE, Device
from tests.unit.page.visitor import Visitor

SQUARES = [col + row for row in "123" for col in "abc"]
TRIPLES = ("012", "345", "678", "036", "147", "258", "048", "246")
LINES = [{SQUARES[int(at)] for at in line} for line in TRIPLES]
TABS = st.integers(0, 3)
PICKS = st.integers(0, 99)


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


def is_studying(tab):
    """Then its board is its own, and nothing done on it may touch the game."""
    return tab.page.bar.opponent in ("Review", "Study")


@dataclass
class Game:
    moves: str
    counts: bool
    you: str
    opponent: str
    undone: bool = False

    @property
    def outcome(self):
        end = result(self.moves) if self.counts else ""
        return end and {"?": "drawn", self.you: "won"}.get(end, "lost")


class Promise(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices = [Device(1), Device(2)]
        self.tabs = [Visitor(device=device) for device in self.devices for _ in range(2)]
        self.ledgers = [{}, {}]
        self.links = []  # With the sender's device.
        for tab in self.tabs[::2]:
            tab.do("opponent", "link")

    def id_in(self, at):
        return self.tabs[at].app.scene.tab.match.record.id

    def game_in(self, at):
        return self.ledgers[at // 2].get(self.id_in(at))

    def act(self, at, action):
        """The device's other tab keeps its own game, or follows this one."""
        other = self.tabs[at ^ 1]
        both = (self.tabs[at], other)
        before = self.id_in(at ^ 1)
        action(self.tabs[at])
        assert self.id_in(at ^ 1) == before
        if before == self.id_in(at) and self.game_in(at) and not any(map(is_studying, both)):
            assert other.page.history == self.tabs[at].page.history
        assert "own code" not in self.tabs[at].notice

    def enter(self, at, counts):
        """Note a game that is new to this device, or the moves that were added to one."""
        ledger = self.ledgers[at // 2]
        for game_id, fields in stored(self.devices[at // 2], "game").items():
            if game_id not in ledger:
                opponent = fields["second"]["level"] or fields["second"]["kind"]
                ledger[game_id] = Game("", counts, fields["you"], opponent)
            assert fields["moves"].startswith(ledger[game_id].moves)
            if fields["moves"] != ledger[game_id].moves:
                ledger[game_id].moves, ledger[game_id].undone = fields["moves"], False

    def stop_undoing(self, at):
        tab, game = self.tabs[at], self.game_in(at)
        if game and tab.board == tab.line and not is_studying(tab):
            game.undone = False

    @rule(at=TABS, picks=st.lists(PICKS, min_size=1, max_size=7))
    def move(self, at, picks):
        for pick in picks:
            tab, game, before = self.tabs[at], self.game_in(at), self.id_in(at)
            board, line = tab.board, tab.line
            free = [square for square in SQUARES if square not in squares(board)] or SQUARES
            square = free[pick % len(free)]
            counts = tab.page.bar.opponent not in ("Practice", "Viewing")
            self.act(at, lambda tab, square=square: tab.play(square))
            if tab.notice or result(board):
                assert (tab.board, tab.line) == (board, line)
                continue
            assert tab.board.startswith(board + square)
            if is_studying(tab):
                assert self.id_in(at) == before
                continue
            if game and game.undone and not line.startswith(board + square):
                assert self.id_in(at) == before
                game.moves = board  # A take-back.
            elif game and board != line and result(line) and not game.undone:
                assert (self.id_in(at) != before, tab.page.bar.opponent) == (True, "Practice")
                counts = False
            self.enter(at, counts and (not game or game.counts))
            self.stop_undoing(at)

    @rule(at=TABS, times=st.integers(1, 3))
    def undo(self, at, times):
        for _ in range(times):
            tab, game = self.tabs[at], self.game_in(at)
            was_at_end = tab.board == tab.line
            only_looks = is_studying(tab) or tab.page.bar.opponent == "Viewing"
            self.act(at, lambda tab: tab.do("undo"))
            if game and was_at_end and tab.board != tab.line and not only_looks:
                game.undone = True
            self.enter(at, True)

    @rule(at=TABS)
    def redo(self, at):
        self.act(at, lambda tab: tab.do("redo"))
        self.stop_undoing(at)

    def look(self, at, action):
        """An action that may show another position, and must take nothing back."""
        self.act(at, action)
        self.enter(at, self.tabs[at].page.bar.opponent != "Practice")
        if self.game_in(at):
            self.game_in(at).undone &= self.tabs[at].app.scene.tab.match.record.undone

    @rule(at=TABS, count=st.integers(0, 9))
    def jump(self, at, count):
        self.act(at, lambda tab: tab.jump(count))
        if self.game_in(at) and not is_studying(self.tabs[at]):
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

    @rule(at=TABS, intent=st.sampled_from(["review", "study"]))
    def study(self, at, intent):
        if self.game_in(at):
            self.look(at, lambda tab: tab.do(intent))

    @rule(at=TABS, opponent=st.sampled_from(["", "", "human", "link", "easy"]))
    def new_game(self, at, opponent):
        self.look(at, lambda tab: tab.do("opponent", opponent) if opponent else tab.do("new_game"))

    @rule(at=TABS, pick=PICKS)
    def resume(self, at, pick):
        ids = [row.id for row in self.tabs[at].games()]
        assert sorted(ids) == sorted(self.ledgers[at // 2])
        if ids:
            self.look(at, lambda tab: tab.do("resume", ids[pick % len(ids)]))

    @rule(at=TABS)
    def share(self, at):
        tab = self.tabs[at]
        tab.host.sent.clear()
        self.look(at, lambda tab: tab.do("share"))
        if tab.host.sent and "game=" in tab.page.link:
            self.links.append((at // 2, "#" + tab.page.link.partition("#")[2]))

    @precondition(lambda self: self.links)
    @rule(at=TABS, pick=PICKS, by_reload=st.booleans())
    def open_a_link_late_again_or_ones_own(self, at, pick, by_reload):
        link = self.links[-1 - pick % len(self.links)][1]
        key, moves = (re.search(f"{name}=(\\w*)", link)[1] for name in ("game", "moves"))
        self.act(at, lambda tab: tab.reload(link) if by_reload else tab.open(link))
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
            self.share(at)
            if len(self.links) > count and "opponent=link" in self.links[-1][1]:
                at ^= 2
                self.open_a_link_late_again_or_ones_own(at, 0, by_reload=False)

    @rule(at=TABS)
    def reload(self, at):
        tab = self.tabs[at]
        before = (tab.board, tab.line, tab.status, tab.page.bar, tab.score, tab.page.actions)
        tab.reload()
        assert (
            tab.board,
            tab.line,
            tab.status,
            tab.page.bar,
            tab.score,
            tab.page.actions,
        ) == before

    @rule(at=TABS, pick=PICKS)
    def destroy_and_bring_back(self, at, pick):
        tab = self.tabs[at]
        ids = [row.id for row in tab.games() if row.id not in map(self.id_in, (at, at ^ 1))]
        if ids:
            tab.do("remove", ids[pick % len(ids)]).do("close")
        assert tab.do("reset_score").score == (0, 0, 0)
        tab.do("restore").do("restore")

    @rule(at=TABS)
    def load_ones_own_file(self, at):
        assert self.tabs[at].load(self.tabs[at].download()) == "All of that is here already."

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
            if game and game.counts and (game.opponent != "far" or len(game.moves) > 4):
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
        assert all(ours[key].you != theirs[key].you for key in ours.keys() & theirs.keys())


TestPromise = Promise.TestCase
TestPromise.settings = settings(max_examples=60, stateful_step_count=40)
