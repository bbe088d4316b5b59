"""Time the page in Chromium. With no PART named, run every part.

python -m benchmarks.page [PART...] [--against COMMIT]
"""

import argparse

from playwright.sync_api import sync_playwright

from benchmarks.page import classes, library, live, response, startup, study, taps, workshop
from benchmarks.page.lab import Lab
from benchmarks.page.sites import served_sites
from scripts.browsers import CHROMIUM_FLAGS, system_chromium

PARTS = {
    "start": startup.compare,
    "taps": taps.compare,
    "tasks": response.long_tasks,
    "reply": response.first_reply,
    "links": response.long_links,
    "library": library.sizes,
    "growth": library.growth,
    "memory": response.many_games,
    "study": study.times,
    "live": live.moves,
    "school": live.school,
    "workshop": workshop.times,
    "classes": classes.times,
    "lighthouse": startup.lighthouse,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--runs", type=int, default=5, help="how many runs a median is taken from")
    parser.add_argument(
        "--against",
        default="",
        metavar="COMMIT",
        help="measure this commit too, in turns with the checkout (start, taps, reply and study)",
    )
    arguments = parser.parse_args()
    for unknown in set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown}")
    with served_sites(commit=arguments.against) as origin, sync_playwright() as playwright:
        executable = system_chromium() or playwright.chromium.executable_path
        browser = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        print(f"Chromium {browser.version}")
        for name in arguments.parts or PARTS:
            print(f"\n## {name}", flush=True)
            PARTS[name](Lab(browser, executable, origin, arguments.runs, arguments.against))


main()
