"""The first half of a build: the checkout, minified and bundled. Only this half needs Node.

A wheel carries its result, in PACKED. build.py is the second half.
"""

import json
import sys
from pathlib import Path, PurePosixPath
from typing import Any

from ttt.site import bundles, file_list, library, npm, runtimes
from ttt.site.assets import Files
from ttt.site.checkout import SCRIPT_TYPES, Page, read_config, read_text
from ttt.site.errors import SiteError
from ttt.site.modules import PAGE, Module, ModuleGraph

PACKED = "ttt/site/packed"
LAUNCHER = "static/build/launch.js"

_WORKER = "static/build/worker.js"
_SERVICE_WORKER = "static/build/sw.js"
_MICROPYTHON_SCRIPT = f"{runtimes.MICROPYTHON}/micropython.mjs"
_STAND_IN = "ttt/site/standins/pyscript.py"
_PROCESSED_FOLDERS = ("build", "checkout", "css", "icons", "js", "licences")
_TOP_FILES = ("404.html", "_headers")


def site_parts(root: Path) -> Files:
    """Files in folders by kind, such as `js/boot.js`, and a `plan.json`. Raises SiteError."""
    if (root / PACKED).is_dir():
        return _files_in(root / PACKED)
    npm.install(root)
    page, config = Page(read_text(root, PAGE)), read_config(root)
    python, plan = _python(root, page, config)
    own_modules = [path for path in config.get("js_modules", {}).get("main", {}) if _is_js(path)]
    minified = _minify(root, page, own_modules, cuts_pyscript=plan["stands_in"])
    scripts = {path: text.encode() for path, text in minified["files"].items()}
    service_worker, loader = scripts.pop(_SERVICE_WORKER), scripts.pop(_MICROPYTHON_SCRIPT)
    plan["config"] = {key: value for key, value in config.items() if key != "files"}
    plan["scripts"] = {path: PurePosixPath(path).name for path in scripts}
    folders = {
        "js": {plan["scripts"][path]: content for path, content in scripts.items()},
        "icons": _files_in(root / "static/icons"),
        "micropython": runtimes.micropython(root, loader),
        "pyodide": runtimes.pyodide(root),
        "pyscript": {"core.js": minified["pyscript"].encode()}
        if plan["stands_in"]
        else runtimes.whole_pyscript(root),
        "top": {name: read_text(root, f"static/{name}").encode() for name in _TOP_FILES},
        "static": _other_static_files(root),
        **python,
    }
    return {
        PAGE: page.html.encode(),
        "plan.json": json.dumps(plan).encode(),
        "style.css": minified["style"].strip().encode(),
        "sw.js": service_worker,
        "manifest.webmanifest": read_text(root, "manifest.webmanifest").encode(),
        "licences.txt": runtimes.licences(root),
    } | {f"{kind}/{name}": data for kind, files in folders.items() for name, data in files.items()}


def _python(
    root: Path, page: Page, config: dict[str, Any]
) -> tuple[dict[str, Files], dict[str, Any]]:
    """The bundles, by folder, and their part of the plan."""
    scripts = [tag for tag in page.scripts if tag.attributes.get("type") in SCRIPT_TYPES.values()]
    if scripts != [page.script("main")] or scripts[0].address:
        raise SiteError('The build takes one Python script: <script id="main">, with no src.')
    graph = ModuleGraph(root)
    if not file_list.is_current(graph):
        _note(file_list.ADVICE)
    listed = file_list.other_files(config)
    others = {path: read_text(root, source) for path, source in listed.items()}
    modules = graph.all_needed()
    modules += [Module(path, text) for path, text in others.items() if path.endswith(".py")]
    uses = library.beyond_stand_in(modules, config)
    if uses:
        _note(f"{uses[0]}, so the site carries all of PyScript, and starts more slowly.")
    else:
        others["pyscript.py"] = read_text(root, _STAND_IN)
    late, features = bundles.late_bundles(graph)
    plan = {
        "stands_in": not uses,
        "allows_eval": bool(uses) and library.starts_workers(modules),
        # The real library is not there to import until the page's script runs.
        "imports": [] if uses else ["asyncio", *graph.import_order(PAGE)[:-1]],
        "features": features,
    }
    return {"start": {"start.json": bundles.start_bundle(graph, others)}, "late": late}, plan


def _minify(root: Path, page: Page, own_modules: list[str], cuts_pyscript: bool) -> Any:
    replaced = (page.script("launcher"), page.script("pyscript"))
    tags = [tag for tag in page.scripts if _is_js(tag.address) and tag not in replaced]
    modules = [tag.address for tag in tags if tag.attributes.get("type") == "module"]
    classic = [tag.address for tag in tags if tag.address not in modules]
    job = {
        "modules": [LAUNCHER, _WORKER, *modules, *own_modules],
        "scripts": [_SERVICE_WORKER, _MICROPYTHON_SCRIPT, *classic],
        "stylesheets": [tag.address for tag in page.stylesheets],
        "cutsPyScript": cuts_pyscript,
    }
    output, complaint = npm.run(root, "node", "ttt/site/minify.mjs", typed=json.dumps(job))
    if complaint:
        raise SiteError(f"The scripts and styles could not be minified. {complaint}")
    return json.loads(output)


def _is_js(address: str) -> bool:
    """Whether `address` is that of a script in the checkout."""
    return address.endswith((".js", ".mjs")) and "//" not in address


def _other_static_files(root: Path) -> Files:
    """Whatever else has been put in static/. It keeps its path."""
    files = _files_in(root / "static").items()
    known = _PROCESSED_FOLDERS + _TOP_FILES
    return {path: content for path, content in files if path.split("/")[0] not in known}


def _files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _note(text: str) -> None:
    print(f"ttt: {text}", file=sys.stderr)
