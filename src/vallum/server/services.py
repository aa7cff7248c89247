"""The server's parts, as its routes ask for them."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from vallum.coach.adviser import Adviser
from vallum.server.access import Access, Caller
from vallum.server.audience import Audience
from vallum.server.limits import Allowances
from vallum.server.listeners import LanListener
from vallum.server.phones import require_admitted
from vallum.server.reviews import Reviews
from vallum.server.storage.database import Database
from vallum.server.thinking import ThreadThinker
from vallum.tables.online.pacer import Pacer
from vallum.tables.service import Tables


@dataclass(frozen=True)
class Services:
    tables: Tables
    database: Database
    adviser: Adviser
    of_games: Mapping[str, Any]
    """What a game keeps for its own routes, by its name."""
    access: Access
    allowances: Allowances
    audience: Audience
    thinker: ThreadThinker
    pacer: Pacer
    lan_listener: LanListener
    reviews: Reviews
    own_bots: Sequence[str]
    making_tables: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from asking whether a table should be made until it is stored, so that two requests make one."""


def services_of(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope["caller"]
    return caller


async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


async def _tables(connection: HTTPConnection) -> Tables:
    return services_of(connection).tables


async def host_only(connection: HTTPConnection) -> None:
    """Or the phone to which the host gave this game or deck."""
    require_admitted(caller_of(connection), connection.scope["method"], connection.scope["path"])


Parts = Annotated[Services, Depends(_services)]
AllTables = Annotated[Tables, Depends(_tables)]
