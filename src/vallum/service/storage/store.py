"""The tables on disk, in SQLite."""

import json
import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from vallum.coach.companion.instructions import Instruction
from vallum.coach.talk import Talk
from vallum.core.causes import CORE, in_file, system_cause
from vallum.core.files import shown
from vallum.service.storage.migrations import MIGRATIONS
from vallum.tables.errors import StorageError
from vallum.tables.model import Seat, Settings, StoredTable
from vallum.tables.room import Room
from vallum.tables.types.online import ChatLine

FILE_NAME = "tables.sqlite3"
DELETED_DAYS = 7
NOT_DELETED = "tables.rowid NOT IN (SELECT tables.rowid FROM deleted JOIN tables USING (id))"
"""A condition that any index of `tables` can answer without reading the rows."""

Row: TypeAlias = dict[str, Any]
_COLUMNS = ("id", "status", "revision", "updated", "settings", "summary", "marks", "record", "talk", "edition", "room")
_FAILURES = {"opened": "file.unopenable", "read": "file.unreadable", "written": "file.unwritable"}
_written = json.JSONEncoder(default=vars).encode  # a dataclass by its fields; `asdict` would copy them all first


class CorruptError(StorageError):
    """Some of the file's pages are broken. Rows on other pages can still be read."""


def _checksum(row: Row) -> int:
    seats = [tuple(vars(seat).values()) for seat in row["seats"]]
    instructions = [row["instructions"]] if row["instructions"] else []  # a row of version 4 keeps its checksum
    return zlib.crc32(ascii([*(row[column] for column in _COLUMNS), *seats, *instructions]).encode())


def is_intact(row: Row) -> bool:
    """Whether it is just as a server wrote it."""
    return bool(row["checksum"] == _checksum(row))


def _row_of(table: StoredTable) -> Row:
    as_json = {"settings": table.settings, "summary": table.summary, "marks": table.marks, "talk": table.talk}
    room = table.room and _written(table.room)
    row = vars(table) | {column: _written(value) for column, value in as_json.items()} | {"room": room}
    row["instructions"] = None if table.instructions is None else _written(table.instructions)
    row["updated"] = float(table.updated)  # as it will be read back
    return row | {"checksum": _checksum(row)}


def _instruction_in(fields: dict[str, Any]) -> Instruction:
    fields["path"] = fields["path"] and tuple(fields["path"])
    return Instruction(**fields)


def table_in(row: Row) -> StoredTable:
    read = {
        "settings": Settings(**json.loads(row["settings"])),
        "summary": json.loads(row["summary"]),
        "marks": tuple(json.loads(row["marks"])),
        "talk": Talk.from_json(json.loads(row["talk"])),
        "room": None if row["room"] is None else Room.from_json(json.loads(row["room"])),
        "instructions": row["instructions"] and tuple(map(_instruction_in, json.loads(row["instructions"]))),
    }
    return StoredTable(**{column: row[column] for column in (*_COLUMNS, "seats")} | read)


