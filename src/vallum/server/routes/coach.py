"""The coach's routes: reviews and retries, and positions. All are private."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from fastapi.responses import JSONResponse

from vallum.coach.companion.positions import with_crises_left
from vallum.core.errors import PositionError
from vallum.core.files import decode
from vallum.engine.starting import from_position
from vallum.server.routes.one_screen import opened
from vallum.server.services import AllTables, Parts, host_only
from vallum.tables.opening import table_from_position, tried_again
from vallum.tables.requests import Draft, FromPosition, Retry
from vallum.tables.scene import scene_at

open_router = APIRouter(prefix="/api", include_in_schema=False)
router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])

Step = Annotated[int, Path(ge=0)]


@router.get("/tables/{table_id}/review")
async def review(parts: Parts, table_id: str) -> JSONResponse:
    return JSONResponse(parts.reviews.ask(await parts.tables.local(table_id)))


@router.get("/tables/{table_id}/moment/{step}")
async def moment(tables: AllTables, table_id: str, step: Step) -> JSONResponse:
    return JSONResponse(scene_at((await tables.local(table_id)).require_over(), step))


@open_router.get("/v1/tables/{table_id}/review")
async def online_review(parts: Parts, table_id: str) -> JSONResponse:
    return JSONResponse(parts.reviews.ask((await parts.tables.online(table_id)).require_dealt()))


@open_router.get("/v1/tables/{table_id}/moment/{step}")
async def online_moment(tables: AllTables, table_id: str, step: Step) -> JSONResponse:
    return JSONResponse(scene_at((await tables.online(table_id)).require_dealt().require_over(), step))


@router.post("/tables/{table_id}/retry")
async def retry(tables: AllTables, table_id: str, request: Retry) -> JSONResponse:
    return await opened(
        tables, tried_again((await tables.get(table_id)).require_over(), request.step, new_deal=request.new_deal)
    )


@router.post("/positions/read")
async def read_position(request: Request) -> JSONResponse:
    return JSONResponse(from_position(decode(await request.body(), PositionError), manual=True).position())


@router.post("/positions/check")
async def check_position(request: Draft) -> JSONResponse:
    return JSONResponse(with_crises_left(request.position, request.crises_left).position())


@router.post("/positions")
async def open_position(tables: AllTables, request: FromPosition) -> JSONResponse:
    return await opened(tables, table_from_position(request))
