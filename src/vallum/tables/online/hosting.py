"""Who is a table's host. Being host shows no hand: `lobby.py` keeps a private seat from every host alike."""

import math
import time
from collections.abc import Collection

from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.table import HOST, WORDS, Table


def require_host(table: Table, person: str) -> None:
    if person != table.room.host:
        raise ForbiddenError(WORDS.say("online.host"))


def abandon(table: Table, person: str) -> Table:
    require_host(table, person)
    return table.abandon()


def is_player(table: Table, person: str) -> bool:
    return bool(table.seats_of(person)) or person in table.room.kept_for.values()


def takeover_wait(table: Table, person: str, here: Collection[str], left_at: float | None) -> int | None:
    """The seconds until this person may replace the host, or `None` if they may not.

    A reload or a sleeping phone must not cost a host the table, so one who plays is given the table's patience.
    `left_at` is when the host's last connection closed, if this server saw that.
    """
    room = table.room
    if person in (HOST, room.host):
        return 0
    if room.host in here or not is_player(table, person):
        return None
    if not (room.lobby or table.seats_of(room.host)):
        return 0
    return max(0, math.ceil((left_at or table.stored.updated) + room.patience - time.time()))


def take_over(table: Table, person: str, here: Collection[str], left_at: float | None) -> Table:
    wait, name = takeover_wait(table, person, here, left_at), table.room.people[table.room.host]
    if wait is None and not is_player(table, person):
        raise ForbiddenError(WORDS.say("online.no-seat"))
    if wait is None:
        raise RefusedError(WORDS.say("online.host-here", name=name))
    if wait:
        raise RefusedError(WORDS.say("online.patience", seconds=wait))
    return table.with_room(host=person)


def hand_on(table: Table, person: str, to: str) -> Table:
    require_host(table, person)
    if to not in table.room.people:
        raise RefusedError(WORDS.say("online.no-such-person", person=to))
    return table.with_room(host=to)
