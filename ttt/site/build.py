"""The second half of a build: names the parts by their content, and ties them into a site."""

import json
from pathlib import Path
from typing import Any

from ttt.site.assets import Asset, Files, digest, integrity
from ttt.site.checkout import ROOT, SCRIPT_TYPES, Page
from ttt.site.page import json_text, preload, render_page, with_paths
from ttt.site.parts import MANIFEST, site_parts
from ttt.site.preview import PICTURE, preview_tags

# Stands for the release's id until every file that the id depends on is made.
_UNNAMED = "RELEASE-ID"
_IN_SHELL = ("js", "icons", "start", "late")
# A host may rewrite any other kind of file, as some do to pictures.
_CHECKED = (".js", ".json", ".wasm", ".zip")


def build_site(python: str = "micropython", root: Path = ROOT, url: str = "") -> Files:
    """Every file of a site whose page starts on `python`. Raises SiteError.

    Pyodide is always there, for the worker. MicroPython is there only if the page starts on it.
    With the site's `url`, from `preview.site_url`, links to it get a picture.
    """
    parts = site_parts(root)
    plan = json.loads(parts["plan.json"])
    kinds = dict.fromkeys([*_IN_SHELL, "pyscript", python, "pyodide"])
    assets = {kind: Asset.of(kind, _folder(parts, kind)) for kind in kinds}
    renamed = {f"static/js/{name}": assets["js"].url(name) for name in ("boot.js", "host.js")}
    renamed |= {
        f"static/icons/{name}": assets["icons"].url(name) for name in _folder(parts, "icons")
    }

    page = _page(parts, plan, assets, renamed, python)
    preview = Asset.of("preview", {PICTURE: parts[PICTURE]})
    if url:
        page = page.replace("</head>", preview_tags(url, preview.url(PICTURE)) + "</head>", 1)
    shell = {
        "index.html": page.encode(),
        MANIFEST: with_paths(parts[MANIFEST].decode(), renamed).encode(),
        "licences.txt": parts["licences.txt"],
    }
    shell |= _folder(parts, "copied")
    for kind in _IN_SHELL:
        shell |= assets.pop(kind).files
    release = digest(shell | {"sw.js": parts["sw.js"]})
    shell["index.html"] = page.replace(_UNNAMED, release).encode()

    groups = {"shell": Asset(f"shell-{release}", shell), **assets}
    site = {path: content for asset in groups.values() for path, content in asset.files.items()}
    site["sw.js"] = _release_for_service_worker(release, groups, python) + parts["sw.js"]
    site["release.json"] = json_text({"release": release}).encode()
    site |= preview.files if url else {}  # Only other sites show it, so it is not kept offline.
    return site | _folder(parts, "top") | {".nojekyll": b""}


def _folder(parts: Files, kind: str) -> Files:
    inside = sorted(path for path in parts if path.startswith(f"{kind}/"))
    return {path.removeprefix(f"{kind}/"): parts[path] for path in inside}


def _page(
    parts: Files,
    plan: dict[str, Any],
    assets: dict[str, Asset],
    renamed: dict[str, str],
    python: str,
) -> str:
    page = Page(parts["index.html"].decode())
    config = dict(plan["config"])
    main_modules = config.get("js_modules", {}).get("main", {})
    modules = {renamed.get(path, path): name for path, name in main_modules.items()}
    config["js_modules"] = config.get("js_modules", {}) | {"main": modules}
    index = _site_index(plan, assets)
    # The WebAssembly waits for launch.js. Until then the scripts fill a slow line anyway.
    early = [index["host"], *index["pyscript"], *index["runtimes"][python]["modules"]]
    head = [preload(file["url"]) for file in [*early, index["start"]]]
    body = [f'<script type="application/json" id="site">{json_text(index)}</script>']
    # A config for each type of script, used or not: PyScript loads all plugins for one without.
    for name, kind in SCRIPT_TYPES.items():
        loader = assets.get(name, assets["pyodide"]).listing(".js")[0]["url"]
        text = json_text(config | {"interpreter": f"./{loader}"})
        body.append(f'<{kind}-config type="json" hidden>{text}</{kind}-config>')
    html = render_page(page, python, parts["style.css"].decode(), head, body, plan["allows_eval"])
    launcher = {page.script("launcher").address: assets["js"].url("launch.js")}
    return with_paths(html, renamed | launcher | {"LICENSE": "licences.txt"})


def _site_index(plan: dict[str, Any], assets: dict[str, Asset]) -> Any:
    """What static/build/launch.js reads to find every other file."""
    pyscript = assets["pyscript"].listing(".js")
    return {
        "release": _UNNAMED,
        "allowsEval": plan["allows_eval"],
        "pyscript": [file for file in pyscript if "/core" in str(file["url"])],
        "host": {"url": assets["js"].url("host.js")},
        "worker": {"url": assets["js"].url("worker.js")},
        "start": assets["start"].listing(".json")[0],
        "imports": plan["imports"],
        "late": {Path(str(file["url"])).name: file for file in assets["late"].listing(".json")},
        "features": plan["features"],
        "runtimes": {
            name: {
                "type": kind,
                "modules": assets[name].listing(".js"),
                "data": assets[name].listing(".wasm", ".zip", ".json"),
            }
            for name, kind in SCRIPT_TYPES.items()
            if name in assets
        },
    }


def _release_for_service_worker(release: str, groups: dict[str, Asset], python: str) -> bytes:
    listed = {
        group: {
            "cache": asset.name,
            "files": {
                path: integrity(content) if path.endswith(_CHECKED) else ""
                for path, content in asset.files.items()
            },
        }
        for group, asset in groups.items()
    }
    facts = {"id": release, "groups": listed, "precache": ["shell", "pyscript", python]}
    return f"self.RELEASE={json_text(facts)};\n".encode()
