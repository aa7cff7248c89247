"""What a phone's key opens: one game or deck, with nothing that makes, lists or deletes any, or passes the key on."""

import re

from vallum.server.access import Caller
from vallum.server.words import WORDS
from vallum.tables.errors import ForbiddenError

_HOSTS_OWN = ("again", "retry", "delete", "restore", "link")
_ROUTE = re.compile(r"(/api/(?:tables|decks)/[^/]+)/?([^/]*)")


def require_admitted(caller: Caller, path: str, *, to_any_phone: bool = False) -> None:
    """To one of the host's routes."""
    if caller.runs_server:
        return
    if (route := _ROUTE.match(path)) and route[2] not in _HOSTS_OWN:
        if route[1] != caller.opens:
            raise ForbiddenError(WORDS.say("access.phone"))
    elif not (caller.opens and to_any_phone):
        raise ForbiddenError(WORDS.say("access.host"))
