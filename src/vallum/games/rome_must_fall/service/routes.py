"""Rome Must Fall's own routes: the player's sheet, solving, and advice."""

import asyncio
from typing import TYPE_CHECKING, Any, Literal

from vallum.core.errors import SheetError
from vallum.games.rome_must_fall.rules.notation import NOTATION
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.sheet import Sheet, built_in_sheet
from vallum.games.rome_must_fall.service.own_sheet import keep_sheet, own_sheet, sheet_in
from vallum.games.rome_must_fall.types import NoSolver, SolveStatus, Survival
from vallum.service.context import Call
from vallum.service.routes.one_screen import advised
from vallum.service.routing import Routes
from vallum.service.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.presenting.presenter import option
from vallum.tables.requests import Body
from vallum.tables.table import Table

if TYPE_CHECKING:
    from vallum.games.rome_must_fall.coach.solving import BackgroundSolver

routes = Routes()


def _solver(call: Call) -> "BackgroundSolver | None":
    """A browser has none."""
    return call.service.of_games.get(RULES.name)


async def _status(call: Call, sheet: Sheet) -> SolveStatus:
    solver = _solver(call)
    return await asyncio.to_thread(solver.status, sheet) if solver else NoSolver(state="no-solver")


async def _dice_table(call: Call, table_id: str) -> Table:
    table = await call.tables.local(table_id)
    if table.game.name != RULES.name:
        raise RefusedError(WORDS.say("table.no-sheet"))
    return table


@routes.get("/sheet", open_to="phones")  # for the built-in sheet, which the editor draws
async def sheets(call: Call) -> object:
    found: dict[str, Any] = {"built_in": built_in_sheet().as_json()}
    try:
        own = None if call.visitor else own_sheet(call.database.folder)
    except SheetError as problem:
        return found | {"own": None, "problem": str(problem)}
    return found | {"own": own and own.as_json(), "problem": None}


@routes.post("/sheet")
async def keep(call: Call, request: bytes) -> object:
    sheet = sheet_in(request)
    await call.database.write_files(lambda folder: keep_sheet(folder, sheet))
    return {"sheet": sheet.as_json()}


@routes.post("/sheet/check")
async def check(call: Call, request: bytes) -> object:
    sheet = sheet_in(request)
    return {"sheet": sheet.as_json(), "solve": await _status(call, sheet)}


@routes.post("/sheet/solve")
async def solve(call: Call, request: bytes) -> object:
    sheet = sheet_in(request)
    if solver := _solver(call):
        await asyncio.to_thread(solver.start, sheet)
    return await _status(call, sheet)


@routes.post("/sheet/stop")
async def stop(call: Call, request: Body) -> object:
    if solver := _solver(call):
        await asyncio.to_thread(solver.close)
    return {}


@routes.get("/tables/{table_id}/sheet")
async def sheet_of(call: Call, table_id: str) -> object:
    return (await _dice_table(call, table_id)).game.state.annex.as_json()


@routes.get("/tables/{table_id}/survival")
async def survival(call: Call, table_id: str, aim: Literal["survival", "brilliant"] = "survival") -> object:
    await call.service.thinker.prepare(RULES.name)  # a browser fetches NumPy only now
    from vallum.games.rome_must_fall.bot.boards import AIM
    from vallum.games.rome_must_fall.coach.survival import advise

    table = (await _dice_table(call, table_id)).require_decision()
    advice = await advised(call, table, lambda _: advise(table.game, AIM.read(aim)))
    options = {NOTATION.write(move): chance for move, chance in advice.options.items()}
    plan = [option(RULES, move) for move in advice.plan]
    revision = table.stored.revision
    return Survival(revision=revision, aim=aim, exact=advice.exact, chance=advice.chance, options=options, plan=plan)
