"""What only the page asks about online tables and the server's reach. These routes are private."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Response
from fastapi.responses import JSONResponse

from vallum.bots.planner import Constraints
from vallum.server.links import with_code
from vallum.server.services import Parts, host_only
from vallum.server.visit import ThisVisit, Visit
from vallum.service.routes.tutorials import why_at
from vallum.tables.advice import chance_for, hints_for
from vallum.tables.bot_moves import cards_on_offer
from vallum.tables.links import links_of
from vallum.tables.online import hosting, talking
from vallum.tables.online.listing import progress
from vallum.tables.online.pauses import seats_in_play
from vallum.tables.presenting import presenter_of
from vallum.tables.replay import replay_scene
from vallum.tables.requests import Opening
from vallum.tables.scene import scene_at
from vallum.tables.table import HOST, Table
from vallum.tables.types.online import Takeover

router = APIRouter(prefix="/api", include_in_schema=False)
TABLE = "/v1/tables/{table_id}"

Place = Annotated[int, Path(ge=0)]


@router.post("/server/door", dependencies=[Depends(host_only)])
async def lan_listener(parts: Parts, body: Opening) -> Response:
    if body.open:
        await parts.lan_listener.open()
    else:
        await parts.lan_listener.close(for_good=True)
    return JSONResponse(parts.reach(is_host=True))


@router.post(f"{TABLE}/host", dependencies=[Depends(host_only)])
async def become_host(visit: ThisVisit) -> Response:
    return JSONResponse({"key": visit.parts.access.key(visit.table.stored.id, HOST)})


@router.get(f"{TABLE}/link")
async def link(visit: ThisVisit, own: bool = False) -> Response:
    access, person = visit.parts.access, visit.person
    visit.parts.allowances.hints.spend((visit.table_id, person))
    url = f"{access.shared_url or access.own_url}#/online/{visit.table_id}"
    return JSONResponse(
        await asyncio.to_thread(with_code, f"{url}/{access.key(visit.table_id, person)}" if own else url)
    )


@router.get(f"{TABLE}/listing")
async def listing(visit: ThisVisit) -> Response:
    stored = visit.table.stored
    names = [seat.name for seat in stored.seats]
    plain = {"id": stored.id, "status": stored.status, "updated": stored.updated, "names": names}
    return JSONResponse(plain | stored.summary | progress(visit.table))


@router.get(f"{TABLE}/takeover")
async def takeover(visit: ThisVisit) -> Response:
    return JSONResponse(
        Takeover(seconds=hosting.takeover_wait(visit.table, visit.person, visit.here, visit.host_left_at))
    )


@router.get(f"{TABLE}/odds")
async def odds(visit: ThisVisit) -> Response:
    """No hand bears on them."""
    table = visit.table.require_dealt()
    return JSONResponse({"revision": table.stored.revision, **presenter_of(table.game.name).odds(table.game)})


@router.get(f"{TABLE}/replay/{{stop}}")
async def replay(visit: ThisVisit, stop: Place) -> Response:
    return JSONResponse(replay_scene(visit.table.require_dealt().require_over(), stop))


@router.get(f"{TABLE}/share")
async def share(visit: ThisVisit) -> Response:
    return JSONResponse(links_of(visit.table.require_dealt()))


@router.get(f"{TABLE}/review")
async def review(visit: ThisVisit) -> Response:
    return JSONResponse(await visit.parts.reviews.ask(visit.table.require_dealt()))


@router.get(f"{TABLE}/moment/{{step}}")
async def moment(visit: ThisVisit, step: Place) -> Response:
    return JSONResponse(scene_at(visit.table.require_dealt().require_over(), step))


@router.get(f"{TABLE}/why/{{step}}/{{index}}")
async def why(visit: ThisVisit, step: Place, index: Place) -> Response:
    return JSONResponse(why_at(visit.table.require_dealt(), step, index))


@router.get(f"{TABLE}/offer/{{seat}}")
async def offer(visit: ThisVisit, seat: str) -> Response:
    return JSONResponse(cards_on_offer(visit.table.require_dealt(), visit.person, seat))


def _open_to_hints(visit: Visit) -> Table:
    table, person = visit.table, visit.person
    seats_in_play(table, person)
    visit.parts.allowances.hints.spend((visit.table_id, person))
    return table


@router.get(f"{TABLE}/hints")
async def hints(visit: ThisVisit) -> Response:
    """They play only the Events of whoever is to follow them."""
    table, person = _open_to_hints(visit), visit.person
    talking.require_invitation(table, person)
    followers = talking.advised_seat(table, person) or visit.viewer.seats
    constraints = Constraints(silent=(1 << len(table.stored.seats)) - 1 & ~followers)
    return JSONResponse(
        await visit.parts.online_thinker.think_for_person(
            partial(hints_for, table=table, constraints=constraints, seen=visit.viewer.private_hands)
        )
    )


@router.get(f"{TABLE}/chance")
async def chance(visit: ThisVisit) -> Response:
    work = partial(chance_for, table=_open_to_hints(visit), seen=visit.viewer.private_hands)
    return JSONResponse(await visit.parts.online_thinker.think_for_person(work))
