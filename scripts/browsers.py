"""Finds the Chromium that tests and benchmarks drive."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium's own calls home are no part of any test.
CHROMIUM_FLAGS = ("--disable-quic", "--disable-background-networking", "--disable-sync")


def system_chromium() -> str | None:
    """$CHROMIUM, or one on the PATH. None leaves the choice to Playwright."""
    on_path = (shutil.which(name) for name in _NAMES)
    return os.environ.get("CHROMIUM") or next(filter(None, on_path), None)
