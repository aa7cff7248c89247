"""Who is connected to each table. Nothing is queued for anybody: a connection is only told that there is news."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from vallum.server import limits
from vallum.server.words import WORDS
from vallum.tables.errors import TooManyError
from vallum.tables.types.online import Here, Ping

_DEPARTURES_KEPT = 20_000


@dataclass
class Gathering:
    connections: dict[asyncio.Event, str | None] = field(default_factory=dict)
    """Each one's person, if it gave a key."""
    lines_said: int = 0
    ping: Ping | None = None

    def wake(self) -> None:
        for news in self.connections:
            news.set()

    def here(self) -> Here:
        people = list(self.connections.values())
        return {"people": sorted({each for each in people if each}), "watchers": people.count(None)}


class Audience:
    def __init__(self) -> None:
        self._gatherings: dict[str, Gathering] = {}
        self._sockets = 0
        self.left_at: LRUCache[tuple[str, str], float] = LRUCache(_DEPARTURES_KEPT)
        """When a connection last closed, by table and person."""

    def at(self, table_id: str) -> Gathering:
        return self._gatherings.get(table_id) or Gathering()

    @contextmanager
    def counted(self) -> Iterator[None]:
        if self._sockets >= limits.SOCKETS:
            raise TooManyError(WORDS.say("limit.sockets", limit=limits.SOCKETS))
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1

    @contextmanager
    def watching(
        self, table_id: str, person: str | None, seated: set[str]
    ) -> Iterator[tuple[Gathering, asyncio.Event]]:
        """Onlookers cannot crowd out those who have seats."""
        gathering, news = self.at(table_id), asyncio.Event()
        people = list(gathering.connections.values())
        if person and people.count(person) >= limits.SOCKETS_OF_A_PERSON:
            raise TooManyError(WORDS.say("limit.tabs", limit=limits.SOCKETS_OF_A_PERSON))
        if person not in seated and sum(each not in seated for each in people) >= limits.ONLOOKERS:
            raise TooManyError(WORDS.say("limit.onlookers", limit=limits.ONLOOKERS))
        self._gatherings[table_id], gathering.connections[news] = gathering, person
        gathering.wake()
        try:
            yield gathering, news
        finally:
            del gathering.connections[news]
            if person:
                self.left_at[table_id, person] = time.time()
            gathering.wake()
            if not gathering.connections:
                del self._gatherings[table_id]
