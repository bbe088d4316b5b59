"""Install the pinned tools, and then run the linters, mypy, and the unit and browser tests."""

import argparse
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The tests need Python 3.11 or later.")


def checks(python: Path, full: bool, pytest_arguments: list[str]) -> dict[str, list[str]]:
    """Return each check's command by name. The caller's arguments come last, so that they win."""
    module = [str(python), "-m"]
    biome = ["node", "node_modules/@biomejs/biome/bin/biome"]
    selection = [] if full else ["-m", "not slow"]
    return {
        "ruff check": [*module, "ruff", "check"],
        "ruff format": [*module, "ruff", "format", "--check"],
        "mypy": [*module, "mypy"],
        "biome": [*biome, "check", "--error-on-warnings"],
        "pytest": [*module, "pytest", "-n2", "--dist=worksteal", *selection, *pytest_arguments],
    }


def main() -> int:
    from scripts import install

    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Any other arguments go to pytest.", allow_abbrev=False
    )
    parser.add_argument("--full", action="store_true", help="add slow tests, Firefox and WebKit")
    options, pytest_arguments = parser.parse_known_args()
    try:
        install.node_packages()
        install.python_tools(options.full)
        install.chromium()
        if options.full:
            install.chinese_font()
            install.other_engines()
    except install.InstallError as error:
        print(error, file=sys.stderr)
        return 1
    commands = checks(install.PYTHON, options.full, pytest_arguments)
    failed = [name for name, command in commands.items() if not install.succeeds(*command)]
    print("Failed: " + ", ".join(failed) if failed else "All checks passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
