"""This package builds and serves the static site. It knows nothing of the games' rules.

A build has three steps: parts.py minifies and bundles the checkout, build.py joins the parts into a
site, and output.py writes the site to a folder.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"ttt needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


class SiteError(Exception):
    """This error's message is one line that says what went wrong and what to do."""
