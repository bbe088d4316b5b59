"""Groups of files that are named by their content, so that they can be cached for ever."""

import base64
import hashlib
from dataclasses import dataclass

# A site, or a part of one: the bytes of each file, by its path.
Files = dict[str, bytes]


def digest(files: Files) -> str:
    """A short hash of all names and contents."""
    total = hashlib.sha256()
    for path, content in sorted(files.items()):
        total.update(path.encode() + hashlib.sha256(content).digest())
    return total.hexdigest()[:12]


def integrity(content: bytes) -> str:
    """The hash of `content`, as `fetch` and a content security policy take it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


@dataclass(frozen=True)
class Asset:
    """One folder under assets/. The hash is in the folder's name, so that the files in it keep
    the names by which they find each other."""

    name: str
    files: Files

    @classmethod
    def of(cls, label: str, files: Files) -> "Asset":
        name = f"{label}-{digest(files)}"
        return cls(name, {f"assets/{name}/{path}": content for path, content in files.items()})

    def url(self, path: str) -> str:
        return f"assets/{self.name}/{path}"

    def listing(self, *suffixes: str) -> list[dict[str, str | int]]:
        """The files with those endings, as static/build/download.js wants them."""
        files = sorted(self.files.items(), key=lambda file: len(file[0]))  # The loader is first.
        return [{"url": url, "size": len(data)} for url, data in files if url.endswith(suffixes)]