class Store:
    """One connection, whose calls block. The routes go through `Database`."""

    def __init__(self, folder: Path, *, in_memory: bool = False) -> None:
        self.folder, self._path = folder, folder / FILE_NAME
        with self._explained("opened"):
            folder.mkdir(parents=True, exist_ok=True)
            if not in_memory and not self._path.exists():
                self._path.touch(0o600)  # it holds seeds, and the secret that signs keys
            where = ":memory:" if in_memory else self._path
            self._db = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
        self._db.text_factory = lambda text: text.decode(errors="replace")  # or one bad byte fails a whole query
        try:
            self._migrate()
        except StorageError:
            self._db.close()
            raise

    def _migrate(self) -> None:
        with self._explained("opened"):
            self._db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
            self._db.execute("PRAGMA checkpoint_fullfsync = ON")
        with self.transaction("opened"):
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StorageError(in_file(shown(self._path), CORE.message("file.newer")))
            for statement in (statement for migration in MIGRATIONS[version:] for statement in migration):
                self._db.execute(statement)
            if version < len(MIGRATIONS):  # otherwise nothing is written, so that a full disk still opens
                self._db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            self._db.execute("INSERT OR IGNORE INTO server VALUES ('secret', ?)", [secrets.token_hex(32)])
        with self._explained("opened"):
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")  # a move that was shown survives a power cut

    def close(self) -> None:
        """Put everything in the one file, even if somebody else has it open. On a full disk the log keeps it."""
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._db.close()

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as problem:
            kind = CorruptError if getattr(problem, "sqlite_errorcode", 0) == sqlite3.SQLITE_CORRUPT else StorageError
            raise kind(CORE.message(_FAILURES[doing], name=shown(self._path), cause=system_cause(problem))) from None

    @contextmanager
    def transaction(self, doing: str = "written") -> Iterator[None]:
        """Inside another, it is part of that one."""
        with self._explained(doing):
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield

    def read(self, query: str, *values: object) -> list[Any]:
        with self._explained("read"):
            return self._db.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Give the count of rows that it changed."""
        with self.transaction():
            return self._db.execute(statement, values).rowcount

    def add(self, table: StoredTable) -> None:
        with self.transaction():
            self._db.execute(
                """INSERT INTO tables VALUES (:id, :status, :revision, :updated, :settings, :summary, :marks, :record,
                :talk, :edition, :room, :checksum, :instructions)""",
                _row_of(table),
            )
            self._seat(table)

    def _seat(self, table: StoredTable) -> None:
        self._db.execute("DELETE FROM seats WHERE table_id = ?", [table.id])
        rows = [(table.id, seat.seat, seat.name, seat.holder) for seat in table.seats]
        self._db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", rows)

    def update(self, table: StoredTable, earlier: StoredTable) -> bool:
        """It fails if another server on the same folder got there first."""
        with self.transaction():
            changed = self._db.execute(
                """UPDATE tables SET status = :status, revision = :revision, updated = :updated, settings = :settings,
                summary = :summary, marks = :marks, record = :record, talk = :talk, edition = :edition, room = :room,
                checksum = :checksum, instructions = :instructions WHERE id = :id AND edition = :earlier""",
                _row_of(table) | {"earlier": earlier.edition},
            )
            if changed.rowcount and table.seats != earlier.seats:
                self._seat(table)
        return changed.rowcount == 1

    def edition(self, table_id: str) -> int | None:
        query = "SELECT edition FROM tables WHERE id = ? AND NOT EXISTS (SELECT 1 FROM deleted WHERE id = tables.id)"
        rows = self.read(query, table_id)
        return rows[0][0] if rows else None

    def row(self, table_id: str) -> Row:
        """In one statement, so that another server cannot change the seats halfway."""
        rows = self.read(
            f"""SELECT {", ".join(_COLUMNS)}, checksum, instructions, seat, name, holder
            FROM tables LEFT JOIN seats ON table_id = id WHERE id = ? ORDER BY seat""",
            table_id,
        )
        seats = tuple(Seat(*row[-3:]) for row in rows)
        return dict(zip((*_COLUMNS, "checksum", "instructions"), rows[0], strict=False)) | {"seats": seats}

    def get(self, table_id: str) -> StoredTable:
        return table_in(self.row(table_id))

    def approve(self, row: Row) -> None:
        """Give a row that has passed every check its checksum, so that it need not be checked again."""
        with suppress(StorageError):
            query = "UPDATE tables SET checksum = ? WHERE id = ? AND edition = ?"
            self.write(query, _checksum(row), row["id"], row["edition"])

    def count_online(self) -> int:
        """Of those in progress."""
        query = f"SELECT count(*) FROM tables WHERE room IS NOT NULL AND status = 'playing' AND {NOT_DELETED}"
        return int(self.read(query)[0][0])

    def tutorials_in_progress(self, game: str) -> list[str]:
        """Newest first."""
        rows = self.read(
            f"""SELECT id FROM tables WHERE (status = 'playing') = 1 AND {NOT_DELETED} AND CASE WHEN json_valid(summary)
            THEN json_extract(summary, '$.practice') = 'lesson' AND json_extract(summary, '$.game') = ? END
            ORDER BY updated DESC""",
            game,
        )
        return [table_id for (table_id,) in rows]

    def delete(self, table_or_deck: str) -> None:
        self.write("INSERT OR IGNORE INTO deleted VALUES (?, ?)", table_or_deck, time.time())

    def restore(self, table_or_deck: str) -> None:
        self.write("DELETE FROM deleted WHERE id = ?", table_or_deck)

    def is_deleted(self, table_or_deck: str) -> bool:
        return bool(self.read("SELECT 1 FROM deleted WHERE id = ?", table_or_deck))

    def purge(self) -> None:
        """Erase what was deleted long enough ago. On a full disk that waits for another time."""
        owned = {"seats": "table_id", "chat": "table_id", "tables": "id", "decks": "id", "deleted": "id"}
        for (expired,) in self.read("SELECT id FROM deleted WHERE at < ?", time.time() - DELETED_DAYS * 24 * 3600):
            with suppress(StorageError), self.transaction():
                for name, column in owned.items():
                    self._db.execute(f"DELETE FROM {name} WHERE {column} = ?", [expired])

    def say(self, table_id: str, name: str | None, text: str, lines_kept: int) -> None:
        with self.transaction():
            query = "SELECT coalesce(max(number), 0) FROM chat WHERE table_id = ? AND typeof(number) = 'integer'"
            ((last,),) = self.read(query, table_id)
            self._db.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", [table_id, last + 1, name, text])
            self._db.execute("DELETE FROM chat WHERE table_id = ? AND number <= ?", [table_id, last + 1 - lines_kept])

    def chat(self, table_id: str, after: int) -> list[ChatLine]:
        """A damaged line is left out."""
        query = """SELECT number, name, text FROM chat WHERE table_id = ? AND number > ? AND typeof(number) = 'integer'
            AND typeof(text) = 'text' AND (typeof(name) = 'text' OR name IS NULL AND json_valid(text))
            ORDER BY number"""
        rows = self.read(query, table_id, after)
        return [{"number": number, "name": name, "text": text} for number, name, text in rows]

    def recall(self, name: str) -> str:
        return "".join(value for (value,) in self.read("SELECT CAST(value AS TEXT) FROM server WHERE name = ?", name))

    def remember(self, name: str, value: str) -> None:
        self.write("INSERT OR REPLACE INTO server VALUES (?, ?)", name, value)
