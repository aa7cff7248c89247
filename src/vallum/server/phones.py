"""What a phone's key opens: one game or deck, with nothing that makes, lists or deletes any, or passes the key on."""

import re

from vallum.server.access import Caller, ForbiddenError
from vallum.server.table import WORDS

_HOSTS_OWN = ("again", "retry", "delete", "restore", "link")
_OF_THE_EDITOR = {("GET", "/api/sheet"), ("POST", "/api/positions/check"), ("POST", "/api/positions/read")}
"""They keep nothing, and tell a phone nothing of the host's."""
_ROUTE = re.compile(r"(/api/(?:tables|decks)/[^/]+)/?([^/]*)")


def require_admitted(caller: Caller, method: str, path: str) -> None:
    """To one of the host's routes."""
    if caller.runs_server:
        return
    if (route := _ROUTE.match(path)) and route[2] not in _HOSTS_OWN:
        if route[1] != caller.opens:
            raise ForbiddenError(WORDS.say("access.phone"))
    elif not (caller.opens and (method, path) in _OF_THE_EDITOR):
        raise ForbiddenError(WORDS.say("access.host"))
