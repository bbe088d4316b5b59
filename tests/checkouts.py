"""Make copies of the project that a test may edit."""

import shutil

from tests.interpreters import ROOT

_NOT_SOURCE = (".*", "__pycache__", "dist", "node_modules", "saved-games", "test-results")


def fresh_clone(folder):
    """Copy the project as a newcomer gets it, with nothing installed."""
    return shutil.copytree(ROOT, folder / "clone", ignore=shutil.ignore_patterns(*_NOT_SOURCE))


def installed_clone(folder):
    clone = fresh_clone(folder)
    (clone / "node_modules").symlink_to(ROOT / "node_modules")
    return clone


def edit(path, old, new):
    """Replace the first `old`, and return the number of its line."""
    text = path.read_text("utf-8")
    line = text[: text.index(old)].count("\n") + 1
    path.write_text(text.replace(old, new, 1), "utf-8")
    return line


def run_first(checkout, code):
    """Make the page run `code`, as a new module, just before it is ready."""
    (checkout / "ttt/web/trial.py").write_text(code, "utf-8")
    ready = "    host.ready()"
    edit(checkout / "ttt/web/main.py", ready, f"    from ttt.web import trial\n{ready}")
