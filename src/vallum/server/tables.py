"""All the tables of one server: a change is stored first, and only then kept and announced."""

from collections import OrderedDict
from collections.abc import Callable

from vallum.core.errors import VallumError
from vallum.games.starting import from_record
from vallum.server.store import Store
from vallum.server.table import WORDS, RefusedError, Table

_TABLES_IN_MEMORY = 1024


class NoSuchTableError(VallumError):
    """No table has this id."""


class StaleError(VallumError):
    """The request was made on a revision that is no longer the latest."""


class Tables:
    """For use on the event loop alone, which is what keeps two changes from crossing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: OrderedDict[str, Table] = OrderedDict()
        self.listeners: list[Callable[[Table], None]] = []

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
        edition = self.store.edition(table_id)  # a second server may share the folder
        if edition is None:
            raise NoSuchTableError(WORDS.say("table.unknown"))
        table = self._live.get(table_id)
        if table is None or table.stored.edition != edition:
            stored = self.store.get(table_id)
            table = Table(stored, from_record(stored.record, manual=stored.settings.companion))
        return self._keep(table)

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
