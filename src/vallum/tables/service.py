"""All the tables of one server: a change is stored first, and only then kept and announced."""

from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from vallum.server.storage.loading import as_damage, load
from vallum.server.storage.store import Store
from vallum.tables.errors import DamagedError, NoSuchTableError, RefusedError, StaleError
from vallum.tables.table import WORDS, Table

_TABLES_IN_MEMORY = 1024


class Tables:
    """For use on the event loop alone, which is what keeps two changes from crossing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: LRUCache[str, Table] = LRUCache(_TABLES_IN_MEMORY)
        self.listeners: list[Callable[[Table], None]] = []

    def _keep(self, table: Table) -> Table:
        self._live[table.stored.id] = table
        return table

    def add(self, table: Table) -> Table:
        self.store.add(table.stored)
        return self._keep(table)

    def get(self, table_id: str) -> Table:
        with as_damage("details"):
            edition = self.store.edition(table_id)  # a second server may share the folder
        if edition is None:
            raise NoSuchTableError(WORDS.say("table.deleted" if self.store.is_deleted(table_id) else "table.unknown"))
        table = self._live.get(table_id)
        if table is None or table.stored.edition != edition:
            table = load(self.store, table_id)
        return self._keep(table)

    def tutorial_in_progress(self, game: str) -> str | None:
        for table_id in self.store.tutorials_in_progress(game):
            with suppress(DamagedError, NoSuchTableError):
                return self.get(table_id).stored.id
        return None

    def delete(self, table_id: str) -> None:
        """One that is over or damaged. It can be restored for some days."""
        if self.store.is_deleted(table_id):
            return
        self._live.pop(table_id, None)  # what counts is the row, which is what the list shows
        with suppress(DamagedError):
            self.get(table_id).require_over()
        self.store.delete(table_id)
        self._live.pop(table_id, None)

    def restore(self, table_id: str) -> None:
        self.store.restore(table_id)
        with suppress(DamagedError):
            self.get(table_id)

    def local(self, table_id: str) -> Table:
        """The routes for one screen would show every hand."""
        table = self.get(table_id)
        if table.stored.room:
            raise RefusedError(WORDS.say("table.online"))
        return table

    def online(self, table_id: str, *, checked: bool = True) -> Table:
        """Unless `checked`, it may be the one that this server last saw."""
        table = (None if checked else self._live.get(table_id)) or self.get(table_id)
        if not table.stored.room:
            raise NoSuchTableError(WORDS.say("table.unknown"))
        return table

    def at(self, table_id: str, revision: int | None) -> Table:
        table = self.get(table_id)
        if revision not in (None, table.stored.revision):
            raise StaleError(WORDS.say("table.stale"))
        return table

    def change(self, table_id: str, revision: int | None, change: Callable[[Table], Table]) -> Table:
        earlier = self.at(table_id, revision)
        table = change(earlier)
        if not self.store.update(table.stored, earlier.stored):
            raise StaleError(WORDS.say("table.stale"))
        self._keep(table)
        for listener in self.listeners:
            listener(table)
        return table
