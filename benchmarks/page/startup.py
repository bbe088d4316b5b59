"""Time first and return visits beside other pages, and get Lighthouse's scores."""

import json
import os
import subprocess
from statistics import median

from benchmarks.page.lab import Lab
from benchmarks.page.sites import OTHER, OURS
from scripts.browsers import CHROMIUM_FLAGS

_LIGHTHOUSE = "lighthouse@12.8.2"
_ONE_BUTTON = ("plain/", "micropython/", "pyodide/")
# Russian has the largest catalogue.
_GAMES = (f"{OURS}/", f"{OURS}/?lang=ru")


def compare(lab: Lab) -> None:
    """Print the table of visits to our site, the one-button pages and any other commit's site."""
    print("| Profile | Page | Bytes | Visible | First visit | Return visit | Layout shift |")
    paths = [*_ONE_BUTTON, *_GAMES] + [f"{OTHER}/"] * bool(lab.commit)
    for path in paths:
        _visit_twice(lab, path, slow=False)  # This lets the server compress every file first.
    for slow in (True, False):
        medians = {}
        for path, runs in _visit_in_turn(lab, paths, slow).items():
            middle = medians[path] = {key: median(run[key] for run in runs) for key in runs[0]}
            times = " | ".join(
                f"{middle[key] / 1000:.2f} s" for key in ("visible", "ready", "again")
            )
            profile = "slow phone" if slow else "unthrottled"
            shift = max(run["shift"] for run in runs)
            print(
                f"| {profile} | {path} | {middle['bytes']:,.0f} | {times} | {shift:g} |", flush=True
            )
        if slow:
            _print_ratios(lab, medians)


def lighthouse(lab: Lab) -> None:
    """Print Lighthouse's mobile scores.

    npx fetches Lighthouse, since nothing else needs its hundred packages.
    """
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = " ".join(["--headless", *CHROMIUM_FLAGS, *(["--no-sandbox"] if as_root else [])])
    command = ["npx", "--yes", _LIGHTHOUSE, f"{lab.origin}/ours/", "--output=json", "--quiet"]
    command += ["--no-enable-error-reporting", f"--chrome-flags={flags}"]
    environment = {**os.environ, "CHROME_PATH": lab.executable}
    reports = [
        json.loads(subprocess.check_output(command, env=environment)) for _ in range(lab.runs)
    ]
    for name in reports[0]["categories"]:
        runs = [round(100 * report["categories"][name]["score"]) for report in reports]
        print(f"{name}: {median(runs):g} (runs: {runs})")
    for name, audit in reports[-1]["audits"].items():
        if audit["score"] is not None and audit["score"] < 1:
            print(f"  not full marks: {name} {audit.get('displayValue', '')}")


def _print_ratios(lab: Lab, medians: dict[str, dict[str, float]]) -> None:
    ours = medians[f"{OURS}/"]
    lead = medians["pyodide/"]["ready"] / ours["ready"]
    print(f"A first visit is {lead:.1f} times sooner than Pyodide's.")
    for path, name in (("micropython/", "MicroPython"), (f"{OTHER}/", lab.commit)):
        if path in medians:
            first, again = (ours[key] / medians[path][key] for key in ("ready", "again"))
            print(f"Of {name}'s time, a first visit takes {first:.2f} and a return {again:.2f}.")


def _visit_in_turn(lab: Lab, paths: list[str], slow: bool) -> dict[str, list[dict[str, float]]]:
    """Visit the pages in turns, so that a busy minute on the machine slows them all alike."""
    runs: dict[str, list[dict[str, float]]] = {path: [] for path in paths}
    for run in range(lab.runs):
        for path in paths:
            # Pyodide is visited once. It takes a minute, nearly all of it a steady download.
            if path != "pyodide/" or run == lab.runs // 2:
                runs[path].append(_visit_twice(lab, path, slow))
    return runs


def _visit_twice(lab: Lab, path: str, slow: bool) -> dict[str, float]:
    with lab.phone(slow) as page:
        first = lab.visit(page, path)
        if path not in _ONE_BUTTON:
            page.wait_for_selector("html[data-offline=ready]")
            page.click("#board button")  # A return visit has a save to open.
        return first | {"again": lab.visit(page, path)["ready"]}
