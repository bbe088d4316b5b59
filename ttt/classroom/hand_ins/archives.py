"""Read a zip in memory, within limits. Nothing is written to the paths that it names."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial

from ttt.classroom import limits

_ENTRY_MARK = b"PK\x01\x02"  # This starts each entry in a zip's list of files.
_ENCRYPTED = 0x1
_NAME_NOT_UTF8 = "A name in the zip is not UTF-8. Unpack the zip, and add its folder."
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError, OverflowError)


class ArchiveError(Exception):
    """This error means that the zip, or a file in it, cannot be read."""


class Allowance:
    """An allowance counts the files and bytes that a zip and the zips inside it may still hold."""

    def __init__(self) -> None:
        self._files, self._bytes = limits.ZIP_FILES, limits.UNPACKED_MEGABYTES * 10**6

    def take(self, files: int, size: int) -> None:
        """Use up part of the allowance. Raise ArchiveError, and use none, if too little is left."""
        if files > self._files:
            raise ArchiveError(f"The zip holds more than {limits.ZIP_FILES:,} files.")
        if size > self._bytes:
            raise ArchiveError(f"The zip unpacks to more than {limits.UNPACKED_MEGABYTES} MB.")
        self._files, self._bytes = self._files - files, self._bytes - size


def members(data: bytes, allowance: Allowance) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """Yield each file's path and size, and a function that reads it.

    Both listing and reading may raise ArchiveError.
    """
    # Listing a million files would take many seconds, so they are counted first.
    Allowance().take(data.count(_ENTRY_MARK), 0)
    try:
        # Canvas and macOS write names in UTF-8 without setting the flag that says so.
        archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        raise ArchiveError(_NAME_NOT_UTF8) from None
    except _DAMAGE:
        raise ArchiveError("The zip is damaged, or was not downloaded to its end.") from None
    with archive:
        entries = archive.infolist()
        allowance.take(len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            yield entry.filename.replace("\\", "/"), entry.file_size, partial(_read, archive, entry)


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise ArchiveError("The zip is locked with a password.")
    # With any other method, `zipfile` unpacks more than the size that the entry states.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ArchiveError("The zip uses an unusual compression. Unpack it, and add its folder.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise ArchiveError("The file is damaged in its zip.") from None
