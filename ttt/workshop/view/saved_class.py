"""Save the class in the browser after each change, and follow the changes of other tabs."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

from ttt.classroom.roster import Roster
from ttt.workshop.class_store import ClassStore
from ttt.workshop.view.exchange import tell

_UNSAVED = (
    "This browser is not saving the class: its storage is full or off."
    " Download the grades before you close this page."
)


class SavedClass:
    def __init__(self, roster: Roster, on_restore: Callable[[], None]) -> None:
        """Keep `roster` saved. `on_restore` is called whenever it has been updated from storage."""
        self._roster, self._store, self._on_restore = roster, ClassStore(roster), on_restore
        self._storage: Any = None
        self._has_failed = False
        self._writes: set[asyncio.Task[None]] = set()

    @property
    def is_saved(self) -> bool:
        return not (self._writes or (self._has_failed and self._roster.rows))

    async def load(self) -> None:
        try:
            self._storage = await host.openClassStorage(create_proxy(self._apply))
            stored = await self._storage.read()
        except Exception:
            stored = "{}"
        self._apply(stored)

    def save(self, is_cleared: bool = False) -> None:
        if is_cleared:
            self._store.discard_unreadable()
        if changes := self._store.take_changes():
            task = asyncio.create_task(self._write(changes))
            self._writes.add(task)
            task.add_done_callback(self._writes.discard)

    def _apply(self, changes: str) -> None:
        self._store.apply(json.loads(changes))
        self._report()
        self._on_restore()

    async def _write(self, changes: dict[str, str]) -> None:
        try:
            await self._storage.write(json.dumps(changes))
            self._has_failed = False
        except Exception:
            self._store.note_failure(changes)
            self._has_failed = True
        self._report()

    def _report(self) -> None:
        count = self._store.unreadable_count
        unreadable = f"Saved records that are damaged, or need a newer version: {count}."
        is_at_risk = self._has_failed and bool(self._roster.rows)
        problem = _UNSAVED if is_at_risk else unreadable
        tell("saving-news", problem if is_at_risk or count else "", is_problem=True)
