"""The page with no browser: a device's storage, and the host that each of its tabs sees.

It does what static/js/host.js does, on any of the three Pythons.
"""

import json
import time

from ttt.engine.dice import Dice
from ttt.web.app import App

SAVE = "ttt:/:save"
ADDRESS = "https://example.org/ttt/"


class Later:
    """Gives `value` after every other task has had a turn."""

    def __init__(self, value=None):
        self._value = value

    def __await__(self):
        yield
        return self._value

    __iter__ = __await__  # What MicroPython awaits.


def plain_json(text, limit):
    if len(text.encode()) > limit:
        return "(too long)"
    return text


class Device:
    """Without a `relay`, from relay.py, its site has no live play."""

    def __init__(self, seed=1, relay=None):
        self.relay, self.is_online = relay, True
        self.stored = {}
        self.is_full = False
        self.new_worker = None  # Makes a Thinker, on a device that can have one.
        self.clock = time.time
        self.tabs = []
        self.time = 1_800_000_000_000 + seed
        self.dice = Dice(seed)


class Host:
    saveKey = SAVE  # noqa: N815

    def __init__(self, device, session):
        self.device, self.session = device, session
        self.unsaved = []
        self.share_outcome, self.sent, self.file = "shared", [], ""
        self.missing = []  # Modules that cannot be fetched.
        self.fetched, self.line = [], None
        self.worker, self.worker_starts = None, 0

    def _all(self):
        everything = dict(self.device.stored)
        everything.update(self.unsaved)
        return everything

    def canStore(self):
        return True

    def readStored(self, key, limit):
        return plain_json((self._all() if self.unsaved else self.device.stored).get(key, ""), limit)

    def writeStored(self, key, text):
        self.unsaved = [one for one in self.unsaved if one[0] != key]
        if text:
            self.unsaved.append((key, text))
            self.isAllStored()
        else:
            self.device.stored.pop(key, None)

    def isAllStored(self):
        if not self.device.is_full:
            self.device.stored.update(self.unsaved)
            self.unsaved = []
        return not self.unsaved

    def setAside(self, key):
        number = 1 + len([name for name in self.device.stored if ":damaged:" in name])
        self.device.stored[f"{SAVE}:damaged:{number}"] = self.device.stored.pop(key)

    def listStored(self, prefix, order):
        def place(key):
            try:
                fields = json.loads(texts[key]) if order else {}
                return [-fields.get(name, 0) for name in order.split()], key
            except (ValueError, TypeError, AttributeError):
                return [0 for _ in order.split()], key

        texts = self._all()
        keys = sorted([key for key in texts if key.startswith(prefix)], key=place)
        return json.dumps([key[len(prefix) :] for key in keys])

    def countStored(self, prefix):
        texts = [text for key, text in self._all().items() if key.startswith(prefix)]
        return json.dumps([[text, texts.count(text)] for text in set(texts)])

    def readForTab(self, key, limit):
        return self.session.get(key, "")

    def writeForTab(self, key, text):
        self.session[key] = text

    def now(self):
        self.device.time += 1000
        return str(self.device.time)

    def randomKey(self):
        return "".join(["abcdefghijklmnopqrstuvwxyz"[self.device.dice.below(26)] for _ in range(9)])

    def clock(self):
        return self.device.clock()

    def nextTask(self):
        return Later()

    def sleep(self, seconds):
        return Later()

    def fetchModule(self, module):
        self.fetched.append(module)
        return Later(f"{module} is missing." if module in self.missing else "")

    def fetchStyles(self, name):
        return Later(f"{name}.css is missing." if f"{name}.css" in self.missing else "")

    def startWorker(self, thinker):
        self.worker_starts += 1
        self.worker = self.device.new_worker and self.device.new_worker()
        return Later(bool(self.worker))

    def askWorker(self, message):
        return Later(self.worker.answer(message) if self.worker else "")

    def hasRelays(self):
        return self.device.relay is not None

    def fetchWire(self):
        if "wire" in self.missing:
            return Later("The wire is missing.")
        self.line = self.line or self.device.relay.connect(self.device)
        return Later("")

    def wire(self):
        return self.line

    def address(self):
        return ADDRESS

    def isEmbedded(self):
        return False

    def title(self):
        return 'Noughts & "crosses" <b>'

    def share(self, url, text):
        self.sent.append((url, text))
        return Later(self.share_outcome)

    def copy(self, url):
        self.sent.append((url, ""))
        return Later("copied")

    def download(self, name, text):
        self.file = text

    def readChosenFile(self, limit):
        return Later(plain_json(self.file, limit))

    def formatDate(self, milliseconds):
        return f"at {int(milliseconds) // 1000}"

    def language(self):
        return "en"

    def languages(self):
        return "en es"

    def nameOfLanguage(self, code):
        return code.upper()

    def chooseLanguage(self, code):
        return Later("No connection.")

    def languageProblem(self):
        return ""

    def licences(self):
        return "LICENSE"

    def isOfflineReady(self):
        return True


class Window:
    """One tab. `page` is the view model that it painted last."""

    def __init__(self, device, fragment=""):
        self.device, self.session, self.tasks, self.host = device, {}, [], None
        self.waiting = []  # Tasks that wait for news from the relay.
        device.tabs.append(self)
        self.reload(fragment)

    def reload(self, fragment="", missing=()):
        self._drop_tasks()
        self.host = Host(self.device, self.session)
        self.host.missing = list(missing)
        self.app = App(self.host, self._paint, self._start)
        self._start(self.app.begin(fragment, None))
        return self.settle()

    def close(self):
        self._drop_tasks()
        self.device.tabs.remove(self)

    def do(self, intent, value=""):
        self.app.do(intent, value)
        return self.settle()

    def settle(self, alone=False):
        """Finish this tab's work; then the others get their storage events, and finish theirs."""
        while self.tasks or (self.waiting and self.host.line.is_due()):
            task = (self.tasks or self.waiting).pop(0)
            try:
                (self.waiting if task.send(None) else self.tasks).append(task)
            except StopIteration:
                pass
        for tab in [] if alone else self.device.tabs:
            if tab is not self:
                tab.app.follow_other_tabs()
                tab.settle(alone=True)
        return self

    def _start(self, task):
        self.tasks.append(task)

    def _drop_tasks(self):
        while self.tasks or self.waiting:
            (self.tasks or self.waiting).pop().close()
        if self.host and self.host.line:
            self.host.line.close()

    def _paint(self, page):
        self.page = page
