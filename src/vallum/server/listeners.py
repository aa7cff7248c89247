"""Listening: on the address that was asked for, and on this computer's network once the host opens the door."""

import asyncio
import contextlib
import errno
import ipaddress
import os
import re
import socket
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import ifaddr
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from vallum.core.causes import at, system_cause
from vallum.core.errors import OptionError, VallumError
from vallum.server import limits
from vallum.server.access import Access, in_url, is_loopback
from vallum.server.words import WORDS
from vallum.service.storage.database import Database
from vallum.tables.errors import RefusedError

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]|br-|virbr|veth|bridge\d{3}|vnic|feth|u?tun|tap|wg\d|zt|ppp|ipsec)"
    r"|virtual|vmnet|vboxnet|vpn|tunnel|tailscale|zerotier|hamachi|loopback",
    re.IGNORECASE,
)


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    if not host:  # which would mean everywhere
        raise OptionError(at("host", WORDS.message("serving.no-host")))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            both = host == "::" and socket.has_dualstack_ipv6()
            listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
        except (OSError, TypeError, UnicodeError) as problem:
            number = getattr(problem, "errno", None) or 0
            if number not in (errno.EADDRINUSE, errno.EACCES):
                raise OptionError(at("host", WORDS.message("serving.host", typed=host))) from None
            cause = system_cause(problem)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or every answer waits 40 ms
            return listener
    raise OptionError(at("port", WORDS.message("serving.port", port=ports[0], cause=cause)))


def _unlikeliness(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
    """On Windows an adapter's `nice_name` is its device's, and an address's is its connection's. Either may tell."""
    is_virtual = any(_VIRTUAL.search(name) for name in (adapter.nice_name, ip.nice_name))
    address = str(ip.ip)
    is_gateway = address.endswith(".1")  # as a computer is to its own virtual machines, but seldom at home
    return is_virtual, not ipaddress.ip_address(address).is_private, is_gateway, not address.startswith("192.168.")


def network_address() -> str | None:
    """This computer's likeliest address on a home network. `VALLUM_ADDRESS` overrules the guess."""
    found = [
        (_unlikeliness(adapter, each), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (address := ipaddress.ip_address(each.ip)).is_loopback
        if not address.is_link_local
    ]
    return os.environ.get("VALLUM_ADDRESS") or (min(found)[-1] if found else None)


def url_of(address: str, port: int) -> str:
    return f"http://{in_url(address)}:{port}/"


def allow_many_sockets() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.SOCKETS if hard < 0 else min(hard, 2 * limits.SOCKETS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class _Impatient(H11Protocol):
    """Uvicorn would wait for ever for a request, on any number of connections."""

    _by_address: ClassVar[defaultdict[str, set[asyncio.Transport]]] = defaultdict(set)
    _next_check: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        address = self.client[0] if self.client else ""
        if not is_loopback(address):  # a proxy speaks for everybody
            own = self._by_address[address]
            own -= {each for each in own if each.is_closing()}
            if len(own) >= limits.CONNECTIONS_OF_AN_ADDRESS:
                transport.abort()
                return
            own.add(transport)
            self.loop.call_later(limits.REQUEST_SECONDS, self._forget, address)
        self._next_check = self.loop.call_later(limits.REQUEST_SECONDS, self._check, None)

    def connection_lost(self, exc: Exception | None) -> None:
        """The timer would keep all that the request made alive, for the garbage collector to walk through."""
        super().connection_lost(exc)
        if self._next_check:
            self._next_check.cancel()

    def _forget(self, address: str) -> None:
        if all(each.is_closing() for each in self._by_address[address]):
            del self._by_address[address]

    def _check(self, earlier: object) -> None:
        if self.transport.is_closing() or self.transport.get_protocol() is not self:  # or it became a WebSocket
            return
        is_ours = self.cycle and not (self.cycle.response_complete or self.cycle.more_body or self.flow.write_paused)
        if self.cycle is earlier and not is_ours:
            self.transport.abort()
        else:
            self._next_check = self.loop.call_later(limits.REQUEST_SECONDS, self._check, self.cycle)


def configured(app: ASGIApp, **options: Any) -> uvicorn.Config:
    """There is no access log, as paths name tables."""
    return uvicorn.Config(
        app,
        http=_Impatient,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        ws_max_size=limits.SOCKET_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=15,
        timeout_graceful_shutdown=2,
        **options,
    )


class _SecondServer(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the first one handles them


class LanListener:
    """A second listener, for a server that was started for this computer alone. It stays open over a restart."""

    def __init__(self, app: ASGIApp, access: Access, database: Database, port: int) -> None:
        self._app, self._access, self._database, self._port = app, access, database, port
        self._changing = asyncio.Lock()
        self._serving: tuple[uvicorn.Server, asyncio.Task[None]] | None = None

    async def open(self) -> None:
        async with self._changing:
            await self._open()

    async def _open(self) -> None:
        if self._serving or not self._access.is_private:
            return
        if (address := network_address()) is None:
            raise RefusedError(WORDS.say("access.no-network"))
        listener = listen(address, [self._port])
        try:
            await self._database.write(lambda store: store.remember("door", address))
        except BaseException:
            listener.close()
            raise
        server = _SecondServer(configured(self._app, lifespan="off"))
        self._serving = server, asyncio.create_task(server.serve([listener]))
        self._access.network_url = url_of(address, self._port)

    async def reopen(self) -> None:
        """Only on the same address, and so most likely the same network."""
        if (address := await self._database.read(lambda store: store.recall("door"))) and address == network_address():
            with contextlib.suppress(VallumError):
                await self.open()

    async def close(self, *, for_good: bool) -> None:
        async with self._changing:
            if for_good:
                await self._database.write(lambda store: store.remember("door", ""))
            if serving := self._serving:
                self._serving = self._access.network_url = None
                serving[0].should_exit = True
                await serving[1]
