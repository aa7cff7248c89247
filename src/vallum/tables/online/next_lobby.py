"""Lobbies that are made from a table: the same one with more or fewer seats, and the next game's."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from vallum.i18n.vocabulary import SEAT
from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.model import Seat
from vallum.tables.online.hosting import is_player, require_host
from vallum.tables.online.lobby import FEWEST_PLAYERS, SEED_BITS, seat_named
from vallum.tables.opening import new_game_for
from vallum.tables.room import Room
from vallum.tables.table import BOT, OPEN, WORDS, Table


def _lobby(table: Table, seats: Sequence[Seat], room: Room, seed: int) -> Table:
    """A new table with this one's options. The seats are numbered afresh, and keep their roles."""
    earlier, renamed = table.game.header.options, {seat.seat: SEAT[place] for place, seat in enumerate(seats)}
    options = replace(earlier, players=len(seats), roles=None, first=renamed.get(earlier.first or ""))
    game = new_game_for(table.game.name, options, str(seed))
    bots = {place: seat.holder.removeprefix(BOT) for place, seat in enumerate(seats) if seat.holder.startswith(BOT)}
    made = Table.around(game, [], table.stored.settings, bots, online=True, lobby=True)
    return made.amended(
        seats=tuple(replace(seat, seat=renamed[seat.seat]) for seat in seats),
        room=replace(room, roles={renamed[seat]: role for seat, role in room.roles.items() if seat in renamed}),
        summary=made.stored.summary | {"roles": []},
    )


def _with_seats(table: Table, person: str, seats: Sequence[Seat]) -> Table:
    require_host(table, person)
    stored, most = table.require_playing().stored, table.game.rules.players[-1]
    if not table.room.lobby:
        raise RefusedError(WORDS.say("online.started"))
    if not FEWEST_PLAYERS <= len(seats) <= most:
        raise RefusedError(WORDS.say("online.seat-count", least=FEWEST_PLAYERS, most=most))
    made = _lobby(table, seats, table.room, table.game.seed)
    same = replace(made.stored, id=stored.id, revision=stored.revision + 1, edition=stored.edition)
    return Table(same, made.game).amended(summary=stored.summary | same.summary)


def add_seat(table: Table, person: str) -> Table:
    return _with_seats(table, person, [*table.stored.seats, Seat("new", "", OPEN)])


def remove_seat(table: Table, person: str, typed_seat: str) -> Table:
    seat = seat_named(table, typed_seat)
    smaller = _with_seats(table, person, [each for each in table.stored.seats if each is not seat])
    if seat.holder in table.room.people:
        raise RefusedError(WORDS.say("online.seat-in-use", name=seat.name))
    return smaller


def next_game(table: Table, person: str, here: Collection[str]) -> Table:
    """The same people in the same seats, with a new deal. Whoever a bot stood in for has their seat again."""
    room = table.require_over().room
    if person != room.host and not is_player(table, person):
        raise ForbiddenError(WORDS.say("online.no-seat"))
    holders = {seat.seat: seat.holder for seat in table.stored.seats}
    holders |= {seat: owner for seat, owner in room.kept_for.items() if owner in room.people}
    seats = [Seat(seat, room.people.get(holder, ""), holder) for seat, holder in holders.items()]
    host = room.host if room.host in here else person
    fresh = Room(room.people, room.patience, room.pace, room.by_invitation, host=host)
    return _lobby(table, seats, fresh, secrets.randbits(SEED_BITS))
