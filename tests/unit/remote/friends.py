"""Connect visitors through a relay in memory."""

from tests.portable.devices import ADDRESS, FakeDevice
from tests.portable.relay import FakeRelay
from tests.unit.page.visitor import Visitor

LIVE = "#opponent=live"


class World:
    """A world has one relay, and the devices that share it."""

    def __init__(self):
        self.relay, self.devices = FakeRelay(), []

    def visitor(self, fragment="", name=""):
        self.devices.append(FakeDevice(len(self.devices) + 1, self.relay))
        self.devices[-1].time += 600_000 * len(self.devices)
        visitor = Visitor(device=self.devices[-1])
        if name:
            visitor.name(name)
        return visitor.open(fragment) if fragment else visitor

    def pair(self, setup=""):
        """Start a live game, and return Ann, who has invited, and Bo, who has joined."""
        ann = self.visitor(LIVE + setup, "Ann")
        bo = self.visitor(invite(ann), "Bo").press("Join")
        self.settle()
        return ann, bo

    def settle(self):
        """Let every tab work until no more messages are sent."""
        for _ in range(20):
            count = len(self.relay.log)
            for device in self.devices:
                for tab in device.tabs:
                    tab.settle()
            if count == len(self.relay.log):
                return
        raise AssertionError("The messages never stop.")

    def play(self, mover, waiter, squares):
        for square in squares.split():
            assert not mover.play(square).notice
            self.settle()
            mover, waiter = waiter, mover

    def press(self, visitor, *labels):
        visitor.press(*labels)
        self.settle()
        return visitor

    def moved_by_private_link(self, visitor):
        """Move the visitor's seat to a new device, and return the visitor there."""
        visitor.do("live_options").press("Move to another device")
        link = visitor.page.sheet.link.removeprefix(ADDRESS)
        visitor.do("close")
        return self.press(self.visitor(link), "Continue here")

    def last_from(self, visitor):
        """Return the room, the author and the text of the visitor's latest message."""
        room = visitor.host.connection.rooms[record_of(visitor).id]
        return room["address"], room["own"], room["text"]


def invite(visitor):
    return visitor.press("Invite").page.link.removeprefix(ADDRESS)


def record_of(visitor):
    return visitor.app.scene.tab.match.record


def deliver(visitor, *messages):
    """Give the visitor messages. Each is a room, an author, a text and perhaps a date."""
    visitor.host.connection.inbox += [(*one, visitor.device.relay.time)[:4] for one in messages]
    return visitor.settle()
