"""Use the page through its view model, as a player would."""

import html
import itertools
import re
from pathlib import Path
from typing import NamedTuple

from tests.portable.devices import ADDRESS, FakeDevice, Window
from ttt.rules.notation import write_moves

SAMPLE_1 = Path(__file__).with_name("save-v1.json").read_text("utf-8")
BY_LINK = "#opponent=link"
_MOST_STEPS = 200_000  # Work that takes more steps than this will never end.
_seeds = itertools.count(100)


class ListedGame(NamedTuple):
    id: str
    text: str


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


class Visitor(Window):
    """A visitor has one tab. Without a `device`, they get one of their own.

    Actions finish their work and return the visitor, so they chain, as in `Visitor().play("b2
    a1").press("Undo").board`.
    """

    def __init__(self, fragment="", device=None):
        super().__init__(device or FakeDevice(next(_seeds)), fragment)

    def new_tab(self, fragment=""):
        return Visitor(fragment, self.device)

    def steps(self):
        """Do the unfinished work one step at a time, and yield after each step."""
        for _ in range(_MOST_STEPS):
            if not self.tasks:
                return
            self.step()
            yield
        raise AssertionError("The work never ends.")

    def run_until(self, is_reached):
        """Do the unfinished work until `is_reached()`. Fail if the work ends first."""
        if not (is_reached() or any(is_reached() for _ in self.steps())):
            raise AssertionError(f"The work ended first, at {self.status!r} and {self.card!r}.")

    def play(self, squares):
        for square in squares.split():
            self.do("play", square)
        return self

    def press(self, *labels):
        """Press buttons by their labels."""
        for label in labels:
            intent, _, value = self.controls()[label].partition(" ")
            self.do(intent, value)
        return self

    def controls(self):
        """Return each button's intent by its label. An open sheet hides the other buttons."""
        if self.page.sheet:
            found = re.findall(
                r'data-do="([^"]*)"[^>]*>(.*?)(?:<small|</button|</label)', self.sheet
            )
            return {text_of(label): html.unescape(asks) for asks, label in found}
        page, usual = self.page, {"Menu": "open menu"}
        for name in page.actions.offered:
            if getattr(page.actions, name, True):
                usual[name.replace("-", " ").capitalize()] = name.replace("-", "_")
        buttons = page.card.buttons + [page.offer and page.offer.button, page.way_out]
        return usual | {
            one.spoken or one.label: f"{one.intent} {one.value}"
            for one in buttons
            if one and one.is_enabled
        }

    def jump(self, count):
        return self.do("jump", str(count))

    def open(self, fragment):
        return self.do("link", fragment)

    def accept(self, fragment):
        """Open a link, and press Accept if the page asks, as it does in a live game."""
        return self.press("Accept") if "Accept" in self.open(fragment).controls() else self

    def share(self, button="Share"):
        """Press a button that sends a link, and return the link's fragment."""
        self.host.sent.clear()
        [(url, _)] = self.press(button).host.sent
        assert url == self.page.link
        return url.removeprefix(ADDRESS)

    def name(self, *names):
        return self.do("open", "names").do("names", "\n".join(names))

    def games(self):
        rows = self.do("games").page.sheet.rows
        self.do("close")
        return [ListedGame(re.search('"resume (.*?)"', row)[1], text_of(row)) for row in rows]

    def states(self):
        """Return the state that each row of Your games shows, such as `Your turn`."""
        rows = self.do("games").page.sheet.rows
        self.do("close")
        return [text_of(re.search("<small>(.*?)</small>", row)[1]) for row in rows]

    def lines(self):
        """Return the moves of each game in Your games."""
        return [self.app.scene.library.get(row.id).moves for row in self.games()]

    def resume(self, words):
        """Open the one game whose row in Your games contains `words`."""
        [row] = [row for row in self.games() if words in row.text]
        return self.do("resume", row.id)

    def download(self):
        """Return the text of the file of games."""
        return self.do("games").press("Download all").do("close").host.file

    def load(self, text, answer="It is mine"):
        """Load a file of games, and return what the sheet says afterwards."""
        self.host.file = text
        if self.do("games").do("load").page.sheet.title == "Is this file yours?":
            self.press(answer)
        said = self.page.sheet.problem or text_of(re.search('"status">(.*?)</p>', self.sheet)[1])
        self.do("close")
        return said

    @property
    def sheet(self):
        return self.page.sheet.html

    @property
    def board(self):
        """Return the moves that are on the board."""
        line, shown = self.page.history
        return write_moves(line[:shown])

    @property
    def line(self):
        """Return all the game's moves, including those after the position shown."""
        return write_moves(self.page.history.line)

    @property
    def score(self):
        """Return the numbers of games won, lost and drawn."""
        score = self.page.score
        return score.first.points, score.second.points, score.drawn

    @property
    def players(self):
        return [(side.name, side.mark) for side in self.page.score[:2]]

    @property
    def status(self):
        return f"{self.page.status.standing} {self.page.status.detail}".strip()

    @property
    def card(self):
        return self.page.card.text

    @property
    def notice(self):
        return self.page.notice.text

    @property
    def delivery(self):
        return self.page.live.delivery

    def cells(self, cue):
        """Return the names of the squares that have `cue`, as one text."""
        looks = self.page.board.looks
        return write_moves(sorted(move for move in looks if cue in looks[move].cues))


def at_every_point(fragment, *intents):
    """Yield a new visitor for each point to which the work of `intents` can have come.

    The visitor opens `fragment`, and asks for each intent in turn. After each intent, the page
    takes any number of steps, from none to all. A test therefore names no count of steps, and
    still covers every `await` when the page's code gains one.
    """

    def visitor_after(counts):
        me = Visitor(fragment)
        for intent, count in zip(intents, counts):
            me.app.do(*intent)
            list(itertools.islice(me.steps(), count))
        return me

    def points_after(counts):
        if len(counts) == len(intents):
            me = visitor_after(counts)
            yield me
            me.close()
        else:
            length = len(list(visitor_after([*counts, 0]).steps()))
            for count in range(length + 1):
                yield from points_after([*counts, count])

    return points_after([])


def exchange(mover, waiter, squares):
    """Play `squares` to and fro by link, and return every link that was sent."""
    links = []
    for square in squares.split():
        links.append(mover.play(square).share("Send link"))
        mover, waiter = waiter.accept(links[-1]), mover
    return links
