"""Imitate a relay and static/live/wire.js in memory. Nothing is encrypted."""

import hashlib
import json


def public_key(signer):
    return hashlib.sha256(signer.encode()).digest().hex()


class Waiting:
    """Awaiting this makes the tab leave the task alone until its `FakeWire` has news."""

    def __await__(self):
        yield True

    __iter__ = __await__


class FakeRelay:
    """A relay keeps each author's latest event in each room. `log` has every event ever sent.

    An event is a room, an author, a text and a date. While `forwards` is false, the relay stores
    events but delivers none.
    """

    def __init__(self):
        self.rooms, self.log, self.connections = {}, [], []
        self.forwards = True
        self.time = 1_800_000_000

    def connect(self, device):
        self.connections.append(FakeWire(self, device))
        return self.connections[-1]

    def publish(self, address, author, text):
        self.time += 1
        self.rooms.setdefault(address, {})[author] = text, self.time
        self.log.append((address, author, text, self.time))


def without_presence(text):
    return text.split("&seen=")[0]


class FakeWire:
    """This is one page's connection to the relay, and has the methods of the `Wire` protocol.

    It sends a receipt at once, unless the device `holds_receipts`. A test can put events into
    `inbox` to deliver them in any order.
    """

    def __init__(self, relay, device):
        self.relay, self.device = relay, device
        self.rooms, self.inbox = {}, []
        self.is_shown, self.wake_at = True, 0

    def now(self):
        return str(self.relay.time)

    def newKey(self):
        return "".join(["0123456789abcdef"[self.device.dice.below(16)] for _ in range(64)])

    def publicKey(self, signer):
        return public_key(signer)

    def qrCode(self, text):
        return f"<svg>{text}</svg>"

    def formatTime(self, seconds):
        return f"at {seconds}"

    def describeRelays(self, room_id):
        return json.dumps([["wss://relay.example.org", self._state(self.rooms[room_id]), ""]])

    def follow(self, wish):
        wish = json.loads(wish)
        wish["address"], wish["own"] = (wish["secret"], wish["game"]), public_key(wish["signer"])
        if self.rooms.get(wish["id"], {}).get("own") != wish["own"]:
            fresh = {"told": None, "heard": {}, "text": "", "seen": 0, "here": False}
            self.rooms[wish["id"]] = dict(fresh, is_due=True, has_changed=False)
        room = self.rooms[wish["id"]]
        if wish["text"] != room["text"] and (wish["isUrgent"] or not self.device.holds_receipts):
            room["is_due"] = True
        room.update(wish)
        self._note_presence(room)
        return True

    def unfollow(self, room_id):
        self.rooms.pop(room_id, None)

    def show(self, is_shown):
        self.is_shown = is_shown
        for room in self.rooms.values():
            self._note_presence(room)

    def close(self):
        self.show(False)
        self._publish()
        self.relay.connections.remove(self)

    def is_due(self):
        """Say whether the page has news, or its wait is over.

        Like the real wire, this one publishes only once the page has read all its news.
        """
        if not self._news(False):
            self._publish()
        return bool(self._news(False)) or 0 < self.wake_at <= self.relay.time

    async def nextNews(self, seconds):
        self.wake_at = seconds and self.relay.time + seconds
        await Waiting()
        return json.dumps(self._news(True))

    def _note_presence(self, room):
        is_here = self.is_shown and room["presence"] == "here"
        if is_here != room["here"]:
            room.update(here=is_here, seen=self.relay.time)
            if room["presence"] != "moved on":
                room.update(is_due=True, has_changed=True)

    def _publish(self):
        can_send = self.device.is_online and not self.device.refusal
        for _, room in sorted(self.rooms.items()):  # MicroPython's dicts have no order.
            held = self._held(room)
            if can_send and room["text"] and (room["is_due"] or not held):
                room["seen"] = self.relay.time if room["here"] else room["seen"]
                presence = f"&seen={room['seen']}" + "&here=1" * room["here"]
                if held != room["text"] or room["has_changed"]:
                    text = room["text"] + (presence if room["seen"] else "")
                    self.relay.publish(room["address"], room["own"], text)
                room.update(is_due=False, has_changed=False)

    def _stored(self, room):
        return self.relay.rooms.get(room["address"], {}) if self.device.is_online else {}

    def _authors(self, room, anybody):
        return (room["own"], room["friend"] or anybody)

    def _held(self, room):
        return without_presence(self._stored(room).get(room["own"], [""])[0])

    def _state(self, room):
        if not self.device.is_online:
            return "silent"
        is_owed = room["text"] and (room["is_due"] or not self._held(room))
        return self.device.refusal if is_owed and self.device.refusal else "online"

    def _news(self, takes):
        news = []
        for room_id, room in self.rooms.items():
            stored = self._stored(room) if self.relay.forwards else {}
            heard = [
                (key,) + stored[key] for key in stored if room["heard"].get(key) != stored[key]
            ]
            heard = [one for one in heard if one[0] in self._authors(room, one[0])]
            heard += [one[1:] for one in self.inbox if one[0] == room["address"]]
            told = self._state(room), self._held(room), room["friend"]
            if heard or room["told"] != told:
                item = {"id": room_id, "state": told[0], "held": [told[1]], "heard": heard}
                news.append(dict(item, isRead=self.device.is_online))
            if takes:
                # A new friend means a new subscription, which brings what is stored again.
                is_same = not room["told"] or room["told"][2] in ("", told[2])
                room["told"] = told
                room["heard"] = dict(room["heard"], **stored) if is_same else {}
        self.inbox = [] if takes else self.inbox
        return news
