"""Builds and serves the static site. It packs files, and knows no rules."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"ttt needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
