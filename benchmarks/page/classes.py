"""Measure the time and memory that the workshop needs to grade a class. This needs Linux."""

import os
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import FilePayload

from benchmarks.classes import class_zip, compare
from benchmarks.page.lab import Lab


def times(lab: Lab) -> None:
    compare(partial(_measure, lab))


def _measure(lab: Lab, assignment: str, students: int) -> float:
    """Print the time from choosing the zip, and the peak memory in each third of that time."""
    with lab.phone(slow=False) as page:
        page.goto(f"{lab.origin}/ours/workshop/#assignment={assignment}")
        page.press('[data-do="view class"]:visible', "Enter")
        data = class_zip(assignment, students)
        began, sizes = time.monotonic(), [_megabytes(lab)] * 3
        page.set_input_files("#class-picker", FilePayload(name="a.zip", mimeType="", buffer=data))
        page.wait_for_selector("#grades-rows tr")
        page.press('[data-do="grade"]', "Enter")
        while page.get_attribute("#output", "data-run") in (None, "running"):
            time.sleep(0.5)
            sizes.append(_megabytes(lab))
        seconds, third = time.monotonic() - began, len(sizes) // 3
        peaks = ", ".join(str(max(sizes[at * third :][:third])) for at in range(3))
        summary = page.locator("#summary p").first.inner_text()
        print(f"{students} of {assignment}: {seconds:.0f} s; {peaks} MB. {summary}", flush=True)
        return seconds


def _megabytes(lab: Lab) -> int:
    """Return the resident memory of the largest renderer process, which includes its workers."""
    tools = lab.browser.new_browser_cdp_session()
    processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
    tools.detach()
    files = [Path(f"/proc/{one['id']}/statm") for one in processes if one["type"] == "renderer"]
    pages = max(int(file.read_text().split()[1]) for file in files if file.exists())
    return pages * os.sysconf("SC_PAGE_SIZE") // 10**6
