"""Pack the page and the browser runtimes into the wheel, so that its user needs no Node."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackSite(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from ttt.site.parts import PACKED, site_parts

        self._folder = TemporaryDirectory()  # It is removed with the hook, after the build.
        for name, content in site_parts(Path(self.root)).items():
            path = Path(self._folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            build_data["force_include"][str(path)] = f"{PACKED}/{name}"
