"""A relay in memory, and what static/live/wire.js would make of it. Nothing is encrypted."""

import hashlib
import json


def public_key(signer):
    return hashlib.sha256(signer.encode()).digest().hex()


class Waiting:
    """Tells the tab's loop to leave this task until its line is due."""

    def __await__(self):
        yield True

    __iter__ = __await__


class Relay:
    """It keeps each author's latest text in each room. `log` has all that it was ever sent."""

    def __init__(self):
        self.rooms, self.log, self.lines = {}, [], []
        self.forwards = True

    def connect(self, device):
        self.lines.append(Line(self, device))
        return self.lines[-1]

    def publish(self, address, author, text):
        self.rooms.setdefault(address, {})[author] = text
        self.log.append((address, author, text))


class Line:
    def __init__(self, relay, device):
        self.relay, self.device = relay, device
        self.rooms, self.inbox = {}, []

    def now(self):
        return str(self.device.time // 1000)

    def newKey(self):
        return "".join(["0123456789abcdef"[self.device.dice.below(16)] for _ in range(64)])

    def publicKey(self, signer):
        return public_key(signer)

    def qrCode(self, text):
        return f"<svg>{text}</svg>"

    def follow(self, room):
        room = json.loads(room)
        room["address"], room["own"] = (room["secret"], room["game"]), public_key(room["signer"])
        self.rooms.setdefault(room["id"], {"told": None, "seen": {}}).update(room)
        return True

    def unfollow(self, game_id):
        del self.rooms[game_id]

    def close(self):
        self.relay.lines.remove(self)

    def is_due(self):
        """As the real one, it publishes only once all that there is to read has been read."""
        if not self._news(False) and self.device.is_online:
            for room in self.rooms.values():
                if self._stored(room).get(room["own"]) != room["text"]:
                    self.relay.publish(room["address"], room["own"], room["text"])
        return bool(self._news(False))

    async def nextNews(self):
        await Waiting()
        return json.dumps(self._news(True))

    def _stored(self, room):
        return self.relay.rooms.get(room["address"], {}) if self.device.is_online else {}

    def _news(self, takes):
        news = []
        for game_id, room in self.rooms.items():
            stored = self._stored(room)
            heard = [pair for pair in stored.items() if room["seen"].get(pair[0]) != pair[1]]
            heard = heard if self.relay.forwards else []
            heard += [one[1:] for one in self.inbox if one[0] == room["address"]]
            held = stored.get(room["own"], "")
            state = ("online" if held else "connecting") if self.device.is_online else "silent"
            if heard or room["told"] != (state, held):
                news.append({"id": game_id, "state": state, "held": [held], "heard": heard})
            if takes:
                room["told"] = state, held
                room["seen"].update(heard)
        self.inbox = [] if takes else self.inbox
        return news
