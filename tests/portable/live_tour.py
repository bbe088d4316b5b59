"""A live game with a take-back, a link, a resignation and a rematch. Prints all that is said."""

from devices import ADDRESS, Device, Window
from relay import Relay

relay = Relay()
ann, bo = Window(Device(1, relay), "#opponent=live&rules=gomoku"), Window(Device(2, relay))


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
step(bo, "answer", "yes")
ann.device.is_online = False
step(ann, "play", "a10")
step(ann, "share")
step(bo, "link", ann.page.link[len(ADDRESS) :])
ann.device.is_online = True
step(bo, "resign")
step(ann, "new_game")
step(bo, "new_game")
print("\n".join(sorted([text for _, _, text in relay.log])))
