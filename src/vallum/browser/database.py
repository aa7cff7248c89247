"""The store in a browser. SQLite in memory answers every query, and IndexedDB has the lasting copy."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from vallum.browser.items import Items, files_in, put_files, put_items, take_changes, track_changes
from vallum.i18n.catalogue import Catalogue
from vallum.service.storage.database import Database
from vallum.service.storage.loading import as_damage
from vallum.service.storage.store import Store
from vallum.tables.errors import StorageError

T = TypeVar("T")
WORDS = Catalogue("vallum.browser")


class ItemStore(Protocol):
    """`web/src/worker/itemStore.ts`. Items pass as JSON."""

    async def changes(self) -> str:
        """The items that this tab has not yet seen. There are none if the browser refuses to read."""

    async def save(self, items: str) -> str:
        """Write all or none. The answer is `saved`, `behind` if there are unseen changes, or why it was refused."""


class _BehindError(Exception):
    """Another tab has written since this one last read."""


class BrowserDatabase(Database):
    """SQLite commits a change only once IndexedDB has, and nothing reads in between."""

    def __init__(self, folder: Path, items: ItemStore) -> None:
        self.folder, self._items = folder, items
        self._store, self._turn = Store(folder, in_memory=True), asyncio.Lock()
        track_changes(self._store)

    def close(self) -> None:
        self._store.close()

    async def _take_in_changes(self) -> None:
        put_items(self._store, json.loads(await self._items.changes()))

    async def catch_up(self) -> None:
        """With what other tabs have written."""

        async def in_turn() -> None:
            async with self._turn:
                await self._take_in_changes()

        await asyncio.shield(in_turn())

    async def read(self, query: Callable[[Store], T]) -> T:
        async with self._turn:
            return query(self._store)

    async def edition(self, table_id: str) -> int | None:
        with as_damage("details"):
            return await self.read(lambda store: store.edition(table_id))

    async def _save(self, items: Items) -> None:
        outcome = await self._items.save(json.dumps(items)) if items else "saved"
        if outcome == "behind":
            raise _BehindError
        if outcome != "saved":
            raise StorageError(WORDS.message("unstored.because", cause=WORDS.message(f"unstored.{outcome}")))

    async def _write(self, work: Callable[[Store], T]) -> T:
        async with self._turn:
            while True:
                files = files_in(self.folder)
                try:
                    with self._store.transaction():
                        result = work(self._store)
                        written = {key: text for key, text in files_in(self.folder).items() if text != files.get(key)}
                        await self._save({**take_changes(self._store), **written})
                        return result
                except Exception as problem:
                    put_files(self.folder, {**dict.fromkeys(files_in(self.folder)), **files})
                    if not isinstance(problem, _BehindError):
                        raise
                await self._take_in_changes()

    async def write(self, work: Callable[[Store], T]) -> T:
        """It is finished even if its request is given up, or the two copies could differ."""
        return await asyncio.shield(self._write(work))

    async def write_files(self, work: Callable[[Path], T]) -> T:
        return await self.write(lambda store: work(store.folder))
