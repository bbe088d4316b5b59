"""Name groups of files by their content, so that browsers can cache them for ever."""

import base64
import hashlib
from dataclasses import dataclass

# This maps each path in a site, or in a part of a site, to the file's bytes.
Files = dict[str, bytes]


def digest(files: Files) -> str:
    """Return a short hash of all the names and contents in `files`."""
    total = hashlib.sha256()
    for path, content in sorted(files.items()):
        total.update(path.encode() + hashlib.sha256(content).digest())
    return total.hexdigest()[:12]


def integrity(content: bytes) -> str:
    """Return the hash of `content` in the form that `fetch` and a security policy accept."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


@dataclass(frozen=True)
class Asset:
    """An asset is one folder under assets/, with a hash of its files in its name.

    The files themselves keep their names, because they refer to each other by name.
    """

    name: str
    files: Files

    @classmethod
    def of(cls, label: str, files: Files) -> "Asset":
        """Return the asset that holds `files` in the folder assets/LABEL-HASH/."""
        name = f"{label}-{digest(files)}"
        return cls(name, {f"assets/{name}/{path}": content for path, content in files.items()})

    def url(self, path: str) -> str:
        return f"assets/{self.name}/{path}"

    def listing(self, *suffixes: str) -> list[dict[str, str | int]]:
        """List the URL and size of each file with one of `suffixes`, for download.js."""
        # An interpreter's loader script has the shortest name, and must come first.
        files = sorted(self.files.items(), key=lambda file: len(file[0]))
        return [{"url": url, "size": len(data)} for url, data in files if url.endswith(suffixes)]
