"""The versions of the database."""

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
    (
        "ALTER TABLE tables ADD COLUMN checksum INTEGER",
        "CREATE TABLE deleted (id TEXT PRIMARY KEY, at REAL NOT NULL)",
        """CREATE TABLE decks (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, of_visitor INTEGER NOT NULL, revision INTEGER NOT NULL,
            updated REAL NOT NULL, record TEXT NOT NULL)""",
        # Until now a phone was given the host's own key, and that may have left no trace, so the key changes.
        "INSERT INTO server VALUES ('host-salt', hex(randomblob(16)))",
    ),
    ("ALTER TABLE tables ADD COLUMN instructions TEXT",),
)
