"""The routes of the analysis. It is only for tables on one screen."""

from vallum.service.context import Call
from vallum.service.routing import Answer, Routes
from vallum.tables.analysis import analysable, line_so_far, table_to_analyse
from vallum.tables.requests import Analyse, Moment, TriedLine
from vallum.tables.service import require_revision

routes = Routes()


@routes.post("/tables/{table_id}/analysis")
async def analysis(call: Call, table_id: str, request: Analyse) -> object:
    """A daily game has none, so there is no advice to note."""
    table = analysable(await call.tables.local(table_id))
    return await call.service.analyses.ask(call.service.thinker, table, request)


@routes.post("/tables/{table_id}/analysis/line")
async def line(call: Call, table_id: str, request: TriedLine) -> object:
    return line_so_far(require_revision(analysable(await call.tables.local(table_id)), request.revision), request)


@routes.post("/tables/{table_id}/analysis/table")
async def open_table(call: Call, table_id: str, request: Moment) -> object:
    table, opened = table_to_analyse((await call.tables.get(table_id)).require_over(), request.step)
    await call.tables.add(table)
    return Answer.of(opened, 201)
