"""What goes into a backup. Whatever is deleted or damaged stays out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from vallum.core.errors import VallumError
from vallum.engine.registry import specs
from vallum.service.backups.format import Backup
from vallum.service.storage.decks import Decks
from vallum.service.storage.loading import as_damage, load
from vallum.service.storage.store import NOT_DELETED, Store, is_intact, table_in
from vallum.tables.daily.results import read_result
from vallum.tables.errors import DamagedError, RefusedError
from vallum.tables.model import StoredTable
from vallum.tables.table import BOT, HOST

_FIELDS = ("id", "status", "updated", "settings", "summary", "marks", "record", "seats", "talk", "instructions")


def _on_one_screen(table: StoredTable) -> StoredTable:
    """An online game that is over. Its people and chat belong to the server."""
    seats = tuple(seat if seat.holder.startswith(BOT) else replace(seat, holder=HOST) for seat in table.seats)
    return replace(table, seats=seats, summary=table.summary | {"online": False})


def _games(store: Store) -> Iterator[dict[str, Any]]:
    """An online game in progress stays out too, as its seed would give away the cards."""
    for (table_id,) in store.read(f"SELECT id FROM tables WHERE {NOT_DELETED} ORDER BY updated"):
        with suppress(DamagedError):
            with as_damage("details"):
                row = store.row(table_id)
            table = table_in(row) if is_intact(row) else load(store, table_id).stored
            if not table.room or not (table.status == "playing" or table.room.lobby):
                kept = _on_one_screen(table) if table.room else table
                yield {name: getattr(kept, name) for name in _FIELDS}


def _decks(store: Store) -> Iterator[dict[str, Any]]:
    decks = Decks(store)
    for listed in decks.listing():
        if listed.get("entries"):
            yield {
                "id": listed["id"],
                "updated": listed["updated"] or 0,
                "record": decks.get(listed["id"]).deck.record(),
            }


def _results(store: Store) -> Iterator[dict[str, Any]]:
    for (text,) in store.read("SELECT value FROM server WHERE name GLOB 'daily/*' ORDER BY name"):
        with suppress(RefusedError):
            if result := read_result(text):
                yield result.model_dump(mode="json")


def _files(folder: Path) -> Iterator[tuple[str, Any]]:
    for spec in specs():
        with suppress(VallumError):
            if spec.load("keep_file") and (own := spec.load("file")(folder, None)):
                yield spec.name, own


def backup_of(store: Store) -> Backup:
    """It is not held to the limits, so that saving is never refused."""
    return Backup.model_construct(
        games=[*_games(store)], decks=[*_decks(store)], daily=[*_results(store)], files=dict(_files(store.folder))
    )
