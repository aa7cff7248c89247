"""The lobby, and who holds each seat."""

import secrets
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast

from vallum.bots import SEARCHING
from vallum.coach.partners import seat_bots
from vallum.core.errors import OptionError
from vallum.engine.options import read_name
from vallum.engine.registry import spec_of
from vallum.engine.starting import from_options
from vallum.engine.windows import with_windows
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.i18n.vocabulary import SEAT, squash
from vallum.tables.errors import ForbiddenError, RefusedError, TooManyError
from vallum.tables.model import Seat
from vallum.tables.online.hosting import require_host
from vallum.tables.online.requests import NewOnlineTable
from vallum.tables.opening import new_game_for, settings_for
from vallum.tables.room import Room
from vallum.tables.table import BOT, HOST, OPEN, WORDS, Table

SEED_BITS = 128
FEWEST_PLAYERS = 2
MOST_PEOPLE = 40


def open_lobby(request: NewOnlineTable) -> Table:
    """Its game is dealt again at the start, with the roles that were picked."""
    if not spec_of(request.game).has_online_play or request.players == 1:
        raise OptionError(WORDS.say("online.solo"))
    options = request.options()
    game = new_game_for(request.game, options, (request.seed or "").strip() or str(secrets.randbits(SEED_BITS)))
    bots, dealt = seat_bots(game, request.bots), game.rules.roles(game.state) or []
    about = {"host_knows_deal": True} if request.private_hands and (request.seed or "").strip() else {}
    table = Table.around(game, [], settings_for(game, request), bots, online=True, lobby=True, **about)
    roles = {SEAT[seat]: dealt[seat] for seat, role in enumerate(request.roles or ()) if role}
    room = Room({HOST: request.name}, request.patience, request.pace, request.advice_by_invitation, roles=roles)
    own = next((seat.seat for seat in table.stored.seats if seat.holder == HOST), None)
    seats = [
        replace(seat, name=request.name)
        if seat.seat == own
        else replace(seat, holder=OPEN)
        if seat.holder == HOST
        else seat
        for seat in table.stored.seats
    ]
    return replace(
        table, stored=replace(table.stored, room=room, seats=tuple(seats), summary=table.stored.summary | {"roles": []})
    )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def new_person() -> str:
    return f"guest-{secrets.token_hex(4)}"


def join(table: Table, person: str, name: str, here: Collection[str]) -> Table:
    """Or take a new name. When the table is full, somebody who has neither a seat nor a connection is forgotten."""
    people = dict(table.room.people)
    if any(_folded(other) == _folded(name) for who, other in people.items() if who != person):
        raise RefusedError(WORDS.say("online.name-taken", name=name))
    if person not in people and len(people) >= MOST_PEOPLE:
        needed = {HOST, table.room.host, *table.room.kept_for.values(), *(seat.holder for seat in table.stored.seats)}
        gone = [who for who in people if who not in here and who not in needed]
        if not gone:
            raise TooManyError(WORDS.say("online.full", limit=MOST_PEOPLE))
        del people[gone[0]]
    seats = tuple(replace(seat, name=name) if seat.holder == person else seat for seat in table.stored.seats)
    return table.with_room(people=people | {person: name}).amended(seats=seats)


def seat_named(table: Table, typed: str) -> Seat:
    seats = table.stored.seats
    return seats[read_name("seat", SEAT.subset("seat", (1 << len(seats)) - 1), typed)]


def _holder(table: Table, person: str, typed: str) -> str:
    if typed in table.room.people:
        return typed
    named = {"me": person, "nobody": OPEN}.get(squash(typed))
    return BOT + SEARCHING[read_name("to", SEARCHING, typed)] if named is None else named


