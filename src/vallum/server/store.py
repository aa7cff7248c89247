"""The tables on disk, in SQLite. A table's record is the truth; the rest says who sits where."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from vallum.coach.talk import Talk
from vallum.core.errors import VallumError
from vallum.core.files import shown
from vallum.server.room import Room

FILE_NAME = "tables.sqlite3"
_written = json.JSONEncoder(default=vars).encode  # a dataclass by its fields; `asdict` would copy them all first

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
    (
        "ALTER TABLE tables ADD COLUMN edition INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE tables ADD COLUMN room TEXT",
        "CREATE INDEX online_tables ON tables (status) WHERE room IS NOT NULL",
        "CREATE INDEX results ON tables (summary, status) WHERE status = 'finished'",
        """CREATE TABLE chat (
            table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, name TEXT, text TEXT NOT NULL,
            PRIMARY KEY (table_id, number))""",
        "CREATE TABLE server (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)


class StorageError(VallumError):
    """The database cannot be opened, read or written."""


@dataclass(frozen=True)
class Seat:
    seat: str
    name: str
    holder: str
    """Who plays it. One holder may have several seats. A bot is `bot:` and its name, and a free seat has none."""


@dataclass(frozen=True)
class Settings:
    private_hands: bool = False
    take_backs: bool = False
    companion: bool = False
    """The cards and dice are a real table's, and are entered."""


@dataclass(frozen=True)
class StoredTable:
    id: str
    status: Literal["playing", "finished", "abandoned"]
    revision: int
    """Goes up whenever the game moves, so that a request made on an older one can be refused."""
    updated: float
    settings: Settings
    summary: dict[str, Any]
    """What the home page lists, so that it need not replay any record."""
    marks: tuple[int, ...]
    """The steps at which an undo stops."""
    record: str
    seats: tuple[Seat, ...]
    talk: Talk = field(default_factory=Talk)
    edition: int = 1
    """Goes up with every change of any kind."""
    room: Room | None = None
    """Only an online table has one."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / FILE_NAME
        with self._explained("opened"):
            folder.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(0o600)  # it holds seeds, and the secret that signs keys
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
            if version < len(MIGRATIONS):  # otherwise nothing is written, so that a full disk still opens
                self._db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            self._db.execute("INSERT OR IGNORE INTO server VALUES ('secret', ?)", [secrets.token_hex(32)])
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
        as_json = {"settings": table.settings, "summary": table.summary, "marks": table.marks, "talk": table.talk}
        room = table.room and _written(table.room)
        return vars(table) | {column: _written(value) for column, value in as_json.items()} | {"room": room}

    def add(self, table: StoredTable) -> None:
        with self._transaction():
            self._db.execute(
                """INSERT INTO tables VALUES
                (:id, :status, :revision, :updated, :settings, :summary, :marks, :record, :talk, :edition, :room)""",
                self._row(table),
            )
            self._seat(table)

    def _seat(self, table: StoredTable) -> None:
        self._db.execute("DELETE FROM seats WHERE table_id = ?", [table.id])
        rows = [(table.id, seat.seat, seat.name, seat.holder) for seat in table.seats]
        self._db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", rows)

    def update(self, table: StoredTable, earlier: StoredTable) -> bool:
        """It fails if another server on the same folder got there first."""
        with self._transaction():
            changed = self._db.execute(
                """UPDATE tables SET status = :status, revision = :revision, updated = :updated, settings = :settings,
                summary = :summary, marks = :marks, record = :record, talk = :talk, edition = :edition, room = :room
                WHERE id = :id AND edition = :earlier""",
                self._row(table) | {"earlier": earlier.edition},
            )
            if changed.rowcount and table.seats != earlier.seats:
                self._seat(table)
        return changed.rowcount == 1

    def edition(self, table_id: str) -> int | None:
        rows = self._read("SELECT edition FROM tables WHERE id = ?", table_id)
        return rows[0][0] if rows else None

    def get(self, table_id: str) -> StoredTable:
        ((_, status, revision, updated, settings, summary, marks, record, talk, edition, room),) = self._read(
            "SELECT * FROM tables WHERE id = ?", table_id
        )
        details = Settings(**json.loads(settings)), json.loads(summary), tuple(json.loads(marks))
        company = self._seats(table_id), Talk.from_json(json.loads(talk))
        online = edition, room and Room.from_json(json.loads(room))
        return StoredTable(table_id, status, revision, updated, *details, record, *company, *online)

    def count_online(self) -> int:
        """Of those in progress."""
        return int(self._read("SELECT count(*) FROM tables WHERE room IS NOT NULL AND status = 'playing'")[0][0])

    def say(self, table_id: str, name: str | None, text: str, lines_kept: int) -> None:
        with self._transaction():
            ((last,),) = self._read("SELECT coalesce(max(number), 0) FROM chat WHERE table_id = ?", table_id)
            self._db.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", [table_id, last + 1, name, text])
            self._db.execute("DELETE FROM chat WHERE table_id = ? AND number <= ?", [table_id, last + 1 - lines_kept])

    def chat(self, table_id: str, after: int) -> list[dict[str, Any]]:
        query = "SELECT number, name, text FROM chat WHERE table_id = ? AND number > ? ORDER BY number"
        return [dict(zip(("number", "name", "text"), row, strict=True)) for row in self._read(query, table_id, after)]

    def recall(self, name: str) -> str:
        return "".join(value for (value,) in self._read("SELECT value FROM server WHERE name = ?", name))

    def remember(self, name: str, value: str) -> None:
        with self._transaction():
            self._db.execute("INSERT OR REPLACE INTO server VALUES (?, ?)", [name, value])

    def _seats(self, table_id: str) -> tuple[Seat, ...]:
        rows = self._read("SELECT seat, name, holder FROM seats WHERE table_id = ? ORDER BY seat", table_id)
        return tuple(Seat(*row) for row in rows)

    def lesson_in_progress(self, game: str) -> str | None:
        rows = self._read(
            """SELECT id FROM tables WHERE (status = 'playing') = 1 AND json_extract(summary, '$.practice') = 'lesson'
            AND json_extract(summary, '$.game') = ? ORDER BY updated DESC LIMIT 1""",
            game,
        )
        return rows[0][0] if rows else None

    def results(self) -> list[dict[str, Any]]:
        """Games and wins by game and difficulty, and by game and role.

        Only those count that a person played here from the start: no imports, retries, positions or take-backs.
        """
        rows = self._read(
            """SELECT json_extract(summary, '$.game', '$.difficulty', '$.won', '$.roles'), count(*)
            FROM tables INDEXED BY results WHERE status = 'finished' AND NOT json_extract(summary, '$.imported')
            AND NOT json_extract(summary, '$.taken_back') AND json_extract(summary, '$.practice') IS NULL
            AND coalesce(json_extract(summary, '$.bots'), 0) < max(1, json_array_length(summary, '$.roles'))
            GROUP BY 1"""
        )
        tallies: dict[tuple[str, str, str], list[int]] = {}
        for fields, count in rows:
            game, difficulty, won, roles = json.loads(fields)
            for key in [(game, "difficulty", difficulty or ""), *((game, "role", role) for role in roles)]:
                tally = tallies.setdefault(key, [0, 0])
                tally[:] = tally[0] + count, tally[1] + count * won
        return [
            {"game": game, "by": by, "name": name, "played": played, "won": won}
            for (game, by, name), (played, won) in tallies.items()
        ]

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
