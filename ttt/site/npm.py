"""Install the npm packages in package-lock.json, and run Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from ttt.site import SiteError
from ttt.site.checkout import read_text
from ttt.site.output import locked

# On Windows, plain `npm` may find a shell script that it cannot run.
NPM = "npm.cmd" if os.name == "nt" else "npm"


def install(root: Path, with_test_tools: bool = False) -> None:
    """Install the packages in package-lock.json unless they are there, or raise SiteError."""
    if is_installed(root, with_test_tools):
        return
    try:
        with locked(root):
            if not is_installed(root, with_test_tools):  # Another build may have been first.
                _install(root, with_test_tools)
    except OSError as error:
        raise SiteError(f"Cannot install into {root}: {error.strerror}.") from None


def locked_packages(root: Path, with_test_tools: bool = False) -> dict[str, Any]:
    """Return each package's entry in package-lock.json, keyed by its folder."""
    try:
        packages = json.loads(read_text(root, "package-lock.json"))["packages"]
    except (ValueError, KeyError):
        raise SiteError("package-lock.json is damaged. Restore it from git.") from None
    return {
        folder: entry
        for folder, entry in packages.items()
        if folder and (with_test_tools or not entry.get("dev"))
    }


def is_installed(root: Path, with_test_tools: bool) -> bool:
    wanted = locked_packages(root, with_test_tools)
    try:
        # npm writes this last, so an interrupted install does not count.
        present = json.loads((root / "node_modules/.package-lock.json").read_bytes())["packages"]
    except (OSError, ValueError):
        return False
    return all(
        (root / folder).is_dir() and present.get(folder, {}).get("version") == entry["version"]
        for folder, entry in wanted.items()
        if not entry.get("optional")
    )


def run(root: Path, program: str, *arguments: str, stdin: str = "") -> tuple[str, str]:
    """Run npm or Node, and return its output and a one-line error, which is empty on success."""
    path = shutil.which(program)
    if path is None:
        raise SiteError(f"{program} was not found. Install Node.js with npm, and try again.")
    try:
        done = subprocess.run(
            [path, *arguments],
            cwd=root,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise SiteError(
            f"{path} could not be started ({error.strerror}). Install Node.js again."
        ) from None
    complaint = next(iter(done.stderr.strip().splitlines()), f"exit status {done.returncode}")
    return done.stdout, complaint if done.returncode else ""


def _install(root: Path, with_test_tools: bool) -> None:
    print("Installing the browser runtimes with npm...", flush=True)
    tools = "--include=dev" if with_test_tools else "--omit=dev"
    _, complaint = run(root, NPM, "ci", tools, "--ignore-scripts", "--no-audit", "--no-fund")
    if complaint:
        raise SiteError(
            f"npm could not install the runtimes ({complaint}). Check your connection and try"
            " again, or run `npm ci` to see why."
        )
