"""The store's contents as the items that a browser keeps. docs/formats.md describes them.

An item is everything about one game, deck, value or file, so a move rewrites one item however many there are.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from vallum.service.storage.store import Store

Items: TypeAlias = Mapping[str, str | None]
"""Each one's text by its key, or `None` for one that is erased."""

_PARTS = {
    "saved": {"tables": "id", "seats": "table_id", "decks": "id", "deleted": "id"},
    "value": {"server": "name"},
}
"""By the kind of item, the SQL tables that hold its rows, with the column that has its name."""
_EVENTS = {"INSERT": ("new",), "UPDATE": ("old", "new"), "DELETE": ("old",)}


def track_changes(store: Store) -> None:
    """From now on, triggers note the key of each item that changes. A rollback takes the notes back too."""
    store.write("CREATE TABLE changed (key TEXT PRIMARY KEY)")
    for kind, parts in _PARTS.items():
        for table, column in parts.items():
            for event, rows in _EVENTS.items():
                keys = [f"'{kind}/' || {row}.{column}" for row in rows]
                notes = "".join(f"INSERT INTO changed VALUES ({key}) ON CONFLICT DO NOTHING;" for key in keys)
                store.write(f"CREATE TRIGGER note_{table}_{event} AFTER {event} ON {table} BEGIN {notes} END")


def _columns(store: Store, table: str) -> list[str]:
    return [name for (name,) in store.read("SELECT name FROM pragma_table_info(?)", table)]


def _text_of(store: Store, key: str) -> str | None:
    kind, _, name = key.partition("/")
    parts = {
        table: [dict(zip(_columns(store, table), row, strict=True)) for row in rows]
        for table, column in _PARTS[kind].items()
        if (rows := store.read(f"SELECT * FROM {table} WHERE {column} = ?", name))
    }
    return json.dumps(parts) if parts else None


def take_changes(store: Store) -> Items:
    """The items that have changed since this was last called."""
    items = {key: _text_of(store, key) for (key,) in store.read("SELECT key FROM changed")}
    store.write("DELETE FROM changed")
    return items


def _insert(store: Store, table: str, rows: Iterable[Mapping[str, object]]) -> None:
    for row in rows:
        if not all(column.isidentifier() for column in row):
            raise ValueError
        store.write(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())


def _erase(store: Store, kind: str, name: str) -> None:
    for table, column in _PARTS[kind].items():
        store.write(f"DELETE FROM {table} WHERE {column} = ?", name)


def _put_rows(store: Store, kind: str, name: str, text: str | None) -> None:
    _erase(store, kind, name)
    try:
        parts = {} if text is None else json.loads(text)
        for table in _PARTS[kind]:
            _insert(store, table, parts.get(table, ()))
    except Exception:  # damage can take any form, and must cost no other item
        _erase(store, kind, name)
        if kind == "saved":  # so that the lists show it as damaged
            empty = dict.fromkeys(("status", "revision", "updated", "settings", "summary", "marks", "record"), "")
            _insert(store, "tables", [empty | {"id": name}])


def put_files(folder: Path, items: Items) -> None:
    for key, text in items.items():
        kind, _, name = key.partition("/")
        if kind == "file" and name == Path(name).name and name.endswith(".json"):
            if isinstance(text, str):
                (folder / name).write_bytes(text.encode(errors="replace"))
            else:
                (folder / name).unlink(missing_ok=True)


def put_items(store: Store, items: Items) -> None:
    """Those that the browser already has, so they do not count as changes."""
    with store.transaction():
        for key, text in items.items():
            kind, _, name = key.partition("/")
            if kind in _PARTS:
                _put_rows(store, kind, name, text)
                store.write("DELETE FROM changed WHERE key = ?", key)
    put_files(store.folder, items)


def files_in(folder: Path) -> Items:
    return {f"file/{path.name}": path.read_bytes().decode(errors="replace") for path in folder.glob("*.json")}
