"""Name the parts from parts.py by their content, and join them into a site.

This second half of a build needs no Node.
"""

import json
import re
from itertools import chain
from pathlib import Path
from typing import Any

from ttt.site.assets import Asset, Files, digest, integrity
from ttt.site.checkout import ROOT, SCRIPT_TYPES, WORKSHOP, HtmlPage
from ttt.site.languages import LANGUAGE, with_languages
from ttt.site.page import (
    SITE_TAG,
    WORKSHOP_POLICY,
    game_policy,
    json_text,
    preload,
    render_page,
    with_bundle,
    with_paths,
)
from ttt.site.parts import LIVE, MANIFEST, OPENINGS, site_parts
from ttt.site.preview import PICTURE, preview_tags
from ttt.site.relays import relays_of, with_relays

# This placeholder stands for the release's id until every file that the id depends on is made.
_UNNAMED = "RELEASE-ID"
# The shell is the page and these kinds of asset. The service worker caches them as one group.
_IN_SHELL = ("js", "icons", "late")
# Only these files get an integrity hash, because some hosts rewrite others, such as pictures.
_CHECKED = (".js", ".json", ".wasm", ".zip")


def build_site(
    python: str = "micropython", root: Path = ROOT, url: str = "", relays: list[str] | None = None
) -> Files:
    """Return every file of a site whose page starts on `python`, or raise SiteError.

    Pyodide is always included, for the workers. MicroPython is included only if the page starts on
    it. If `url` is given, as `preview.site_url` returns it, links to the site get a preview
    picture. `relays` replace the relays in index.html, and an empty list leaves live play out.
    """
    parts = site_parts(root)
    plan = json.loads(parts["plan.json"])
    html, css = with_relays(parts["index.html"].decode(), relays), parts["style.css"].decode()
    relays = relays_of(html)
    kinds = [
        *_IN_SHELL,
        "pyscript",
        python,
        "pyodide",
        WORKSHOP,
        OPENINGS,
        *([LIVE] if relays else []),
    ]
    spoken = {code: f"{LANGUAGE}-{code}" for code in plan["languages"]}
    assets = {kind: Asset.of(kind, _folder(parts, kind)) for kind in [*kinds, *spoken.values()]}
    html = with_languages(html, [assets[kind].url(f"{code}.js") for code, kind in spoken.items()])
    renamed = {f"static/js/{name}": assets["js"].url(name) for name in ("boot.js", "host.js")}
    renamed |= {
        f"static/icons/{name}": assets["icons"].url(name) for name in _folder(parts, "icons")
    }

    index, policy = _site_index(plan, assets), game_policy(plan["allows_eval"], relays)
    if relays:  # Live play is a group of its own, which is cached only once it has been used.
        index["wire"] = assets[LIVE].listing(".js")[0]
    page = _page(HtmlPage(html), css, plan["config"], index, assets, renamed, python, policy)
    workshop = _workshop_page(parts, plan[WORKSHOP], assets, renamed)
    preview = Asset.of("preview", {PICTURE: parts[PICTURE]})
    if url:
        page = page.replace("</head>", preview_tags(url, preview.url(PICTURE)) + "</head>", 1)
    page = with_bundle(page, parts["start.json"])
    shell = {
        "index.html": page.encode(),
        MANIFEST: with_paths(parts[MANIFEST].decode(), renamed).encode(),
        "licences.txt": parts["licences.txt"],
    }
    shell |= _folder(parts, "copied")
    for kind in _IN_SHELL:
        shell |= assets.pop(kind).files
    release = digest(shell | {"sw.js": parts["sw.js"], WORKSHOP: workshop.encode()})
    shell["index.html"] = page.replace(_UNNAMED, release).encode()
    workshop_page = {f"{WORKSHOP}/index.html": workshop.replace(_UNNAMED, release).encode()}

    groups = {"shell": Asset(f"shell-{release}", shell), **assets}
    groups[WORKSHOP] = Asset(f"{WORKSHOP}-{release}", assets[WORKSHOP].files | workshop_page)
    site = {path: content for asset in groups.values() for path, content in asset.files.items()}
    site["sw.js"] = _release_for_service_worker(release, groups, python) + parts["sw.js"]
    site["release.json"] = json_text({"release": release}).encode()
    site |= preview.files if url else {}  # Only other sites show it, so it is not kept offline.
    return site | _folder(parts, "top") | {".nojekyll": b""}


def _folder(parts: Files, kind: str) -> Files:
    inside = sorted(path for path in parts if path.startswith(f"{kind}/"))
    return {path.removeprefix(f"{kind}/"): parts[path] for path in inside}


def _workshop_page(
    parts: Files, plan: dict[str, Any], assets: dict[str, Asset], renamed: dict[str, str]
) -> str:
    """Build the workshop's page as if it were at the top, then put ../ before its asset paths."""
    own = assets[WORKSHOP]
    index = _site_index(plan, assets) | {"group": WORKSHOP, "host": {"url": own.url("host.js")}}
    index["late"] = {name: index["late"][name] for name in chain(*plan["features"].values())}
    index["runtimes"] = {"pyodide": index["runtimes"]["pyodide"]}
    page = HtmlPage(parts["workshop.html"].decode().replace('"../static/', '"static/'))
    renamed = renamed | {"./host.js": own.url("host.js")}
    css = parts["workshop.css"].decode()
    html = _page(page, css, plan["config"], index, assets, renamed, "pyodide", WORKSHOP_POLICY)
    return with_bundle(re.sub(r'"(\./)?assets/', '"../assets/', html), parts["workshop.json"])


def _page(
    page: HtmlPage,
    css: str,
    config: dict[str, Any],
    index: Any,
    assets: dict[str, Asset],
    renamed: dict[str, str],
    python: str,
    policy: str,
) -> str:
    """Return the HTML of a built page, still without its bundle of Python."""
    config = dict(config)
    main_modules = config.get("js_modules", {}).get("main", {})
    modules = {renamed.get(path, path): name for path, name in main_modules.items()}
    config["js_modules"] = config.get("js_modules", {}) | {"main": modules}
    scripts = [index["host"], *index["pyscript"], *index["runtimes"][python]["modules"]]
    head = [preload(str(file["url"])) for file in [*scripts, *assets[python].listing(".wasm")]]
    body = [f"{SITE_TAG}{json_text(index)}</script>"]
    # Even an unused type of script gets a config, or PyScript would load all its plugins.
    for name, kind in SCRIPT_TYPES.items():
        loader = assets.get(name, assets["pyodide"]).listing(".js")[0]["url"]
        text = json_text(config | {"interpreter": f"./{loader}"})
        body.append(f'<{kind}-config type="json" hidden>{text}</{kind}-config>')
    html = render_page(page, python, css, head, body, policy)
    launcher = {page.script("launcher").address: assets["js"].url("launch.js")}
    return with_paths(html, renamed | launcher | {"LICENSE": "licences.txt"})


def _site_index(plan: dict[str, Any], assets: dict[str, Asset]) -> Any:
    """Return the index that static/build/launch.js reads to find every other file."""
    pyscript = assets["pyscript"].listing(".js")
    late = assets["late"].listing(".json", ".css") + assets[OPENINGS].listing(".json")
    return {
        "release": _UNNAMED,
        "allowsEval": plan["allows_eval"],
        "pyscript": [file for file in pyscript if "/core" in str(file["url"])],
        "host": {"url": assets["js"].url("host.js")},
        "worker": {"url": assets["js"].url("worker.js")},
        "late": {Path(str(file["url"])).name: file for file in late},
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
    """Return the first line of sw.js, which lists the release's files by group."""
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
