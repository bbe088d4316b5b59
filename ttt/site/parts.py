"""Minify and bundle the checkout into the parts that build.py joins into a site.

Only this first half of a build needs Node. A wheel carries the finished parts in the folder PACKED.
"""

import json
import posixpath
import sys
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from ttt.site import SiteError, bundles, file_list, languages, library, npm, runtimes
from ttt.site.assets import Files
from ttt.site.checkout import SCRIPT_TYPES, WORKSHOP, HtmlPage, read_config, read_text
from ttt.site.modules import PAGE, LeanGraph, Module, ModuleGraph
from ttt.site.page import without_checkout_tags
from ttt.site.preview import PICTURE

PACKED = "ttt/site/packed"
MANIFEST = "manifest.webmanifest"

_MODULES = ("static/js/host.js", "static/build/launch.js", "static/build/worker.js")
_WORKSHOP_HOST = f"{WORKSHOP}/host.js"
LIVE = "live"
OPENINGS = "openings"  # This bundle is kept for offline play only once it has been used.
_WIRE = "static/live/wire.js"
_SCRIPTS = ("static/js/boot.js", "static/js/language.js", "static/build/sw.js")
_STAND_IN = "ttt/site/standins/pyscript.py"
_PREVIEW = f"static/{PICTURE}"
_TOP_FILES = ("static/404.html", "static/_headers")
_FOR_THE_BUILD = ("static/build/", "static/checkout/", "static/licences/", "static/live/")


class PackedPython(NamedTuple):
    """This holds the game's Python in bundles, and what the rest of the build must know of it."""

    start_bundle: bytes
    late_bundles: Files
    plan: dict[str, Any]  # These entries go into plan.json.
    late_texts: set[str]  # These strings occur only in features.


def site_parts(root: Path) -> Files:
    """Return the parts of a site, or raise SiteError.

    Most parts are in folders by kind, such as `js/boot.js`. `plan.json` holds the other facts that
    build.py needs.
    """
    if (root / PACKED).is_dir():
        paths = (path for path in (root / PACKED).rglob("*") if path.is_file())
        return {path.relative_to(root / PACKED).as_posix(): path.read_bytes() for path in paths}
    npm.install(root)
    page, config = HtmlPage(read_text(root, PAGE)), read_config(root)
    _check_scripts(page)
    manifest = read_text(root, MANIFEST)
    python = _pack_python(root, config, page.html)
    late, plan = dict(python.late_bundles), dict(python.plan)
    plan["config"] = _without_files(config)
    workshop_page = HtmlPage(read_text(root, f"{WORKSHOP}/{PAGE}"))
    workshop_bundle, plan[WORKSHOP] = _pack_workshop(root, plan["stands_in"])
    late_styles = _late_styles(root, page, late)
    minified = _minify(
        root, {"": page, WORKSHOP: workshop_page}, late_styles, cuts_pyscript=plan["stands_in"]
    )
    for path, css in zip(late_styles, minified["styles"][2:]):
        late[Path(path).name] = css.strip().encode()
    workshop_host = minified["files"].pop(_WORKSHOP_HOST).encode()
    live = {"wire.js": minified["files"].pop(_WIRE).encode()}
    scripts = {Path(path).name: text.encode() for path, text in minified["files"].items()}
    service_worker = scripts.pop("sw.js")
    # These are joined, since a seventh request would wait for one of the browser's six connections.
    scripts["boot.js"] = scripts.pop("language.js") + scripts["boot.js"]
    start_text = page.html + b"".join(scripts.values()).decode()
    plan["languages"] = list(minified["catalogues"])
    icons = {f"static/icons/{path.name}" for path in (root / "static/icons").glob("*")}
    icons = {path for path in icons if f'"{path}"' in page.html + manifest}
    taken_in = {*minified["inputs"], *icons, *_TOP_FILES, MANIFEST, "LICENSE", _PREVIEW}
    taken_in |= {page.script("launcher").address, page.script("pyscript").address}
    addresses = [*page.addresses, *minified["addresses"]]
    addresses += [path for paths in config.get("js_modules", {}).values() for path in paths]
    folders = {
        "js": scripts,
        "icons": {Path(path).name: (root / path).read_bytes() for path in icons},
        "micropython": runtimes.micropython(root, minified["micropython"].encode()),
        "pyodide": runtimes.pyodide(root),
        "pyscript": {"core.js": minified["pyscript"].encode()}
        if plan["stands_in"]
        else runtimes.whole_pyscript(root),
        "top": {Path(path).name: read_text(root, path).encode() for path in _TOP_FILES},
        "copied": _copied_files(root, addresses, taken_in),
        WORKSHOP: {"host.js": workshop_host},
        LIVE: live,
        OPENINGS: {f"{OPENINGS}.json": late.pop(f"{OPENINGS}.json")},
        "late": late,
        **languages.language_folders(minified["catalogues"], python.late_texts, start_text),
    }
    language_tag = page.script("language").opening + "</script>"
    return {
        PAGE: without_checkout_tags(page.html).replace(language_tag, "").encode(),
        MANIFEST: manifest.encode(),
        PICTURE: (root / _PREVIEW).read_bytes(),
        "plan.json": json.dumps(plan).encode(),
        "style.css": minified["styles"][0].strip().encode(),
        "workshop.html": without_checkout_tags(workshop_page.html).encode(),
        "workshop.css": minified["styles"][1].strip().encode(),
        "start.json": python.start_bundle,
        "workshop.json": workshop_bundle,
        "sw.js": service_worker,
        "licences.txt": runtimes.licences(root),
    } | {f"{kind}/{name}": data for kind, files in folders.items() for name, data in files.items()}


