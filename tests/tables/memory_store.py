"""The table service's ports with no database and no thread, as a browser would have them."""

import asyncio

from vallum.engine.starting import from_record
from vallum.tables.table import Table


class MemoryStore:
    """Only what playing needs. An update waits while `writable` is clear."""

    def __init__(self):
        self.rows, self.writable = {}, asyncio.Event()
        self.writable.set()

    async def edition(self, table_id):
        await asyncio.sleep(0)
        return self.rows[table_id].edition if table_id in self.rows else None

    async def load(self, table_id):
        stored = self.rows[table_id]
        return Table.loaded(stored, from_record(stored.record))

    async def add(self, table):
        self.rows[table.id] = table

    async def update(self, table, earlier):
        await asyncio.sleep(0)
        await self.writable.wait()
        if is_current := self.rows[table.id].edition == earlier.edition:
            self.rows[table.id] = table
        return is_current


class InlineThinker:
    def __init__(self, adviser):
        self._adviser = adviser

    async def think(self, work):
        return work(self._adviser)
