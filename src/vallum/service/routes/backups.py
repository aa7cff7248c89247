"""The routes that save everything as one file, and open such a file."""

import asyncio
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, TypeVar

from vallum.i18n.quoting import printable
from vallum.service.backups import entries, merging
from vallum.service.backups.format import Backup, read_backup
from vallum.service.backups.saving import backup_of
from vallum.service.context import Call
from vallum.service.limits import BACKUP_PATH
from vallum.service.routing import Answer, Routes
from vallum.service.storage.store import Store
from vallum.tables.errors import DamagedError
from vallum.tables.types.lists import OpenedBackup

T = TypeVar("T")
routes = Routes()


@routes.get(BACKUP_PATH)
async def save(call: Call) -> Answer:
    written = await call.database.read(lambda store: backup_of(store).written())
    return Answer.file(f"vallum-{date.today()}.json", written, "application/json")


async def _readable(backup: Backup, part: str, read: Callable[[Any], T], damaged: list[str]) -> list[T]:
    found = []
    for place, entry in enumerate(getattr(backup, part)):
        try:
            found.append(read(entry))
        except DamagedError:
            damaged.append(f"{part}.{place}")
        await asyncio.sleep(0)  # each is replayed, and other tables must not wait for them all
    return found


@routes.post(BACKUP_PATH)
async def open_backup(call: Call, request: bytes) -> OpenedBackup:
    """The games, decks and results are stored together or not at all."""
    backup, damaged = read_backup(request), list[str]()
    games = await _readable(backup, "games", partial(entries.read_game, own_bots=call.service.own_bots), damaged)
    decks = await _readable(backup, "decks", entries.read_deck, damaged)
    results = await _readable(backup, "daily", entries.read_daily_result, damaged)

    def merge(store: Store) -> Counter[str]:
        merged = [merging.merge_game(store, table) for table in games]
        by_id = {table.stored.id: outcome for table, outcome in zip(games, merged, strict=True)}
        done = Counter[str]([*(how for _, how in merged), *(merging.merge_deck(store, deck) for deck in decks)])
        done["results"] = sum(merging.merge_result(store, result, by_id) for result in results)
        return done

    counts = await call.database.write(merge)
    for game, data in backup.files.items():
        try:
            counts[f"file-{await call.database.write_files(partial(merging.merge_file, game=game, data=data))}"] += 1
        except DamagedError:
            damaged.append(f"files.{printable(game[:40])}")
    return OpenedBackup(
        added=counts["added"],
        continued=counts["continued"],
        present=counts["present"],
        damaged=damaged,
        results=counts["results"],
        file="different" if counts["file-different"] else "added" if counts["file-added"] else None,
    )
