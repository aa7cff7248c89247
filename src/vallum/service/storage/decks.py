"""The decks that are followed at real tables. A change names the revision that its maker saw, as a move does."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from operator import index
from typing import Any

from vallum.coach.companion.deck import Deck
from vallum.engine.registry import specs
from vallum.service import limits
from vallum.service.storage.lists import shown_time
from vallum.service.storage.loading import as_damage
from vallum.service.storage.store import Store
from vallum.service.words import WORDS
from vallum.tables.errors import DamagedError, NoSuchTableError, StaleError, TooManyError
from vallum.tables.types.lists import ListedDeck

_NOT_DELETED = "NOT EXISTS (SELECT 1 FROM deleted WHERE id = decks.id)"


@dataclass(frozen=True)
class StoredDeck:
    id: str
    revision: int
    deck: Deck


class Decks:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, deck: Deck, *, of_visitor: bool) -> str:
        if of_visitor and self._store.read("SELECT count(*) FROM decks WHERE of_visitor")[0][0] >= limits.DECKS:
            raise TooManyError(WORDS.say("limit.decks", limit=limits.DECKS))
        row = secrets.token_urlsafe(16), deck.name, of_visitor, time.time(), deck.record()
        self._store.write("INSERT INTO decks VALUES (?, ?, ?, 1, ?, ?)", *row)
        return row[0]

    def put(self, deck_id: str, deck: Deck, updated: float) -> None:
        """One from a backup, in place of any with its id."""
        self._store.write(
            """INSERT INTO decks VALUES (?, ?, 0, 1, ?, ?) ON CONFLICT (id)
            DO UPDATE SET revision = revision + 1, updated = excluded.updated, record = excluded.record""",
            *(deck_id, deck.name, updated, deck.record()),
        )

    def of_host(self, deck: Deck) -> str:
        """The host's deck that has these entries, or with none their latest of that game. Failing that, a new one."""
        rows = self._store.read(
            f"""SELECT id FROM decks WHERE game = ? AND NOT of_visitor AND (? OR record = ?) AND {_NOT_DELETED}
            ORDER BY updated DESC LIMIT 1""",
            deck.name,
            not deck.entries,
            deck.record(),
        )
        return str(rows[0][0]) if rows else self.add(deck, of_visitor=False)

    def revision(self, deck_id: str) -> object:
        return self._row(deck_id)[0]

    def _row(self, deck_id: str) -> tuple[Any, ...]:
        rows = self._store.read(f"SELECT revision, record FROM decks WHERE id = ? AND {_NOT_DELETED}", deck_id)
        if not rows:
            raise NoSuchTableError(WORDS.say("table.deleted" if self._store.is_deleted(deck_id) else "table.unknown"))
        return tuple(rows[0])

    def get(self, deck_id: str) -> StoredDeck:
        revision, record = self._row(deck_id)
        with as_damage("record"):
            return StoredDeck(deck_id, index(revision), Deck.read(record))

    def change(self, deck_id: str, revision: int, change: Callable[[Deck], None]) -> StoredDeck:
        earlier = self.get(deck_id)
        if earlier.revision != revision:
            raise StaleError(WORDS.say("table.deck-stale"))
        change(deck := earlier.deck)
        statement = "UPDATE decks SET revision = revision + 1, updated = ?, record = ? WHERE id = ? AND revision = ?"
        if not self._store.write(statement, time.time(), deck.record(), deck_id, revision):
            raise StaleError(WORDS.say("table.deck-stale"))  # a second server shares the folder
        return StoredDeck(deck_id, revision + 1, deck)

    def delete(self, deck_id: str) -> None:
        if not self._store.is_deleted(deck_id):
            self.revision(deck_id)  # which refuses an unknown one
            self._store.delete(deck_id)

    def listed(self, deck_id: str) -> ListedDeck:
        try:
            deck = self.get(deck_id).deck
        except DamagedError:
            deck = None
        ((game, updated),) = self._store.read("SELECT game, updated FROM decks WHERE id = ?", deck_id)
        with_decks = [spec.name for spec in specs() if spec.has_cards]
        found = ListedDeck(id=deck_id, game=game if game in with_decks else None, updated=shown_time(updated))
        return found | {"game": deck.name, "entries": len(deck.entries)} if deck else found | {"damaged": True}

    def listing(self) -> list[ListedDeck]:
        """The host's, newest first."""
        rows = self._store.read(
            f"""SELECT id FROM decks WHERE NOT of_visitor AND typeof(id) = 'text' AND {_NOT_DELETED}
            ORDER BY updated DESC"""
        )
        return [self.listed(deck_id) for (deck_id,) in rows]
