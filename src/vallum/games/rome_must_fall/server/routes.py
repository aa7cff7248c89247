"""Rome Must Fall's own routes: the player's sheet, solving, and advice. They are private, as the others are."""

import asyncio
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse

from vallum.core.errors import SheetError
from vallum.games.rome_must_fall.bot.boards import AIM
from vallum.games.rome_must_fall.coach.solving import BackgroundSolver
from vallum.games.rome_must_fall.coach.survival import advise
from vallum.games.rome_must_fall.rules.notation import NOTATION
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.sheet import Sheet, built_in_sheet
from vallum.games.rome_must_fall.server.own_sheet import keep_sheet, own_sheet, sheet_in
from vallum.games.rome_must_fall.types import Survival
from vallum.server.services import AllTables, Parts, caller_of, host_only
from vallum.server.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.presenting.presenter import option
from vallum.tables.requests import Body
from vallum.tables.table import Table

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])
OPEN_TO_PHONES = {("GET", "/api/sheet")}  # for the built-in sheet, which the editor draws


async def _solver(parts: Parts) -> BackgroundSolver:
    solver: BackgroundSolver = parts.of_games[RULES.name]
    return solver


async def _folder(parts: Parts) -> Path:
    return parts.database.folder


async def _sent_sheet(request: Request) -> Sheet:
    return sheet_in(await request.body())


async def _dice_table(tables: AllTables, table_id: str) -> Table:
    table = await tables.local(table_id)
    if table.game.name != RULES.name:
        raise RefusedError(WORDS.say("table.no-sheet"))
    return table


Solver = Annotated[BackgroundSolver, Depends(_solver)]
Folder = Annotated[Path, Depends(_folder)]
SentSheet = Annotated[Sheet, Depends(_sent_sheet)]
DiceTable = Annotated[Table, Depends(_dice_table)]


@router.get("/sheet")
async def sheets(folder: Folder, request: Request) -> JSONResponse:
    found: dict[str, Any] = {"built_in": built_in_sheet().as_json()}
    try:
        own = own_sheet(folder) if caller_of(request).runs_server else None
    except SheetError as problem:
        return JSONResponse(found | {"own": None, "problem": str(problem)})
    return JSONResponse(found | {"own": own and own.as_json(), "problem": None})


@router.post("/sheet")
async def keep(folder: Folder, sheet: SentSheet) -> JSONResponse:
    keep_sheet(folder, sheet)
    return JSONResponse({"sheet": sheet.as_json()})


@router.post("/sheet/check")
def check(solver: Solver, sheet: SentSheet) -> JSONResponse:
    return JSONResponse({"sheet": sheet.as_json(), "solve": solver.status(sheet)})


@router.post("/sheet/solve")
def solve(solver: Solver, sheet: SentSheet) -> JSONResponse:
    solver.start(sheet)
    return JSONResponse(solver.status(sheet))


@router.post("/sheet/stop")
def stop(solver: Solver, request: Body) -> JSONResponse:
    solver.close()
    return JSONResponse({})


@router.get("/tables/{table_id}/sheet")
async def sheet_of(table: DiceTable) -> JSONResponse:
    return JSONResponse(table.game.state.annex.as_json())


@router.get("/tables/{table_id}/survival")
async def survival(table: DiceTable, aim: Literal["survival", "brilliant"] = "survival") -> JSONResponse:
    advice = await asyncio.to_thread(advise, table.require_decision().game, AIM.read(aim))
    options = {NOTATION.write(move): chance for move, chance in advice.options.items()}
    plan = [option(RULES, move) for move in advice.plan]
    revision = table.stored.revision
    return JSONResponse(
        Survival(revision=revision, aim=aim, exact=advice.exact, chance=advice.chance, options=options, plan=plan)
    )
