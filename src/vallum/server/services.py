"""The server's parts, as its routes ask for them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from vallum.server.access import Access, Caller
from vallum.server.audience import Audience
from vallum.server.database import ThreadDatabase
from vallum.server.limits import Allowances
from vallum.server.listeners import LanListener
from vallum.server.phones import require_admitted
from vallum.server.thinking import ThreadThinker
from vallum.service.context import Service
from vallum.tables.online.pacer import Pacer
from vallum.tables.types.online import Reach


@dataclass(frozen=True, kw_only=True)
class Services(Service):
    database: ThreadDatabase
    access: Access
    allowances: Allowances
    audience: Audience
    online_thinker: ThreadThinker
    pacer: Pacer
    lan_listener: LanListener

    def reach(self, *, is_host: bool) -> Reach:
        return super().reach(is_host=is_host) | {"shared": self.access.shared_url, "door": self.access.is_private}


def services_of(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope["caller"]
    return caller


async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


async def host_only(connection: HTTPConnection) -> None:
    """Or the phone to which the host gave this game or deck."""
    require_admitted(caller_of(connection), connection.scope["path"])


Parts = Annotated[Services, Depends(_services)]
