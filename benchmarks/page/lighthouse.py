"""Lighthouse's mobile scores. npx fetches it, since nothing else needs its hundred packages."""

import json
import os
import subprocess
from statistics import median

from benchmarks.page.lab import Lab
from scripts.browsers import CHROMIUM_FLAGS

_LIGHTHOUSE = "lighthouse@12.8.2"


def scores(lab: Lab) -> None:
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
