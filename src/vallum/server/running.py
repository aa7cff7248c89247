"""Putting a server together, for the command line and for `vallum.show`."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from socket import socket

import uvicorn

from vallum.coach.adviser import Adviser
from vallum.engine.registry import specs
from vallum.server import listeners
from vallum.server.access import LOOPBACK_NAMES, Access
from vallum.server.app import create_app
from vallum.server.database import ThreadDatabase
from vallum.service.storage.store import Store


@dataclass(frozen=True)
class Ready:
    """It is listening, and answers once `server` runs."""

    access: Access
    server: uvicorn.Server
    listener: socket


@contextmanager
def ready(
    folder: Path,
    host: str,
    ports: Sequence[int],
    public_url: str | None = None,
    own_bots: Sequence[str] = (),
    *,
    new_host_key: bool = False,
) -> Iterator[Ready]:
    with (
        listeners.listen(host, ports) as listener,
        closing(ThreadDatabase(folder)) as database,
        closing(Adviser().start()) as adviser,
        ExitStack() as stack,
    ):
        address, port = listener.getsockname()[:2]
        with closing(Store(folder)) as store:
            if new_host_key:
                store.remember("host-salt", secrets.token_hex(16))
            store.purge()
            access = Access(store.recall("secret"), store.recall("host-salt"), host, (address, port), public_url)
        seen_as = listeners.network_address() if host in listeners.EVERYWHERE else host
        if seen_as and host not in LOOPBACK_NAMES:
            access.network_url = listeners.url_of(seen_as, port)
        of_games = {spec.name: stack.enter_context(closing(own())) for spec in specs() if (own := spec.load("service"))}
        app = create_app(database, adviser, of_games, access, port, own_bots)
        yield Ready(access, uvicorn.Server(listeners.configured(app)), listener)
