"""The student's own files, in the browser's storage. docs/formats.md has the keys."""

import json

from ttt.classroom.files import StudentFile
from ttt.classroom.text import unused_name
from ttt.match.library import Device
from ttt.workshop.lessons import Lesson

_MOST_BYTES = 10_000_000  # More than a browser stores: what was typed always comes back.


class FileStore:
    """A lesson is a file that is always there, and holds its starter until that is edited."""

    def __init__(self, device: Device, lessons: dict[str, Lesson]) -> None:
        self.lessons = lessons
        self._device = device
        self._prefix = device.saveKey.removesuffix("save") + "workshop:"

    @property
    def is_saved(self) -> bool:
        """False while something is only in memory, since storage is full or denied."""
        return self._device.isAllStored()

    def own_names(self) -> list[str]:
        stored = sorted(self._device.listStored(self.key_of(""), "{}"))
        return [name for name in stored if name not in self.lessons]

    def names(self) -> list[str]:
        return [*self.lessons, *self.own_names()]

    def key_of(self, name: str) -> str:
        return f"{self._prefix}file:{name}"

    def text(self, name: str) -> str:
        starter = self.lessons[name].starter if name in self.lessons else ""
        return self._read(self.key_of(name), starter)

    def save(self, name: str, text: str) -> None:
        self._device.writeStored(self.key_of(name), json.dumps(text))

    def add(self, file: StudentFile) -> str:
        """The name that it gets. Nothing is overwritten, and the same file is not added twice."""
        taken: list[str] = []
        names = self.names()
        while (name := unused_name(file.name, taken)) in names and self.text(name) != file.text:
            taken.append(name)
        self.save(name, file.text)
        return name

    def remove(self, name: str) -> None:
        self._device.writeStored(self.key_of(name), "")

    def setting(self, name: str) -> str:
        return self._read(self._prefix + name, "")

    def remember(self, name: str, value: str) -> None:
        self._device.writeStored(self._prefix + name, json.dumps(value))

    def _read(self, key: str, otherwise: str) -> str:
        try:
            value = json.loads(self._device.readStored(key, _MOST_BYTES))
        except ValueError:
            return otherwise
        return value if isinstance(value, str) else otherwise
