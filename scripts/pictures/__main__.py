"""Draw the pictures in docs/pictures/, and static/preview.png, from the pages as they are.

Run `.venv/bin/python -m scripts.pictures` for all of them, or add the names of some.
"""

import argparse

from scripts.pictures import game, workshop
from scripts.pictures.camera import open_camera
from ttt.site.checkout import ROOT
from ttt.site.preview import PICTURE

_DRAWERS = {
    "screenshot": game.draw_screenshot,
    "games": game.draw_games,
    "invite": game.draw_invite,
    "review": game.draw_review,
    "study": game.draw_study,
    "preview": game.draw_preview,
    "workshop": workshop.draw_workshop,
    "class": workshop.draw_class,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.pictures", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(_DRAWERS))
    names = parser.parse_args().names or list(_DRAWERS)
    for name in names:
        if name not in _DRAWERS:
            parser.error(f"no picture is called {name!r}; choose from {', '.join(_DRAWERS)}")
    with open_camera() as camera:
        for name in names:
            path = f"static/{PICTURE}" if name == "preview" else f"docs/pictures/{name}.png"
            size = (ROOT / path).write_bytes(_DRAWERS[name](camera))
            camera.close_pages()
            print(f"{path}: {size // 1000} kB")


if __name__ == "__main__":
    main()
