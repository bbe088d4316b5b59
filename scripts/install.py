"""Install what the tests need. Each step does nothing when its work is already done."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts import browsers
from ttt.site import SiteError, npm

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_OTHER_ENGINES = {
    "firefox-esr": browsers.firefox,
    "webkit2gtk-driver": browsers.webkit_driver,
    "xvfb": browsers.virtual_screen,
}


class InstallError(Exception):
    """This error means that a tool is missing. Its message says what to do."""


def python_tools(full: bool) -> None:
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        advice = "On Debian and Ubuntu, install python3-venv."
        _require(f"Could not make .venv. {advice}", sys.executable, "-m", "venv", "--clear", VENV)
    for purpose in ("dev", "relay", "full") if full else ("dev", "relay"):
        name = f"requirements/{purpose}.txt"
        wanted, installed = ROOT / name, VENV / f"installed-{purpose}.txt"
        if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
            pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
            _require(f"pip could not install {name}.", *pip, "-r", wanted)
            shutil.copyfile(wanted, installed)


def node_packages() -> None:
    try:
        npm.install(ROOT, with_test_tools=True)
    except SiteError as error:
        raise InstallError(str(error)) from None


def chromium() -> None:
    if browsers.system_chromium() or (_apt_install(["chromium"]) and browsers.system_chromium()):
        return
    problem = "Playwright could not download Chromium. Install it, or set CHROMIUM to its path."
    _require(problem, PYTHON, "-m", "playwright", "install", "chromium")


def chinese_font() -> None:
    """Install a Chinese font if there is none, or the tests would measure empty boxes."""
    is_missing = shutil.which("fc-list") and not subprocess.check_output(["fc-list", ":lang=zh-cn"])
    if is_missing and not _apt_install(["fonts-wqy-microhei"]):
        raise InstallError("--full needs a Chinese font, such as Debian's fonts-wqy-microhei.")


def other_engines() -> None:
    """Install Firefox and WebKitGTK, with their drivers."""
    missing = [package for package, find in _OTHER_ENGINES.items() if not find()]
    if missing and not _apt_install(missing):
        raise InstallError(
            "--full needs Firefox, WebKitGTK's driver and Xvfb. On Debian, run"
            f" `sudo apt-get install {' '.join(missing)}` and try again."
        )
    if not browsers.geckodriver():
        problem = "--full needs geckodriver. Put it on the PATH, or micromamba, which can fetch it."
        create = ("micromamba", "create", "--yes", "--quiet", "--prefix", browsers.GECKO_PREFIX)
        _require(problem, *create, "--channel", "conda-forge", "geckodriver=0.37.1")


def succeeds(*command: str | Path) -> bool:
    """Show `command`, and run it in the checkout."""
    print("$", *[str(word).removeprefix(f"{ROOT}{os.sep}") for word in command], flush=True)
    try:
        return subprocess.run(command, cwd=ROOT).returncode == 0
    except OSError as error:
        print(error, file=sys.stderr)
        return False


def _require(problem: str, *command: str | Path) -> None:
    if not succeeds(*command):
        raise InstallError(problem)


def _apt_install(packages: list[str]) -> bool:
    """Install Debian packages, but only as root: a test should not ask for a password."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    succeeds(*apt, "update")  # One unreachable source need not stop the install.
    return succeeds(*apt, "install", "--no-install-recommends", *packages)