def _kept_for(table: Table, person: str, seat: Seat, holder: str) -> dict[str, str]:
    """Whoever gets a seat sees its hand, so only its own player may give it to another person, or free it."""
    others = {each: owner for each, owner in table.room.kept_for.items() if each != seat.seat}
    owner = table.room.kept_for.get(seat.seat, seat.holder)
    if holder == owner or (not holder.startswith(BOT) and (owner == OPEN or seat.holder == person)):
        return others
    if holder in table.room.people:
        name = table.room.people.get(owner)
        raise RefusedError(WORDS.say("online.private-seat", name=name) if name else WORDS.say("online.private-bot"))
    return others | {seat.seat: owner or holder}


def hand_over(table: Table, person: str, typed_seat: str, to: str, here: Collection[str]) -> Table:
    """Anybody may take a free seat or leave their own. The host may do more, but not unseat a player who is here."""
    seat, holder, room = seat_named(table.require_playing(), typed_seat), _holder(table, person, to), table.room
    if seat.holder == holder:
        return table
    is_taking = holder == person and (seat.holder == OPEN or room.kept_for.get(seat.seat) == person)
    is_leaving = seat.holder == person and holder == OPEN
    if not (is_taking or is_leaving or person == room.host):
        raise RefusedError(WORDS.say("online.taken")) if holder == person else ForbiddenError(WORDS.say("online.host"))
    if not room.lobby and seat.holder != person and seat.holder in here:
        raise RefusedError(WORDS.say("online.still-here", name=seat.name))
    kept_for = _kept_for(table, person, seat, holder) if table.is_private and not room.lobby else {}
    seats = tuple(
        Seat(seat.seat, room.people.get(holder, ""), holder) if each is seat else each for each in table.stored.seats
    )
    talk, holders = table.stored.talk, {each.holder for each in seats}
    talk = replace(
        talk,
        asking=None,
        always=tuple(each for each in talk.always if not each.startswith(seat.seat)),
        granted=tuple(each for each in talk.granted if not each.startswith(seat.seat)),
    )
    summary = table.stored.summary | {"bots": sum(each.holder.startswith(BOT) for each in seats)}
    return table.amended(seats=seats, talk=talk, summary=summary).with_room(
        kept_for=kept_for,
        shown=tuple(each for each in room.shown if each != seat.seat),
        pauses={each: pauses for each, pauses in room.pauses.items() if each != seat.seat},
        holding=tuple(each for each in room.holding if each in holders),
        proposal=None,
        suggestions={},
    )


def pick_role(table: Table, person: str, typed_seat: str, typed_role: str | None) -> Table:
    seat, room = seat_named(table, typed_seat), table.room
    if not room.lobby:
        raise RefusedError(WORDS.say("online.started"))
    if seat.holder != person and (person != room.host or seat.holder in room.people):
        raise ForbiddenError(WORDS.say("table.not-your-seat"))
    roles = {each: role for each, role in room.roles.items() if each != seat.seat}
    if typed_role:
        words = cast(CardGameRuleset[Any], table.game.rules).words.role
        if (role := words[read_name("role", words, typed_role)]) in roles.values():
            raise RefusedError(WORDS.say("online.role-taken"))
        roles[seat.seat] = role
    return table.with_room(roles=roles)


def start(table: Table, person: str) -> Table:
    """Seats that nobody has taken are left out."""
    require_host(table, person)
    stored, room, earlier = table.require_playing().stored, table.room, table.game.header.options
    if not room.lobby:
        raise RefusedError(WORDS.say("online.started"))
    taken = [seat for seat in stored.seats if seat.holder != OPEN]
    if len(taken) < FEWEST_PLAYERS:
        raise RefusedError(WORDS.say("online.too-few"))
    renamed = {seat.seat: SEAT[place] for place, seat in enumerate(taken)}
    roles = [room.roles.get(seat.seat) for seat in taken]
    options = replace(earlier, players=len(taken), roles=roles, first=renamed.get(earlier.first or ""))
    game = from_options(table.game.name, options, table.game.seed).start(manual=False)
    game, _ = with_windows(game, every=stored.settings.private_hands)
    seats = tuple(replace(seat, seat=renamed[seat.seat]) for seat in taken)
    seated = table.amended(seats=seats).with_room(lobby=False, roles={})
    return seated.moved(game, (), None, lobby=False)
