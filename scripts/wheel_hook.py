"""Packs the page and the browser runtimes into the wheel, so that its user needs no Node."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackSite(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from ttt.site import sources

        root = Path(self.root)
        sources.install_runtimes(root)
        for path in sources.ingredients(root):
            target = f"{sources.PACKED}/{path.relative_to(root).as_posix()}"
            build_data["force_include"][str(path)] = target
