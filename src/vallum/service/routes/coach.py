"""The coach's routes: reviews and retries, and positions."""

from typing import Annotated

from pydantic import Field

from vallum.coach.companion.positions import with_crises_left
from vallum.core.errors import PositionError
from vallum.core.files import decode
from vallum.engine.starting import from_position
from vallum.service.context import Call
from vallum.service.routes.one_screen import opened
from vallum.service.routing import Routes
from vallum.tables.opening import table_from_position, tried_again
from vallum.tables.requests import Body, Draft, FromPosition, Retry
from vallum.tables.scene import scene_at

routes = Routes()

Step = Annotated[int, Field(ge=0)]


@routes.get("/tables/{table_id}/review")
async def review(call: Call, table_id: str) -> object:
    return await call.service.reviews.ask(await call.tables.local(table_id))


@routes.post("/tables/{table_id}/review/stop")
async def stop_review(call: Call, table_id: str, request: Body) -> object:
    call.service.reviews.stop((await call.tables.local(table_id)).stored.id)
    return {}


@routes.get("/tables/{table_id}/moment/{step}")
async def moment(call: Call, table_id: str, step: Step) -> object:
    return scene_at((await call.tables.local(table_id)).require_over(), step)


@routes.post("/tables/{table_id}/retry")
async def retry(call: Call, table_id: str, request: Retry) -> object:
    table = (await call.tables.get(table_id)).require_over()
    return await opened(call, tried_again(table, request.step, new_deal=request.new_deal))


@routes.post("/positions/read")
async def read_position(request: bytes) -> object:
    return from_position(decode(request, PositionError), manual=True).position()


@routes.post("/positions/check")
async def check_position(request: Draft) -> object:
    return with_crises_left(request.position, request.crises_left).position()


@routes.post("/positions")
async def open_position(call: Call, request: FromPosition) -> object:
    return await opened(call, table_from_position(request))
