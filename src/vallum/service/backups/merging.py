"""Adding a backup's entries to a store, so that nothing is lost and nothing comes twice.

An entry takes the place of the stored one only if it is the same game, played further. If the two have parted ways,
both are kept, and the entry's id gets a number. That id is found again when the file is opened a second time.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeAlias

from vallum.core.errors import VallumError
from vallum.engine.registry import spec_of
from vallum.service.backups.entries import SavedDeck
from vallum.service.storage import daily
from vallum.service.storage.decks import Decks
from vallum.service.storage.loading import as_damage, load
from vallum.service.storage.store import Store
from vallum.tables.daily.results import Result
from vallum.tables.errors import DamagedError, RefusedError
from vallum.tables.table import Table

Merged: TypeAlias = Literal["added", "continued", "present"]


def _ids(store: Store, entry_id: str, table: str) -> Iterator[tuple[str, bool]]:
    """Those that this entry or a copy of it could have, each with whether it is taken. The last is free."""
    first = re.sub(r"_copy\d+$", "", entry_id)
    rows = store.read(f"SELECT id FROM {table} WHERE id = ? OR id GLOB ? ORDER BY id", first, f"{first}_copy[0-9]*")
    taken = [each for (each,) in rows]
    yield from ((each, True) for each in sorted(taken, key=lambda each: each != entry_id))
    free = (f"{first}_copy{number}" for number in count(2))
    yield next(each for each in free if each not in taken) if entry_id in taken else entry_id, False


def _compared(stored: Sequence[object], offered: Sequence[object], *, is_later: bool) -> Merged | None:
    """`None` if they have parted ways. A stored game that is shorter but later has had moves taken back."""
    if stored[: len(offered)] == offered:
        return "present"
    return "continued" if is_later and offered[: len(stored)] == stored else None


def _steps(table: Table) -> list[object]:
    return [table.game.header, *table.game.steps, *(["abandoned"] if table.stored.status == "abandoned" else [])]


def _undeleted(store: Store, saved_id: str, merged: Merged) -> Merged:
    """Somebody who opens a backup wants what is in it."""
    if not store.is_deleted(saved_id):
        return merged
    store.restore(saved_id)
    return "added"


def merge_game(store: Store, table: Table) -> tuple[str, Merged]:
    offered = table.stored
    for table_id, is_taken in _ids(store, offered.id, "tables"):
        if not is_taken:
            store.add(replace(offered, id=table_id))
            break
        with suppress(DamagedError):
            if merged := _merge_into(store, table_id, table):
                return table_id, _undeleted(store, table_id, merged)
    return table_id, "added"


def _merge_into(store: Store, table_id: str, table: Table) -> Merged | None:
    earlier = load(store, table_id)
    stored = earlier.stored
    is_later = not stored.room and table.stored.updated > stored.updated
    merged = _compared(_steps(earlier), _steps(table), is_later=is_later)
    if merged == "continued":
        store.update(
            replace(table.stored, id=table_id, revision=stored.revision + 1, edition=stored.edition + 1), stored
        )
    return merged


def merge_deck(store: Store, offered: SavedDeck) -> Merged:
    deck, decks = offered.deck, Decks(store)
    for deck_id, is_taken in _ids(store, offered.id, "decks"):
        if not is_taken:
            decks.put(deck_id, deck, offered.updated)
            break
        with suppress(DamagedError), as_damage("record"):
            ((record, updated),) = store.read("SELECT record, updated FROM decks WHERE id = ?", deck_id)
            merged = _compared(record.splitlines(), deck.record().splitlines(), is_later=offered.updated > updated)
            if merged == "continued":
                decks.put(deck_id, deck, offered.updated)
            if merged:
                return _undeleted(store, deck_id, merged)
    return "added"


def merge_result(store: Store, offered: Result, games: Mapping[str, tuple[str, Merged]]) -> bool:
    """Whether it was added. `games` has what `merge_game` made of each of the file's games, by its id in the file."""
    table_id, merged = games.get(offered.table, (offered.table, "present"))
    result = offered.model_copy(update={"table": table_id})
    with suppress(RefusedError):  # a later release's result stands
        earlier = daily.find(store, result.game, result.day)
        is_new = earlier is None or daily.takes_over(result, earlier)
        if is_new or (earlier and earlier.table == table_id and merged == "continued"):
            daily.keep(store, result)
        return is_new
    return False


def merge_file(folder: Path, game: str, data: Any) -> Literal["added", "present", "different"]:
    """The player's own is never replaced, as it may have taken long to enter."""
    with as_damage("details"):
        spec, sent = spec_of(game), json.dumps(data).encode()
        read, keep = spec.load("file"), spec.load("keep_file")
        offered = read(folder, sent)
    try:
        own = read(folder, None)
    except VallumError:
        return "different"
    if own is None:
        keep(folder, sent)
        return "added"
    return "present" if own == offered else "different"
