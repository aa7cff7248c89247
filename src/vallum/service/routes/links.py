"""The routes that write and read links to deals and games."""

from datetime import date

from vallum.service.context import Call
from vallum.service.routes.one_screen import opened
from vallum.service.routing import Routes
from vallum.service.storage import daily
from vallum.tables.links import contents_of, links_of, table_from_link
from vallum.tables.requests import Body

routes = Routes()


class LinkToRead(Body):
    link: str
    day: date
    """Today, for the reader."""


class LinkToOpen(Body):
    link: str
    watch: bool = False


@routes.get("/tables/{table_id}/share")
async def share(call: Call, table_id: str) -> object:
    return links_of(await call.tables.local(table_id))


@routes.post("/links/read")
async def read(call: Call, request: LinkToRead) -> object:
    """Once the reader has had their go at today's deal, a link to it is like any other."""
    held = contents_of(request.link, request.day)
    if held["is_daily"]:
        result = await call.database.read(lambda store: daily.find(store, held["summary"]["game"], request.day))
        held["is_daily"] = result is None or result.state == "playing"
    return held


@routes.post("/links/open")
async def open_link(call: Call, request: LinkToOpen) -> object:
    return await opened(call, table_from_link(request.link, watch=request.watch))
