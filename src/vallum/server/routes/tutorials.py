"""The routes of the guided first games, and of asking why a line of the log happened. They are private."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from fastapi.responses import JSONResponse

from vallum.coach.explanations import why
from vallum.coach.tutorials import tutorial_of
from vallum.engine.registry import rules_of
from vallum.server.routes.one_screen import opened
from vallum.server.services import AllTables, Parts, host_only
from vallum.server.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.privacy import step_numbers
from vallum.tables.scene import words_of
from vallum.tables.table import Table

open_router = APIRouter(prefix="/api", include_in_schema=False)
router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])

Place = Annotated[int, Path(ge=0)]


@router.post("/lessons/{game}")
async def begin_or_resume(parts: Parts, game: str) -> JSONResponse:
    name = rules_of(game).name
    async with parts.making_tables:
        if begun := await parts.tables.tutorial_in_progress(name):
            return JSONResponse({"id": begun})
        return await opened(
            parts.tables, Table.around(tutorial_of(name).start(), [], Settings(), {}, practice="lesson")
        )


def _why(table: Table, step: int, index: int) -> JSONResponse:
    """With private hands, it is worked out from what a watcher sees."""
    game, history = table.game, list(table.game.history)
    numbers = step_numbers(game)[: len(history)]
    places = [
        (at, each) for at, number in enumerate(numbers) if number == step for each in range(len(history[at].happenings))
    ]
    if index >= len(places):
        raise RefusedError(WORDS.say("table.stale"))
    step, index = places[index]
    if table.is_private:
        public = (game.rules.visible_happening(game.state, each, 0) for each in history[step].happenings)
        history[step] = replace(history[step], happenings=tuple(public))
    return JSONResponse(
        why(game.name, history, step, index, words_of(table).extended("vallum.coach.explanations"))._asdict()
    )


@router.get("/tables/{table_id}/why/{step}/{index}")
async def why_here(tables: AllTables, table_id: str, step: Place, index: Place) -> JSONResponse:
    return _why(await tables.local(table_id), step, index)


@open_router.get("/v1/tables/{table_id}/why/{step}/{index}")
async def why_online(tables: AllTables, table_id: str, step: Place, index: Place) -> JSONResponse:
    return _why((await tables.online(table_id)).require_dealt(), step, index)
