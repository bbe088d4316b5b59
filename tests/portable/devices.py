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


class Held:
    """A download that tells the tab's loop to leave its task alone while `is_held()`."""

    def __init__(self, is_held, result):
        self._is_held, self._result = is_held, result

    def __await__(self):
        yield
        while self._is_held():
            yield "held"
        return self._result()

    __iter__ = __await__


class NewFile:
    def __init__(self, host):
        self._host, self._pieces = host, []

    def add(self, text):
        self._pieces.append(text)

    def save(self, name):
        self._host.file = "".join(self._pieces)


class JsonFile:
    def __init__(self, text, limit):
        self._is_too_long = len(text.encode()) > limit
        try:
            self._whole = None if self._is_too_long else json.loads(text)
        except (ValueError, RuntimeError):
            self._whole = None

    def _part(self, name):
        return self._whole.get(name) if name else self._whole

    def kindOf(self, name):
        kind = {list: "list", dict: "object"}.get(type(self._part(name)), "")
        return "too long" if self._is_too_long else kind

    def keysOf(self, name):
        part = self._part(name)
        return list(part) if isinstance(part, dict) else [str(at) for at in range(len(part))]

    def read(self, name, key, limit):
        part = self._part(name)
        if isinstance(part, dict) and key not in part:
            return ""
        return plain_json(json.dumps(part[key if isinstance(part, dict) else int(key)]), limit)

    def drop(self, name, key):
        self._part(name).pop(key, None)


def _value_at(text, path):
    try:
        value = json.loads(text)
        for step in path.split("."):
            value = value[step]
    except (ValueError, TypeError, KeyError):
        return None
    return value


class Device:
    """Without a `relay`, from relay.py, its site has no live play."""

    def __init__(self, seed=1, relay=None):
        self.relay, self.is_online = relay, True
        self.refusal, self.holds_receipts = "", False  # The first is a state of the wire.
        self.stored = {}
        self.embedded_with = None  # The fragment in an embedded board's address.
        self.is_full = self.is_short = False
        self.keeps_storage, self.asks_to_keep = True, 0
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
        self.held = []  # Modules whose downloads wait. "*" stands for all, in both lists.
        self.worker_progress, self.reloads = -1, 0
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

    def listStored(self, prefix, query):
        def place(name):
            numbers = [_value_at(texts[name], one) for one in query.get("order", "").split()]
            return [-one if type(one) is int else 0 for one in numbers], name

        def fits(name, path, wanted):
            value = _value_at(texts[name], path)
            return wanted == (bool(value) if type(wanted) is bool else value)

        query, everything = json.loads(query), self._all()
        texts = {
            key[len(prefix) :]: everything[key] for key in everything if key.startswith(prefix)
        }
        names = [name for name in texts if query.get("key") in (None, "", name.split("-")[0])]
        for path, wanted in query.get("where", {}).items():
            names = [name for name in names if fits(name, path, wanted)]
        return sorted(names, key=place)

    def countStored(self, prefix):
        texts = [text for key, text in self._all().items() if key.startswith(prefix)]
        return json.dumps([[text, texts.count(text)] for text in set(texts)])

    def isRoomShort(self):
        return self.device.is_short or self.device.is_full

    def keepStorage(self):
        self.device.asks_to_keep += 1
        return Later(self.device.keeps_storage)

    def isStorageKept(self):
        return self.device.keeps_storage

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

    def nextFrame(self):
        return Later()

    def sleep(self, seconds):
        return Later()

    def _download(self, name, problem):
        def result():
            return problem if name in self.missing or "*" in self.missing else ""

        return Held(lambda: name in self.held or "*" in self.held, result)

    def fetchModule(self, module):
        self.fetched.append(module)
        return self._download(module, f"{module} is missing.")

    def keepOffline(self, group):
        self.fetched.append(f"{group}, for offline play")

    def fetchStyles(self, name):
        return self._download(f"{name}.css", f"{name}.css is missing.")

    def workerProgress(self):
        return self.worker_progress

    def release(self):
        return ""

    def startWorker(self, thinker):
        self.worker_starts += 1
        self.worker = self.device.new_worker and self.device.new_worker()
        return Later(bool(self.worker))

    def askWorker(self, message):
        return Later(self.worker.answer(message) if self.worker else "")

    def hasRelays(self):
        return self.device.relay is not None

    async def fetchWire(self):
        problem = "" if self.line else await self._download("wire", "The wire is missing.")
        if not problem:
            self.line = self.line or self.device.relay.connect(self.device)
        return problem

    def wire(self):
        return self.line

    def address(self):
        return ADDRESS

    def isEmbedded(self):
        return self.device.embedded_with is not None

    def readFragment(self, limit):
        return self.device.embedded_with

    def today(self):
        return self.device.time // 86_400_000

    def title(self):
        return 'Noughts & "crosses" <b>'

    def share(self, url, text):
        self.sent.append((url, text))
        return Later(self.share_outcome)

    def copy(self, url):
        self.sent.append((url, ""))
        return Later("copied")

    def newFile(self):
        return NewFile(self)

    def readChosenFile(self, limit):
        return Later(JsonFile(self.file, limit))

    def formatDate(self, milliseconds):
        return f"at {int(milliseconds) // 1000}"

    def language(self):
        return "en"

    def languages(self):
        return "en es"

    def nameOfLanguage(self, code):
        return code.upper()

    def fetchLanguage(self, code):
        return self._download(code, "No connection.")

    def chooseLanguage(self, code):
        self.reloads += 1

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
        self.parked = []  # Tasks whose downloads are held.
        device.tabs.append(self)
        self.reload(fragment)

    def reload(self, fragment="", missing=(), held=()):
        """Downloads are held only once the page has begun, since it waits for its first ones."""
        self._drop_tasks()
        self.host = Host(self.device, self.session)
        self.host.missing = list(missing)
        self.app = App(self.host, self._paint, self._start)
        beginning = self.app.begin(fragment, None)
        self.tasks.append(beginning)
        while beginning in self.tasks:
            self._step()
        self.host.held = list(held)
        return self.settle()

    def release_downloads(self):
        self.host.held = []
        self.tasks, self.parked = self.tasks + self.parked, []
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
            self._step()
        for tab in [] if alone else self.device.tabs:
            if tab is not self:
                tab.app.follow_other_tabs()
                tab.settle(alone=True)
        return self

    def _step(self):
        task = (self.tasks or self.waiting).pop(0)
        try:
            reason = task.send(None)
        except StopIteration:
            return
        {None: self.tasks, True: self.waiting, "held": self.parked}[reason].append(task)

    def _start(self, task):
        task.send(None)  # It only asks for its first turn. Unstarted, it could not be closed.
        self.tasks.append(task)

    def _drop_tasks(self):
        while self.tasks or self.waiting or self.parked:
            (self.tasks or self.waiting or self.parked).pop().close()
        if self.host and self.host.line:
            self.host.line.close()

    def _paint(self, page):
        self.page = page
