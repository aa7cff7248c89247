"""SQLite for the event loop: one thread writes and another reads, each on a connection of its own."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from vallum.server import limits
from vallum.server.storage.loading import as_damage, load
from vallum.server.storage.store import Store
from vallum.tables.model import StoredTable
from vallum.tables.table import Table
from vallum.tables.types.online import ChatLine

T = TypeVar("T")
_READERS_PATIENCE_MS = 100
"""A read may tidy up as it goes, say by giving an old row its checksum. That can wait, and other reads cannot."""


class _Write(NamedTuple):
    work: Callable[[], Any]
    done: Future[Any]


class Database:
    """The writes that arrive during one commit share the next, and so one wait for the disk (a group commit).

    It is the table service's `TableStore`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with ExitStack() as stack:
            stores = [stack.enter_context(closing(Store(folder))) for _ in range(3)]
            self._writer, self._reader, self._editions = stores
            self._reader.read(f"PRAGMA busy_timeout = {_READERS_PATIENCE_MS}")
            self._writing, self._reading = (stack.enter_context(ThreadPoolExecutor(1)) for _ in range(2))
            self._opened = stack.pop_all()
        self._waiting: deque[_Write] = deque()

    def close(self) -> None:
        """Finish the writes that are waiting, and leave one whole file."""
        self._opened.close()

    async def read(self, query: Callable[[Store], T]) -> T:
        return await asyncio.wrap_future(self._reading.submit(copy_context().run, query, self._reader))

    async def write(self, work: Callable[[Store], T]) -> T:
        """Return once it is on the disk. It may be rolled back and run again, so it must change only the store."""
        done = Future[T]()
        self._waiting.append(_Write(partial(copy_context().run, work, self._writer), done))
        self._writing.submit(self._commit_waiting)
        return await asyncio.wrap_future(done)

    def _commit_waiting(self) -> None:
        waiting = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if group := [write for write in waiting if write.done.set_running_or_notify_cancel()]:
            self._commit(group)

    def _commit(self, group: Sequence[_Write]) -> None:
        has_begun = False
        try:
            with self._writer.transaction():
                has_begun = True
                results = [write.work() for write in group]
        except Exception as problem:
            for write in group:
                if has_begun and len(group) > 1:  # one write's failure must not be the others'
                    self._commit([write])
                else:
                    write.done.set_exception(problem)
        else:
            for write, result in zip(group, results, strict=True):
                write.done.set_result(result)

    async def edition(self, table_id: str) -> int | None:
        """On the event loop, as this one lookup costs less than reaching a thread. In WAL mode no writer delays it."""
        with as_damage("details"):
            return self._editions.edition(table_id)

    async def load(self, table_id: str) -> Table:
        return await self.read(lambda store: load(store, table_id))

    async def add(self, table: StoredTable) -> None:
        await self.write(lambda store: store.add(table))

    async def update(self, table: StoredTable, earlier: StoredTable) -> bool:
        return await self.write(lambda store: store.update(table, earlier))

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
