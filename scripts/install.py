"""Installs what the tests need. Each step does nothing when its work is already done."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts import browsers
from ttt.site.sources import installed_version

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_OTHER_ENGINES = {
    "firefox-esr": browsers.firefox,
    "webkit2gtk-driver": browsers.webkit_driver,
    "xvfb": browsers.virtual_screen,
}


class InstallError(Exception):
    """Something is missing. The message says what to do."""


def python_tools() -> None:
    requirements = ROOT / "requirements-dev.txt"
    installed = VENV / "installed-requirements.txt"
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        installed.unlink(missing_ok=True)
        advice = "On Debian and Ubuntu, install python3-venv."
        _require(f"Could not make .venv. {advice}", sys.executable, "-m", "venv", VENV)
    if not installed.exists() or installed.read_bytes() != requirements.read_bytes():
        pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        _require("pip could not install requirements-dev.txt.", *pip, "-r", requirements)
        shutil.copyfile(requirements, installed)


def node_packages() -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise InstallError("npm was not found. Install Node.js, which includes it, and try again.")
    if not matches_lock(ROOT):
        command = (npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        _require("npm could not install package-lock.json.", *command)


def matches_lock(root: Path) -> bool:
    """Whether node_modules holds every locked package, less those for other platforms."""
    try:
        locked = json.loads((root / "package-lock.json").read_bytes())["packages"]
        return all(
            installed_version(root / folder) == entry["version"]
            for folder, entry in locked.items()
            if folder and not entry.get("optional")
        )
    except (OSError, ValueError, KeyError):
        return False


def chromium() -> None:
    if browsers.system_chromium() or (_apt_install(["chromium"]) and browsers.system_chromium()):
        return
    problem = "Playwright could not download Chromium. Install it, or set CHROMIUM to its path."
    _require(problem, PYTHON, "-m", "playwright", "install", "chromium")


def other_engines() -> None:
    """Firefox and WebKitGTK, with their drivers."""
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
    """Only as root, as in a container: a test command should not ask for a password."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    succeeds(*apt, "update")  # One unreachable source need not stop the install.
    return succeeds(*apt, "install", "--no-install-recommends", *packages)
