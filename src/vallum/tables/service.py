"""All the tables of one server or browser: a change is stored first, and only then kept and announced."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from vallum.tables.errors import DamagedError, NoSuchTableError, RefusedError, StaleError
from vallum.tables.ports import TableStore
from vallum.tables.table import WORDS, Table
from vallum.tables.types.online import ChatLine

_TABLES_IN_MEMORY = 1024


def require_revision(table: Table, revision: int | None) -> Table:
    if revision not in (None, table.stored.revision):
        raise StaleError(WORDS.say("table.stale"))
    return table


class Tables:
    """For use on one event loop. Each table's changes are made one at a time, and no table waits for another."""

    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._live: LRUCache[str, Table] = LRUCache(_TABLES_IN_MEMORY)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._while_storing: dict[str, Table] = {}
        """What readers get of a table whose change is still being written."""
        self.listeners: list[Callable[[Table], None]] = []

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _current(self, table_id: str) -> Table | None:
        """The table in memory, unless a second server that shares the store has changed it."""
        if (edition := await self._store.edition(table_id)) is None:
            is_deleted = await self._store.is_deleted(table_id)
            raise NoSuchTableError(WORDS.say("table.deleted" if is_deleted else "table.unknown"))
        table = self._live.get(table_id)
        return table if table and table.stored.edition == edition else None

    async def _current_or_loaded(self, table_id: str) -> Table:
        """The caller holds the table's lock, or a slow load could replace a later table."""
        if not (table := await self._current(table_id)):
            table = self._live[table_id] = await self._store.load(table_id)
        return table

    async def add(self, table: Table) -> Table:
        await self._store.add(table.stored)
        self._live[table.stored.id] = table
        return table

    async def get(self, table_id: str) -> Table:
        if table := self._while_storing.get(table_id) or await self._current(table_id):
            return table
        async with self._lock(table_id):
            return await self._current_or_loaded(table_id)

    async def local(self, table_id: str) -> Table:
        """The routes for one screen would show every hand."""
        table = await self.get(table_id)
        if table.stored.room:
            raise RefusedError(WORDS.say("table.online"))
        return table

    async def online(self, table_id: str, *, checked: bool = True) -> Table:
        """Unless `checked`, it may be the one that this server last saw."""
        table = (None if checked else self._live.get(table_id)) or await self.get(table_id)
        if not table.stored.room:
            raise NoSuchTableError(WORDS.say("table.unknown"))
        return table

    async def change(self, table_id: str, revision: int | None, change: Callable[[Table], Table]) -> Table:
        """`change` is given the table as all earlier commands have left it.

        The store is not read first, since its update fails if a second server has changed the table.
        """
        async with self._lock(table_id):
            earlier = self._live.get(table_id)
            if earlier is None or revision not in (None, earlier.stored.revision):
                earlier = require_revision(await self._current_or_loaded(table_id), revision)
            table = change(earlier)
            self._while_storing[table_id] = earlier
            try:
                if not await self._store.update(table.stored, earlier.stored):
                    self._live.pop(table_id, None)
                    raise StaleError(WORDS.say("table.stale"))
            finally:
                del self._while_storing[table_id]
            self._live[table_id] = table
        for listener in self.listeners:
            listener(table)
        return table

    async def tutorial_in_progress(self, game: str, name: str) -> str | None:
        for table_id in await self._store.tutorials_in_progress(game):
            with suppress(DamagedError, NoSuchTableError):
                if (tutorial := (await self.get(table_id)).tutorial) and tutorial.name == name:
                    return table_id
        return None

    async def delete(self, table_id: str) -> None:
        """One that is over or damaged. It can be restored for some days."""
        async with self._lock(table_id):
            if await self._store.is_deleted(table_id):
                return
            self._live.pop(table_id, None)  # what counts is the row, which is what the list shows
            with suppress(DamagedError):
                (await self._current_or_loaded(table_id)).require_over()
            await self._store.delete(table_id)
            self._live.pop(table_id, None)

    async def restore(self, table_id: str) -> None:
        await self._store.restore(table_id)
        with suppress(DamagedError):
            await self.get(table_id)

    async def say(self, table_id: str, name: str, text: str) -> None:
        await self._store.say(table_id, name, text)

    async def give_notice(self, table_id: str, key: str, **args: str) -> None:
        """It is stored as a key with arguments, so that each reader gets it in their own language."""
        await self._store.say(table_id, None, json.dumps([key, args]))

    async def chat(self, table_id: str, after: int) -> list[ChatLine]:
        lines = await self._store.chat(table_id, after)
        for line in lines:
            if line["name"] is None:
                key, args = json.loads(line["text"])
                line["text"] = WORDS.say(f"notice.{key}", **args)
        return lines
