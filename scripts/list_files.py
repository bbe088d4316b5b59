"""Rewrite the list of modules in each pyscript.toml from the imports."""

import sys
from pathlib import Path


def main(root: Path) -> None:
    from ttt.site import SiteError
    from ttt.site.file_list import updated_config
    from ttt.site.modules import ModuleGraph

    apps = [root / "workshop/pyscript.toml", *root.glob("examples/*/pyscript.toml")]
    for config in [root / "pyscript.toml", *apps]:
        try:
            text = updated_config(ModuleGraph(root, config.parent))
        except SiteError as error:
            sys.exit(f"{config.parent}: {error}")
        config.write_text(text, encoding="utf-8", newline="\n")
        print(f"{config.relative_to(root)} lists every module that its page needs.")


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    main(Path(sys.path[0]))
