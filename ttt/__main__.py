"""Run the `ttt` command as `python3 -m ttt`."""

import sys

from ttt.cli import main

sys.exit(main())
