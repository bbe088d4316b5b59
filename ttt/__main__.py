"""`python3 -m ttt`."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"ttt needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

from ttt.cli import main

sys.exit(main())
