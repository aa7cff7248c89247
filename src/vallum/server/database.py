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

from vallum.service.storage.database import Database
from vallum.service.storage.loading import as_damage
from vallum.service.storage.store import Store

T = TypeVar("T")
_READERS_PATIENCE_MS = 100
"""A read may tidy up as it goes, say by giving an old row its checksum. That can wait, and other reads cannot."""


class _Write(NamedTuple):
    work: Callable[[], Any]
    done: Future[Any]


class ThreadDatabase(Database):
    """The writes that arrive during one commit share the next, and so one wait for the disk (a group commit)."""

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
        done = Future[T]()
        self._waiting.append(_Write(partial(copy_context().run, work, self._writer), done))
        self._writing.submit(self._commit_waiting)
        return await asyncio.wrap_future(done)

    async def write_files(self, work: Callable[[Path], T]) -> T:
        return work(self.folder)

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
