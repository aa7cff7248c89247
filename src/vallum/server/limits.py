"""What visitors may ask of the server. docs/online.md states these figures."""

import time
from collections.abc import Hashable

from cachetools import LRUCache

from vallum.server.words import WORDS
from vallum.tables.errors import TooManyError

VISITORS_BYTES = 16 * 1024
SOCKET_BYTES = 1024
REQUEST_SECONDS = 20
CONNECTIONS_OF_AN_ADDRESS = 100
SOCKETS = 5000
SOCKETS_OF_A_PERSON = 6
ONLOOKERS = 40
ONLINE_TABLES = 1000
WAITING_HINTS = 4
_REMEMBERED = 20_000


class Allowance:
    """A token bucket for each client."""

    def __init__(self, what: str, a_second: float, at_once: int) -> None:
        self._what, self._a_second, self._at_once = what, a_second, at_once
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(_REMEMBERED)

    def spend(self, client: Hashable, cost: float = 1) -> None:
        now = time.monotonic()
        tokens, counted = self._buckets.get(client, (self._at_once, now))
        tokens = min(self._at_once, tokens + (now - counted) * self._a_second)
        self._buckets[client] = tokens - cost * (tokens >= cost), now
        if tokens < cost:
            figures = {"at_once": self._at_once, "a_minute": round(60 * self._a_second)}
            raise TooManyError(WORDS.say("limit.rate", what=WORDS.say(f"limit.{self._what}"), **figures))


class Allowances:
    def __init__(self) -> None:
        self.requests = Allowance("requests", 30, 300)
        self.talk = Allowance("talk", 1, 20)
        self.hints = Allowance("hints", 1, 20)
        self.joining = Allowance("joining", 0.5, 30)
        self.decks = Allowance("new-decks", 1 / 60, 10)
        self.next_games = Allowance("next-games", 1 / 60, 10)
