"""Find the browsers that tests and benchmarks drive."""

import os
import shutil
from pathlib import Path

GECKO_PREFIX = Path(__file__).resolve().parent.parent / ".venv" / "geckodriver"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Neither Chromium's own calls home nor a public relay is any part of a test.
CHROMIUM_FLAGS = (
    "--disable-quic",
    "--disable-background-networking",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
)


def system_chromium() -> str | None:
    """Return $CHROMIUM, or a Chromium on the PATH. None leaves the choice to Playwright."""
    on_path = (shutil.which(name) for name in _NAMES)
    return os.environ.get("CHROMIUM") or next(filter(None, on_path), None)


def firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def geckodriver() -> str | None:
    """Return Firefox's driver from the PATH, or the one that the test command installed."""
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKO_PREFIX / "bin")


def webkit_driver() -> str | None:
    return shutil.which("WebKitWebDriver")


def virtual_screen() -> str | None:
    """Return the path of Xvfb, which WebKitGTK needs because it has no headless mode."""
    return shutil.which("Xvfb")
