"""Play a live game, and print everything that the pages and the relay say.

The game has a take-back, a move by link, a resignation, a rematch and a move to another device.
"""

from devices import ADDRESS, FakeDevice, Window
from relay import FakeRelay

relay = FakeRelay()
ann, bo = Window(FakeDevice(1, relay), "#opponent=live&rules=gomoku"), Window(FakeDevice(2, relay))


def step(window, intent, value=""):
    window.do(intent, value)
    for each in (ann, bo, ann, bo):
        each.settle()
    for page in (ann.page, bo.page):
        print(intent, page.status.standing, page.card.text, page.live.delivery, page.notice.text)


step(bo, "names", "Zoë 😀")
step(ann, "go_live")
step(bo, "link", ann.page.link[len(ADDRESS) :])
step(bo, "go_live")
step(ann, "play", "a1")
step(ann, "undo")
step(bo, "answer", "yes take-back")
ann.device.is_online = False
step(ann, "play", "a10")
step(ann, "send", ann.app.scene.tab.record.id + " share")
step(bo, "link", ann.page.link[len(ADDRESS) :])
step(bo, "accept", "yes")
ann.device.is_online = True
step(bo, "resign")
step(ann, "new_game")
step(bo, "call_off")
step(ann, "new_game")
step(bo, "new_game")
bo = Window(FakeDevice(3, relay), bo.page.live.address)
step(bo, "continue_here")
step(ann, "answer", "yes seat")
step(bo, "play", "h8")
print(bo.page.score.first.name, bo.page.score.second.points, bo.page.live.friend)
print("\n".join(sorted([text for _, _, text, _ in relay.log])))
