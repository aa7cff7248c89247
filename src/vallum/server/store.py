"""The tables on disk, in SQLite. A table's record is the truth; the rest says who sits where."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from vallum.coach.talk import Talk
from vallum.core.errors import VallumError
from vallum.core.files import shown

FILE_NAME = "tables.sqlite3"

# Entry N takes a database from version N to N + 1. Never edit one that has been released.
MIGRATIONS = (
    (
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY, status TEXT NOT NULL, revision INTEGER NOT NULL, updated REAL NOT NULL,
            settings TEXT NOT NULL, summary TEXT NOT NULL, marks TEXT NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX tables_by_recency ON tables (status = 'playing', updated)",
        """CREATE TABLE seats (
            table_id TEXT NOT NULL REFERENCES tables, seat TEXT NOT NULL, name TEXT NOT NULL, holder TEXT NOT NULL,
            PRIMARY KEY (table_id, seat))""",
    ),
    ("ALTER TABLE tables ADD COLUMN talk TEXT NOT NULL DEFAULT '{}'",),
)


class StorageError(VallumError):
    """The database cannot be opened, read or written."""


@dataclass(frozen=True)
class Seat:
    seat: str
    name: str
    holder: str
    """Who plays it. One holder may have several seats. A bot is `bot:` and its name."""


@dataclass(frozen=True)
class Settings:
    private_hands: bool = False
    take_backs: bool = False


@dataclass(frozen=True)
class StoredTable:
    id: str
    status: Literal["playing", "finished", "abandoned"]
    revision: int
    """Goes up with every change, so that a request made on an older one can be refused."""
    updated: float
    settings: Settings
    summary: dict[str, Any]
    """What the home page lists, so that it need not replay any record."""
    marks: tuple[int, ...]
    """The steps at which an undo stops."""
    record: str
    seats: tuple[Seat, ...]
    talk: Talk = field(default_factory=Talk)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / FILE_NAME
        with self._explained("opened"):
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        try:
            self._migrate()
        except StorageError:
            self.close()
            raise

    def _migrate(self) -> None:
        with self._transaction("opened"):
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StorageError(f"{shown(self._path)}: a newer Vallum wrote it; upgrade, or choose another --data")
            for statement in (statement for migration in MIGRATIONS[version:] for statement in migration):
                self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        with self._explained("opened"):
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")  # a move that was shown survives a power cut

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as problem:
            cause = getattr(problem, "strerror", None) or problem
            raise StorageError(f"{shown(self._path)}: cannot be {doing}: {cause}") from None

    @contextmanager
    def _transaction(self, doing: str = "written") -> Iterator[None]:
        with self._explained(doing), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._explained("read"):
            return self._db.execute(query, values).fetchall()

    @staticmethod
    def _row(table: StoredTable) -> dict[str, Any]:
        as_json = {"settings": asdict(table.settings), "summary": table.summary, "marks": table.marks}
        as_json["talk"] = table.talk.as_json()
        return vars(table) | {column: json.dumps(value) for column, value in as_json.items()}

    def add(self, table: StoredTable) -> None:
        with self._transaction():
            self._db.execute(
                """INSERT INTO tables
                VALUES (:id, :status, :revision, :updated, :settings, :summary, :marks, :record, :talk)""",
                self._row(table),
            )
            rows = [(table.id, seat.seat, seat.name, seat.holder) for seat in table.seats]
            self._db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", rows)

    def update(self, table: StoredTable) -> bool:
        """Store the next revision. It fails if another server on the same folder got there first."""
        with self._transaction():
            changed = self._db.execute(
                """UPDATE tables SET status = :status, revision = :revision, updated = :updated, settings = :settings,
                summary = :summary, marks = :marks, record = :record, talk = :talk
                WHERE id = :id AND revision = :revision - 1""",
                self._row(table),
            )
        return changed.rowcount == 1

    def revision(self, table_id: str) -> int | None:
        rows = self._read("SELECT revision FROM tables WHERE id = ?", table_id)
        return rows[0][0] if rows else None

    def get(self, table_id: str) -> StoredTable:
        ((_, status, revision, updated, settings, summary, marks, record, talk),) = self._read(
            "SELECT * FROM tables WHERE id = ?", table_id
        )
        details = Settings(**json.loads(settings)), json.loads(summary), tuple(json.loads(marks))
        return StoredTable(
            table_id,
            status,
            revision,
            updated,
            *details,
            record,
            self._seats(table_id),
            Talk.from_json(json.loads(talk)),
        )

    def _seats(self, table_id: str) -> tuple[Seat, ...]:
        rows = self._read("SELECT seat, name, holder FROM seats WHERE table_id = ? ORDER BY seat", table_id)
        return tuple(Seat(*row) for row in rows)

    def listing(self, *, playing: bool, limit: int, offset: int) -> list[dict[str, Any]]:
        """The games in progress, or the past ones, newest first."""
        rows = self._read(
            """SELECT id, status, updated, summary FROM tables WHERE (status = 'playing') = ?
            ORDER BY updated DESC LIMIT ? OFFSET ?""",
            playing,
            limit,
            offset,
        )
        return [
            {"id": table_id, "status": status, "updated": updated, **json.loads(summary)}
            | {"names": [seat.name for seat in self._seats(table_id)]}
            for table_id, status, updated, summary in rows
        ]
