"""Assembles the whole static site in memory."""

import tomllib
from pathlib import Path
from typing import Any

from ttt.site import runtimes
from ttt.site.assets import Asset, Files, digest, integrity
from ttt.site.bundles import python_bundles
from ttt.site.errors import SiteError
from ttt.site.page import json_text, preload, render_page, with_paths
from ttt.site.sources import install_runtimes, project_root

_FIRST_SCRIPTS = ("launch.js", "download.js", "host.js")
# Stands for the release's id until every file that the id depends on is made.
_UNNAMED = "RELEASE-ID"


def build_site(python: str = "micropython") -> Files:
    """Every file of a site whose page starts on `python`. Raises SiteError.

    Pyodide is always there, for the worker. MicroPython is there only if the page starts on it.
    """
    root = project_root()
    install_runtimes(root)
    config = _read_config(root)
    bundles = python_bundles(config.pop("files", {}))
    pyscript = runtimes.pyscript(root)
    interpreters = {name: runtimes.interpreter(root, name) for name in sorted({python, "pyodide"})}
    scripts, icons = _static_folder(root, "js"), _static_folder(root, "icons")
    renamed = {
        f"static/{folder}/{Path(url).name}": url
        for folder, asset in (("js", scripts), ("icons", icons))
        for url in asset.files
    }

    early = [scripts.url(name) for name in _FIRST_SCRIPTS]
    early += [*pyscript.files, *interpreters[python].files, *bundles["start"].files]
    # The WebAssembly waits for launch.js. Until then the scripts fill a slow line anyway.
    early = [url for url in early if not url.endswith(".wasm")]
    head = [_site_index(pyscript, interpreters, bundles), *map(preload, early)]
    page = render_page(root, python, head, renamed)
    page = page.replace("</body>", _pyscript_configs(config, interpreters) + "</body>")
    manifest = (root / "static/manifest.webmanifest").read_text(encoding="utf-8")
    shell = {
        "index.html": page.encode(),
        "manifest.webmanifest": with_paths(manifest, renamed).encode(),
        "licences.txt": runtimes.licences(root),
    }
    for asset in (scripts, icons, *bundles.values()):
        shell |= asset.files
    worker = (root / "static/sw.js").read_text(encoding="utf-8")
    release = digest(shell | {"sw.js": worker.encode()})
    shell["index.html"] = page.replace(_UNNAMED, release).encode()

    groups = {"shell": Asset(f"shell-{release}", shell), "pyscript": pyscript, **interpreters}
    site = {path: content for asset in groups.values() for path, content in asset.files.items()}
    site["sw.js"] = _service_worker(worker, release, groups, ["shell", "pyscript", python])
    site |= {name: (root / "static" / name).read_bytes() for name in ("404.html", "_headers")}
    site[".nojekyll"] = b""
    return site


def _read_config(root: Path) -> dict[str, Any]:
    try:
        return tomllib.loads((root / "pyscript.toml").read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise SiteError(f"pyscript.toml is not valid TOML: {error}") from None


def _static_folder(root: Path, name: str) -> Asset:
    paths = sorted((root / "static" / name).glob("[!.]*"))
    return Asset.of(name, {path.name: path.read_bytes() for path in paths})


def _site_index(pyscript: Asset, interpreters: dict[str, Asset], bundles: dict[str, Asset]) -> str:
    """What static/js/launch.js reads to find every other file."""
    index = {
        "release": _UNNAMED,
        "pyscript": pyscript.listing(".js"),
        "bundles": {name: asset.listing(".json")[0] for name, asset in bundles.items()},
        "runtimes": {
            name: {
                "type": runtimes.SCRIPT_TYPES[name],
                "modules": asset.listing(".js"),
                "data": asset.listing(".wasm", ".zip", ".json"),
            }
            for name, asset in interpreters.items()
        },
    }
    return f'<script type="application/json" id="site">{json_text(index)}</script>'


def _pyscript_configs(config: dict[str, Any], interpreters: dict[str, Asset]) -> str:
    """A config for each type of script, used or not: PyScript loads all plugins for a type
    that has none."""
    tags = []
    for name, kind in runtimes.SCRIPT_TYPES.items():
        loader = next(iter(interpreters.get(name, interpreters["pyodide"]).files))
        text = json_text(config | {"interpreter": f"./{loader}"})
        tags.append(f'<{kind}-config type="json" hidden>{text}</{kind}-config>\n')
    return "".join(tags)


def _service_worker(
    source: str, release: str, groups: dict[str, Asset], precache: list[str]
) -> bytes:
    listed = {
        group: {
            "cache": asset.name,
            "files": {path: integrity(content) for path, content in asset.files.items()},
        }
        for group, asset in groups.items()
    }
    filled = json_text({"id": release, "groups": listed, "precache": precache})
    return source.replace("const RELEASE = {};", f"const RELEASE = {filled};").encode()
