"""What a route works with: the service's parts, and who is asking."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from vallum.service.analyses import Analyses
from vallum.service.reviews import Reviews
from vallum.service.storage.database import Database
from vallum.tables.ports import Thinker
from vallum.tables.service import Tables
from vallum.tables.types.online import Reach


@dataclass(frozen=True, kw_only=True)
class Service:
    tables: Tables
    database: Database
    thinker: Thinker
    reviews: Reviews
    analyses: Analyses = field(default_factory=Analyses)
    of_games: Mapping[str, Any] = field(default_factory=dict)
    """What a game keeps for its own routes, by its name. A browser has none, as they may start processes."""
    own_bots: Sequence[str] = ()
    making_tables: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from asking whether a table should be made until it is stored, so that two requests make one."""

    def reach(self, *, is_host: bool) -> Reach:
        """Without a server, nobody else can reach it."""
        return Reach(host=is_host, shared=None, door=False, bots=self.own_bots if is_host else ())


class Visitor(Protocol):
    """Somebody other than the host. Only a server has any."""

    def count_new_deck(self) -> None:
        """Raises `TooManyError` if they have made too many."""

    def key_to_deck(self, deck_id: str) -> str: ...


@dataclass(frozen=True)
class Call:
    """One request's view of the service."""

    service: Service
    visitor: Visitor | None = None

    @property
    def tables(self) -> Tables:
        return self.service.tables

    @property
    def database(self) -> Database:
        return self.service.database
