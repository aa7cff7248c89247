"""All the tables of one server: a change is stored first, and only then kept and announced."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vallum.core.errors import VallumError
from vallum.games.starting import from_record
from vallum.server.store import Store
from vallum.server.table import WORDS, Table

_TABLES_IN_MEMORY = 256


class NoSuchTableError(VallumError):
    """No table has this id."""


class StaleError(VallumError):
    """The request was made on a revision that is no longer the latest."""


class Tables:
    """For use on the event loop alone, which is what keeps two changes from crossing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: OrderedDict[str, Table] = OrderedDict()
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    def _keep(self, table: Table) -> Table:
        self._live[table.stored.id] = table
        self._live.move_to_end(table.stored.id)
        if len(self._live) > _TABLES_IN_MEMORY:
            self._live.popitem(last=False)
        return table

    def add(self, table: Table) -> Table:
        self.store.add(table.stored)
        return self._keep(table)

    def get(self, table_id: str) -> Table:
        revision = self.store.revision(table_id)  # a second server may share the folder
        if revision is None:
            raise NoSuchTableError(WORDS.say("table.unknown"))
        table = self._live.get(table_id)
        if table is None or table.stored.revision != revision:
            stored = self.store.get(table_id)
            table = Table(stored, from_record(stored.record))
        return self._keep(table)

    def at(self, table_id: str, revision: int) -> Table:
        table = self.get(table_id)
        if table.stored.revision != revision:
            raise StaleError(WORDS.say("table.stale"))
        return table

    def change(self, table_id: str, revision: int, change: Callable[[Table], Table]) -> Table:
        table = change(self.at(table_id, revision))
        if not self.store.update(table.stored):
            raise StaleError(WORDS.say("table.stale"))
        for watcher in self._watchers.get(table_id, ()):
            watcher.set()
        return self._keep(table)

    @contextmanager
    def watching(self, table_id: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the table changes."""
        changed = asyncio.Event()
        self._watchers[table_id].add(changed)
        try:
            yield changed
        finally:
            self._watchers[table_id].discard(changed)
            if not self._watchers[table_id]:
                del self._watchers[table_id]
