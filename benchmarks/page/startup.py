"""First and return visits, beside the one-button pages."""

from statistics import median

from benchmarks.page.lab import Lab

_PAGES = {
    "plain": "plain/",
    "micropython": "micropython/",
    "pyodide": "pyodide/",
    "ours": "ours/",
    "ours in Russian": "ours/?lang=ru",  # The largest catalogue.
}


def compare(lab: Lab) -> None:
    print("| Profile | Page | Bytes | Visible | First visit | Return visit | Layout shift |")
    for name in _PAGES:
        _visit_twice(lab, name, slow=False)  # Lets the server compress everything beforehand.
    for slow in (True, False):
        first = {}
        for name, runs in _visit_in_turn(lab, slow).items():
            middle = {key: median(run[key] for run in runs) for key in runs[0]}
            times = " | ".join(
                f"{middle[key] / 1000:.2f} s" for key in ("visible", "ready", "again")
            )
            profile = "slow phone" if slow else "unthrottled"
            shift = max(run["shift"] for run in runs)
            print(
                f"| {profile} | {name} | {middle['bytes']:,.0f} | {times} | {shift:g} |", flush=True
            )
            first[name] = middle["ready"]
        if slow:
            print(
                f"Ours takes {first['ours'] / first['micropython']:.2f} of MicroPython's time,"
                f" and is {first['pyodide'] / first['ours']:.1f} times sooner than Pyodide."
            )


def _visit_in_turn(lab: Lab, slow: bool) -> dict[str, list[dict[str, float]]]:
    """The pages take turns, so that a busy minute on the machine costs them all alike."""
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in _PAGES}
    for run in range(lab.runs):
        for name in _PAGES:
            # Pyodide takes a minute a run, nearly all of it the steady download.
            if name != "pyodide" or run == lab.runs // 2:
                runs[name].append(_visit_twice(lab, name, slow))
    return runs


def _visit_twice(lab: Lab, name: str, slow: bool) -> dict[str, float]:
    with lab.phone(slow) as page:
        first = lab.visit(page, _PAGES[name])
        if name.startswith("ours"):
            page.wait_for_selector("html[data-offline=ready]")
            page.click("#board button")  # A return visit has a save to open.
        return first | {"again": lab.visit(page, _PAGES[name])["ready"]}