def _check_scripts(page: HtmlPage) -> None:
    main = page.script("main")
    python = [tag for tag in page.scripts if tag.attributes.get("type") in SCRIPT_TYPES.values()]
    if python != [main] or main.address:
        raise SiteError('The build takes one Python script: <script id="main">, with no src.')
    if any(tag.content and tag.attributes.get("type") in (None, "module") for tag in page.scripts):
        _note("index.html has inline JavaScript, which a built site will not run. Use a file.")


def _pack_python(root: Path, config: dict[str, Any], html: str) -> PackedPython:
    """Bundle the game's Python, with the stand-in for PyScript's library if that is enough."""
    if not file_list.is_current(ModuleGraph(root)):
        _note(file_list.ADVICE)
    listed = file_list.other_files(config)
    others = {path: read_text(root, source) for path, source in listed.items()}
    other_modules = [Module(path, text) for path, text in others.items() if path.endswith(".py")]
    graph = LeanGraph(root, other_modules)
    modules = graph.all_needed() + other_modules
    uses = library.unsupported_uses(modules, config, html)
    if uses:
        _note(f"{uses[0]}, so the site carries all of PyScript, and starts more slowly.")
    else:
        others["pyscript.py"] = read_text(root, _STAND_IN)
    late, features = bundles.late_bundles(graph)
    plan = {
        "stands_in": not uses,
        "allows_eval": bool(uses) and library.starts_workers(modules),
        "features": features,
    }
    # The real library is missing until the page's script runs, so it rules out importing ahead.
    start = bundles.start_bundle(graph, others, imports_ahead=not uses)
    return PackedPython(start, late, plan, bundles.late_texts(graph))


def _pack_workshop(root: Path, stands_in: bool) -> tuple[bytes, dict[str, Any]]:
    """Return the workshop's start bundle and plan. Its features come from the game's bundles."""
    graph, config = ModuleGraph(root, root / WORKSHOP), read_config(root / WORKSHOP)
    listed = file_list.other_files(config)
    others = {path: read_text(root / WORKSHOP, source) for path, source in listed.items()}
    if stands_in:
        others["pyscript.py"] = read_text(root, _STAND_IN)
    _, features = bundles.late_bundles(graph)
    plan = {"allows_eval": False, "features": features, "config": _without_files(config)}
    return bundles.start_bundle(graph, others, imports_ahead=False), plan


def _without_files(config: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in config.items() if key != "files"}


def _late_styles(root: Path, page: HtmlPage, late: Files) -> list[str]:
    """List the stylesheets that are named after a late bundle, and not linked by the page."""
    paths = [f"static/css/{Path(name).stem}.css" for name in sorted(late)]
    return [path for path in paths if (root / path).is_file() and path not in page.html]


def _minify(
    root: Path, pages: dict[str, HtmlPage], late_styles: list[str], cuts_pyscript: bool
) -> Any:
    """Run minify.mjs, and return its result. `pages` maps each page's folder to the page."""
    linked = [
        [posixpath.normpath(posixpath.join(folder, tag.address)) for tag in page.stylesheets]
        for folder, page in pages.items()
    ]
    job = {
        "modules": [*_MODULES, _WORKSHOP_HOST, _WIRE],
        "scripts": _SCRIPTS,
        "pages": linked + [[path] for path in late_styles],
        "translations": languages.catalogue_paths(root),
        "cutsPyScript": cuts_pyscript,
    }
    output, complaint = npm.run(root, "node", "ttt/site/minify.mjs", stdin=json.dumps(job))
    if complaint:
        raise SiteError(f"The scripts, styles and translations could not be packed. {complaint}")
    return json.loads(output)


def _copied_files(root: Path, addresses: list[str], taken_in: set[str]) -> Files:
    """Return the files that are copied unchanged, at the same paths as in the checkout.

    These are the files in static/ and at `addresses`. Hidden files are left out, and so are the
    build's own sources, such as those in `taken_in`.
    """
    static = {path.relative_to(root).as_posix() for path in (root / "static").rglob("*")}
    paths = {path for path in static - taken_in if not path.startswith(_FOR_THE_BUILD)}
    for address in set(addresses) - taken_in:
        url = urlsplit(address)
        if not url.scheme and not url.netloc and not url.path.startswith("/"):
            paths.add(PurePosixPath(unquote(url.path)).as_posix())
    if any(path.endswith((".js", ".mjs")) for path in paths):
        # An added script may import the game's own.
        paths |= {path for path in static if path.startswith("static/js/")}
    visible = sorted(path for path in paths - {"index.html"} if "/." not in f"/{path}")
    return {path: (root / path).read_bytes() for path in visible if (root / path).is_file()}


def _note(text: str) -> None:
    print(f"ttt: {text}", file=sys.stderr)
