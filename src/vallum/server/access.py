"""Who is asking, and under what name they found the server.

A key is an id and a signature, so the server stores one secret and no keys. The host's key is for no table in
particular. A person's is for one online table, and a phone's for one game or deck of the host's.
"""

import hashlib
import hmac
import ipaddress
import re
import socket
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

from vallum.core.causes import at
from vallum.core.errors import OptionError
from vallum.server.words import WORDS
from vallum.service.errors import WrongKeyError
from vallum.tables.errors import ForbiddenError
from vallum.tables.table import HOST

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_FORWARDED = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip|.*-connecting-ip|tailscale-.*")
_PHONE_KEY = re.compile(r"(table|deck)\.([\w-]+)\.[\w-]+")
_TABLE = re.compile(r"/api/v1/tables/([^/]+)")


@dataclass(frozen=True)
class Caller:
    address: str
    runs_server: bool = False
    person: str | None = None
    """At the online table that the request is about."""
    opens: str | None = None
    """What a phone's key is for, as its path: `/api/tables/ID` or `/api/decks/ID`."""


def read_public_url(typed: str) -> str:
    """Spelled as browsers spell an origin, and ending in a slash."""
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in ("http", "https") or parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError
        if not re.fullmatch(r"[\w.:-]+", name) or not re.fullmatch(r"[\w./~%-]*", parts.path, re.ASCII):
            raise ValueError
    except ValueError:
        raise OptionError(at("public-url", WORDS.message("serving.public-url", typed=typed))) from None
    usual = port is None or port == (443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{in_url(name)}{'' if usual else f':{port}'}{parts.path.rstrip('/')}/"


def in_url(name: str) -> str:
    return f"[{name}]" if ":" in name else name


@lru_cache
def _ip(name: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """A listener for both families sees an IPv4 peer as `::ffff:` and its address."""
    try:
        address = ipaddress.ip_address(name or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(peer: str) -> bool:
    address = _ip(peer)
    return address is not None and address.is_loopback


def _is_same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


@lru_cache
def _name_in(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _is_this_machine(name: str) -> bool:
    machine = socket.gethostname().lower().partition(".")[0]
    return name in (machine, f"{machine}.local")


class Access:
    """`listening` is the address of the first listener, and `name` what it was given as.

    Another `host_salt` gives the host another key, and leaves everybody else's as it is.
    """

    def __init__(
        self, secret: str, host_salt: str, name: str, listening: tuple[str, int], public_url: str | None
    ) -> None:
        self._host_salt = host_salt
        self._signer = hmac.new(secret.encode(), digestmod=hashlib.sha256)  # a copy costs less than a new one
        self._name, self._listening = name.lower(), listening
        self.public_url = public_url
        self.network_url: str | None = None
        self.is_private = self._name in LOOPBACK_NAMES and public_url is None
        """Whether the first listener is for this computer alone. Only then is the host known without a key."""
        self.own_url = (
            f"http://{in_url(self._name if self._name in LOOPBACK_NAMES else self._own_name())}:{listening[1]}/"
        )

    def _own_name(self) -> str:
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._listening[0], self._listening[0])

    @property
    def shared_url(self) -> str | None:
        return self.public_url or self.network_url

    def key(self, table_id: str, person: str) -> str:
        signer = self._signer.copy()
        signer.update(f"{table_id} {person}".encode(errors="replace"))
        return f"{person}.{urlsafe_b64encode(signer.digest()[:18]).decode()}"

    @cached_property
    def host_key(self) -> str:
        return self.key(self._host_salt, HOST)

    def phone_key(self, kind: str, page_id: str) -> str:
        """No table's id has a slash, so this is never a person's key."""
        return self.key(f"{kind}/{page_id}", f"{kind}.{page_id}")

    def check_origin(self, scope: Scope, headers: Headers) -> None:
        """Another site can point its own name at this machine; then only the Host header gives it away."""
        host, public = headers.get("host", ""), urlsplit(self.public_url or "")
        name, is_open = _name_in(host), not self.is_private or self.network_url is not None
        if name not in LOOPBACK_NAMES and not (
            is_open and name and (_ip(name) or name in (public.hostname, self._name) or _is_this_machine(name))
        ):
            raise ForbiddenError(WORDS.say("access.name" if is_open else "access.localhost"))
        origins = [f"http://{host}", *([f"{public.scheme}://{public.netloc}"] if self.public_url else [])]
        is_foreign = scope["path"].startswith("/api/") and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", origins[0]) not in origins or is_foreign:
            raise ForbiddenError(WORDS.say("access.origin"))

    def _address(self, scope: Scope, headers: Headers) -> str:
        """For limits alone. A proxy on this machine puts the address that it saw last."""
        peer: str = (scope.get("client") or [""])[0]
        if self.public_url and is_loopback(peer):
            peer = ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()[:50] or peer
        return peer

    def identify(self, scope: Scope, headers: Headers, key: str | None) -> Caller:
        address = self._address(scope, headers)
        is_local = (
            self.is_private
            and tuple(scope["server"]) == self._listening
            and _name_in(headers["host"]) in LOOPBACK_NAMES
            and not any(map(_FORWARDED.fullmatch, headers))
        )
        if key and _is_same(key, self.host_key):
            return Caller(address, True)
        if key and (phone := _PHONE_KEY.fullmatch(key)) and _is_same(key, self.phone_key(phone[1], phone[2])):
            return Caller(address, is_local, opens=f"/api/{phone[1]}s/{phone[2]}")
        if not key or not (table := _TABLE.match(scope["path"])):
            return Caller(address, is_local)
        person = key.partition(".")[0]
        if not _is_same(key, self.key(table[1], person)):
            raise WrongKeyError(WORDS.say("access.key"))
        return Caller(address, is_local, person)
