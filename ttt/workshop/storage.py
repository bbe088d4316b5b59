"""Keep the workshop's texts in the browser's storage. docs/reference/formats.md has the keys."""

import json

from ttt.match.library import Device

_MOST_BYTES = 10_000_000  # This is more than a browser stores, so what was typed always comes back.


class TextStorage:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.prefix = device.saveKey.removesuffix("save") + "workshop:"

    @property
    def is_saved(self) -> bool:
        """Say whether everything is stored, which fails if storage is full or denied."""
        return self._device.isAllStored()

    def names(self, kind: str) -> list[str]:
        """Return each NAME for which there is a key `kind:NAME`, such as "file:winner"."""
        return sorted(self._device.listStored(f"{self.prefix}{kind}:", "{}"))

    def read(self, key: str, otherwise: str = "") -> str:
        try:
            value = json.loads(self._device.readStored(self.prefix + key, _MOST_BYTES))
        except ValueError:
            return otherwise
        return value if isinstance(value, str) else otherwise

    def write(self, key: str, text: str) -> None:
        self._device.writeStored(self.prefix + key, json.dumps(text))

    def remove(self, key: str) -> None:
        self._device.writeStored(self.prefix + key, "")
