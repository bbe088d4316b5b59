"""First and return visits, beside the one-button pages."""

from statistics import median

from benchmarks.page.lab import Lab

_PAGES = ("plain", "micropython", "pyodide", "ours")


def compare(lab: Lab) -> None:
    print("| Profile | Page | Bytes | Visible | First visit | Return visit | Layout shift |")
    for name in _PAGES:
        _visit_twice(lab, name, slow=False)  # Lets the server compress everything beforehand.
    for slow in (True, False):
        for name in _PAGES:
            # Pyodide takes a minute a run, nearly all of it the steady download.
            runs = [
                _visit_twice(lab, name, slow) for _ in range(1 if name == "pyodide" else lab.runs)
            ]
            middle = {key: median(run[key] for run in runs) for key in runs[0]}
            times = " | ".join(
                f"{middle[key] / 1000:.2f} s" for key in ("visible", "ready", "again")
            )
            profile = "slow phone" if slow else "unthrottled"
            shift = max(run["shift"] for run in runs)
            print(
                f"| {profile} | {name} | {middle['bytes']:,.0f} | {times} | {shift:g} |", flush=True
            )


def _visit_twice(lab: Lab, name: str, slow: bool) -> dict[str, float]:
    with lab.phone(slow) as page:
        first = lab.visit(page, f"{name}/")
        if name == "ours":
            page.wait_for_selector("html[data-offline=ready]")
            page.click("#board button")  # A return visit has a save to open.
        return first | {"again": lab.visit(page, f"{name}/")["ready"]}
