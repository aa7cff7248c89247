"""The public routes for the host, the lobby's seats and the next game. Docstrings go into the OpenAPI document."""

from contextlib import suppress

from fastapi import APIRouter, Response

from vallum.server.routes.online import REFUSED, admission, require_room_for_table
from vallum.server.services import caller_of
from vallum.server.visit import ThisVisit, Visit
from vallum.server.words import WORDS
from vallum.tables.errors import NoSuchTableError
from vallum.tables.online import hosting, lobby, next_lobby, requests
from vallum.tables.requests import Change
from vallum.tables.table import Table
from vallum.tables.types.online import Admission, Scene

router = APIRouter(prefix="/api/v1/tables/{table_id}", responses=REFUSED)


@router.post("/hosting", response_model=Scene)
async def change_host(visit: ThisVisit, body: requests.Hosting) -> Response:
    """Become the host, or as the host hand that on.

    A player may replace a host who is not connected: at once if the host has given up their seat in the game, and
    otherwise after the table's `patience`. Whoever made the table always may.
    """
    if body.to in ("me", visit.person):
        answer = await visit.change(
            lambda table, person: hosting.take_over(table, person, visit.here, visit.host_left_at)
        )
    else:
        answer = await visit.change(lambda table, person: hosting.hand_on(table, person, body.to))
    if (room := visit.table.room).host != visit.before.room.host:
        await visit.tell("new-host", name=room.people[room.host])
    return answer


@router.post("/add-seat", response_model=Scene)
async def add_seat(visit: ThisVisit, body: Change) -> Response:
    """The host adds a free seat, in the lobby."""
    return await visit.change(next_lobby.add_seat, body.revision)


@router.post("/remove-seat", response_model=Scene)
async def remove_seat(visit: ThisVisit, body: requests.Asking) -> Response:
    """The host removes a seat that is free or a bot's, in the lobby. The later seats move up."""
    return await visit.change(lambda table, person: next_lobby.remove_seat(table, person, body.seat), body.revision)


async def _next_table(visit: Visit) -> Table | None:
    """It may have been deleted since."""
    with suppress(NoSuchTableError):
        return await visit.parts.tables.online(visit.table.room.next_table or "")
    return None


async def _admit(visit: Visit, following: Table) -> Response:
    """Somebody who came to the old table after the new one was made joins that now."""
    person, table_id = visit.person, following.stored.id
    if person not in following.room.people:
        name, here = visit.table.room.people[person], visit.parts.audience.at(table_id).here()["people"]
        await visit.parts.tables.change(table_id, None, lambda table: lobby.join(table, person, name, here))
    return admission(visit.parts, table_id, person, 200)


async def _make_next_table(visit: Visit) -> Table:
    parts, caller = visit.parts, caller_of(visit.request)
    following = next_lobby.next_game(visit.table, visit.person, visit.here)
    await require_room_for_table(parts)
    if not caller.runs_server:
        parts.allowances.next_games.spend(caller.address)
    await parts.tables.add(following)
    await visit.store(lambda table: table.with_room(next_table=following.stored.id))
    await visit.tell("again", name=following.room.people[visit.person])
    return following


@router.post("/again", response_model=Admission)
async def play_again(visit: ThisVisit) -> Response:
    """Once the game is over, a player makes a lobby with the same people, seats and options, and gets their key to it.

    A table has one next game, so whoever asks second gets their key to the same one.
    """
    async with visit.parts.making_tables:
        visit.table = await visit.parts.tables.online(visit.table_id)
        following = await _next_table(visit) or await _make_next_table(visit)
    return await _admit(visit, following)


@router.post("/follow", response_model=Admission)
async def follow(visit: ThisVisit) -> Response:
    """Get your key to `room.next_table`. This never makes a table."""
    if not (following := await _next_table(visit)):
        raise NoSuchTableError(WORDS.say("online.no-next-game"))
    return await _admit(visit, following)
