"""Tables and decks in SQLite."""
