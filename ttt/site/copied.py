"""Files that the build does not take in. They keep their paths, so they work as in the checkout."""

from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from ttt.site.assets import Files

_FOR_THE_BUILD = ("static/build/", "static/checkout/", "static/licences/", "static/live/")


def copied_files(root: Path, addresses: list[str], taken_in: set[str]) -> Files:
    """All in static/ and all at `addresses`, less what is hidden or `taken_in`."""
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
