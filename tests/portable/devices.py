"""Run the page with no browser, on any of the three Pythons.

A `FakeDevice` has the storage and the clock. Each of its tabs is a `Window`, whose `FakeHost` does
what static/js/host.js does.
"""

import json

from ttt.engine.dice import Dice
from ttt.web.app import App
from ttt.web.intents import class_named

SAVE = "ttt:/:save"
ADDRESS = "https://example.org/ttt/"


class Later:
    """Awaiting this gives `value` after every other task has had a turn."""

    def __init__(self, value=None):
        self._value = value

    def __await__(self):
        yield
        return self._value

    __iter__ = __await__  # MicroPython awaits this method.


def plain_json(text, limit):
    """Return `text`, or something that is not JSON if it has more than `limit` bytes."""
    if len(text.encode()) > limit:
        return "(too long)"
    return text


class Held:
    """Awaiting this gives `result()`, but the tab parks the task while `is_held()`."""

    def __init__(self, is_held, result):
        self._is_held, self._result = is_held, result

    def __await__(self):
        yield
        while self._is_held():
            yield "held"
        return self._result()

    __iter__ = __await__


class FakeNewFile:
    """This is a file that the page writes. Saving it puts its text into `host.file`."""

    def __init__(self, host):
        self._host, self._pieces = host, []

    def add(self, text):
        self._pieces.append(text)

    def save(self, name):
        self._host.file = "".join(self._pieces)


class FakeJsonFile:
    """This is a file that the player has chosen, which the page reads piece by piece."""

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


class FakeDevice:
    """A device holds what its tabs share: the storage, the clock and the network.

    Its clock moves only when it is read, by one second in `readings_a_second` readings. A search
    therefore does the same work on every machine, and a smaller number makes it shorter. Without a
    `relay`, from relay.py, the site has no live play.
    """

    def __init__(self, seed=1, relay=None, has_worker=False, readings_a_second=2000):
        self.relay, self.is_online = relay, True
        self.refusal = ""  # The relay refuses messages with this state, such as "limited".
        self.holds_receipts = False
        self.stored = {}
        self.embedded_with = None  # An embedded board has this fragment in its address.
        self.is_full = self.is_short = False
        self.keeps_storage, self.asks_to_keep = True, 0
        self.has_worker, self.worker_messages = has_worker, []
        self._readings, self._readings_a_second, self._waited = 0, readings_a_second, 0
        self.tabs = []
        self.time = 1_800_000_000_000 + seed  # This is the date, in milliseconds.
        self.dice = Dice(seed)

    @property
    def seconds(self):
        """Return the clock's time without moving it."""
        return self._readings / self._readings_a_second + self._waited

    def clock(self):
        seconds = self.seconds
        self._readings += 1
        return seconds

    def wait(self, seconds):
        self._waited += seconds

    def worker_tasks(self):
        """Return the task of each question in `worker_messages`, such as "survey"."""
        return [json.loads(one)["task"] for one in self.worker_messages if one.startswith("{")]


class FakeHost:
    """This is the `Host` of one page load. `session` is the tab's own storage."""

    saveKey = SAVE  # noqa: N815

    def __init__(self, device, session):
        self.device, self.session = device, session
        self.unsaved = []
        self.share_outcome, self.sent, self.file = "shared", [], ""
        self.missing = []  # The downloads of these names fail.
        self.held = []  # The downloads of these names wait. In both lists, "*" means all.
        self.holds_pauses = False  # While this is set, no `sleep` ends.
        self.holds_worker = False  # While this is set, the worker neither starts nor answers.
        self.worker_progress, self.reloads = -1, 0
        self.fetched, self.connection = [], None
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
        return Held(lambda: self.holds_pauses, lambda: None)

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
        self.worker = class_named(thinker)(self.device.clock) if self.device.has_worker else None
        return Held(lambda: self.holds_worker, lambda: bool(self.worker))

    def askWorker(self, message):
        answer = ""
        if self.worker:
            self.device.worker_messages.append(message)
            answer = self.worker.answer(message)
        return Held(lambda: self.holds_worker, lambda: answer)

    def hasRelays(self):
        return self.device.relay is not None

    async def fetchWire(self):
        problem = "" if self.connection else await self._download("wire", "The wire is missing.")
        if not problem:
            self.connection = self.connection or self.device.relay.connect(self.device)
        return problem

    def wire(self):
        return self.connection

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
        return FakeNewFile(self)

    def readChosenFile(self, limit):
        return Later(FakeJsonFile(self.file, limit))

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
    """A window is one tab, with its own event loop. `page` is the view model painted last."""

    def __init__(self, device, fragment=""):
        self.device, self.session, self.tasks, self.host = device, {}, [], None
        self.waiting = []  # These tasks wait for news from the relay.
        self.parked = []  # These tasks wait for something that is held.
        device.tabs.append(self)
        self.reload(fragment)

    def reload(self, fragment="", missing=(), held=()):
        """Load the page again, with the downloads that are `missing` or `held`.

        Downloads are held only once the page has begun, since it waits for its first ones.
        """
        self._drop_tasks()
        self.host = FakeHost(self.device, self.session)
        self.host.missing = list(missing)
        self.app = App(self.host, self._paint, self._start)
        beginning = self.app.begin(fragment, None)
        self.tasks.append(beginning)
        while beginning in self.tasks:
            self.step()
        self.host.held = list(held)
        return self.settle()

    def release_downloads(self):
        self.host.held = []
        return self._wake_parked_tasks()

    def release_worker(self):
        self.host.holds_worker = False
        return self._wake_parked_tasks()

    def _wake_parked_tasks(self):
        self.tasks, self.parked = self.tasks + self.parked, []
        return self.settle()

    def close(self):
        self._drop_tasks()
        self.device.tabs.remove(self)

    def do(self, intent, value=""):
        """Ask for an intent, and finish its work. Use `app.do` to leave the work unfinished."""
        self.app.do(intent, value)
        return self.settle()

    def settle(self, alone=False):
        """Finish this tab's work. Unless `alone`, the other tabs then follow its changes."""
        while self.tasks or (self.waiting and self.host.connection.is_due()):
            self.step()
        for tab in [] if alone else self.device.tabs:
            if tab is not self:
                tab.app.follow_other_tabs()
                tab.settle(alone=True)
        return self

    def step(self):
        """Run the next task up to its next `await`."""
        task = (self.tasks or self.waiting).pop(0)
        try:
            reason = task.send(None)
        except StopIteration:
            return
        {None: self.tasks, True: self.waiting, "held": self.parked}[reason].append(task)

    def _start(self, task):
        task.send(None)  # It only asks for a turn. A task that never starts cannot clean up.
        self.tasks.append(task)

    def _drop_tasks(self):
        while self.tasks or self.waiting or self.parked:
            (self.tasks or self.waiting or self.parked).pop().close()
        if self.host and self.host.connection:
            self.host.connection.close()

    def _paint(self, page):
        self.page = page
