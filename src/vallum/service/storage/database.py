"""The store as the routes and the table service use it, wherever its writes end up."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from vallum.service import limits
from vallum.service.storage.daily import follow_table
from vallum.service.storage.loading import load
from vallum.service.storage.store import Store
from vallum.tables.model import StoredTable
from vallum.tables.table import Table
from vallum.tables.types.online import ChatLine

T = TypeVar("T")


class Database(ABC):
    """It is the table service's `TableStore`."""

    folder: Path
    """Where the player's own files are, such as a sheet."""

    @abstractmethod
    async def read(self, query: Callable[[Store], T]) -> T: ...

    @abstractmethod
    async def write(self, work: Callable[[Store], T]) -> T:
        """Return once it is on the disk. It may be rolled back and run again, so it must change only the store."""

    @abstractmethod
    async def write_files(self, work: Callable[[Path], T]) -> T:
        """The same for work that changes only the JSON files in the folder."""

    @abstractmethod
    async def edition(self, table_id: str) -> int | None: ...

    async def load(self, table_id: str) -> Table:
        return await self.read(lambda store: load(store, table_id))

    async def add(self, table: StoredTable) -> None:
        await self.write(lambda store: store.add(table))

    async def update(self, table: StoredTable, earlier: StoredTable) -> bool:
        def update(store: Store) -> bool:
            if is_stored := store.update(table, earlier):
                follow_table(store, table)
            return is_stored

        return await self.write(update)

    async def delete(self, table_id: str) -> None:
        await self.write(lambda store: store.delete(table_id))

    async def restore(self, table_id: str) -> None:
        await self.write(lambda store: store.restore(table_id))

    async def is_deleted(self, table_id: str) -> bool:
        return await self.read(lambda store: store.is_deleted(table_id))

    async def tutorials_in_progress(self, game: str) -> list[str]:
        return await self.read(lambda store: store.tutorials_in_progress(game))

    async def say(self, table_id: str, name: str | None, text: str) -> None:
        await self.write(lambda store: store.say(table_id, name, text, limits.CHAT_LINES))

    async def chat(self, table_id: str, after: int) -> list[ChatLine]:
        return await self.read(lambda store: store.chat(table_id, after))
