"""The routes of tables on one screen, which are the host's. They are private: they change together with the page."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from fastapi.responses import JSONResponse, PlainTextResponse

from vallum.engine.registry import game_names
from vallum.i18n.catalogue import LANGUAGE
from vallum.server.records import record_of
from vallum.server.services import AllTables, Parts, host_only
from vallum.server.words import WORDS
from vallum.tables.advice import chance_for, hints_for
from vallum.tables.bot_moves import after_bots, cards_on_offer
from vallum.tables.errors import RefusedError
from vallum.tables.opening import new_table, same_deal_again, table_from_record
from vallum.tables.presenting import presenter_of
from vallum.tables.replay import replay_scene
from vallum.tables.requests import Answer, BotMove, Moves, NewTable, OnScreen, Ticks
from vallum.tables.scene import in_own_words, scene
from vallum.tables.service import Tables, require_revision
from vallum.tables.table import HOST, Table
from vallum.tables.types.presenter import Facts
from vallum.tables.viewer import look_after_move, one_screen

open_router = APIRouter(prefix="/api", include_in_schema=False)
router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


def _with_cards(table: Table) -> Table:
    if not table.game.spec.has_cards:
        raise RefusedError(WORDS.say("table.no-cards"))
    return table.require_playing()


async def _changed(tables: Tables, table_id: str, request: OnScreen, change: Callable[[Table], Table]) -> JSONResponse:
    with in_own_words(await tables.local(table_id)):
        table = await tables.change(table_id, request.revision, change)
    return JSONResponse(scene(table, after=request.revision, look=look_after_move(table, request.look)))


async def opened(tables: Tables, table: Table) -> JSONResponse:
    return JSONResponse({"id": (await tables.add(table)).stored.id}, 201)


@cache
def _facts(language: str) -> dict[str, Facts]:
    return {name: presenter_of(name).facts() for name in game_names()}


@open_router.get("/games")
async def games() -> JSONResponse:
    return JSONResponse(_facts(LANGUAGE.get()))


@router.post("/tables")
async def create(tables: AllTables, parts: Parts, request: NewTable) -> JSONResponse:
    return await opened(tables, new_table(request, parts.database.folder, parts.own_bots))


@router.post("/records")
async def open_record(tables: AllTables, request: Request) -> JSONResponse:
    return await opened(tables, table_from_record(await request.body()))


@router.get("/tables/{table_id}")
async def look(tables: AllTables, table_id: str, after: int | None = None, look: str | None = None) -> JSONResponse:
    table = await tables.local(table_id)
    look = look if after in (None, table.stored.revision) else look_after_move(table, look)
    return JSONResponse(scene(table, after=after, look=look))


@router.get("/tables/{table_id}/offer/{seat}")
async def offer(tables: AllTables, table_id: str, seat: str) -> JSONResponse:
    return JSONResponse(cards_on_offer(await tables.local(table_id), HOST, seat))


@router.post("/tables/{table_id}/moves")
async def move(tables: AllTables, table_id: str, request: Moves) -> JSONResponse:
    def play(table: Table) -> Table:
        return one_screen(table, request.look).play(request.moves, rewind=request.rewind, passing=request.passing)

    return await _changed(tables, table_id, request, play)


@router.post("/tables/{table_id}/undo")
async def undo(tables: AllTables, table_id: str, request: OnScreen) -> JSONResponse:
    return await _changed(tables, table_id, request, Table.undo)


@router.post("/tables/{table_id}/abandon")
async def abandon(tables: AllTables, table_id: str, request: OnScreen) -> JSONResponse:
    return await _changed(tables, table_id, request, Table.abandon)


@router.post("/tables/{table_id}/bot")
async def bot_moves(tables: AllTables, parts: Parts, table_id: str, request: BotMove) -> JSONResponse:
    """The page sets the pace, so no bot moves while nobody is looking."""
    table = require_revision(await tables.local(table_id), request.revision)
    if table.bot_due is None:
        raise RefusedError(WORDS.say("table.no-bot"))
    one_move = request.one_move or not table.stored.settings.companion
    later = await asyncio.to_thread(after_bots, table, parts.adviser, one_move=one_move)
    return await _changed(tables, table_id, request, lambda _: later)


@router.post("/tables/{table_id}/tick")
async def tick(tables: AllTables, table_id: str, request: Ticks) -> JSONResponse:
    return await _changed(tables, table_id, request, lambda table: table.ticked(request.ticked))


@router.post("/tables/{table_id}/answer")
async def answer(tables: AllTables, table_id: str, request: Answer) -> JSONResponse:
    return await _changed(tables, table_id, request, lambda table: table.answer(HOST, request.reply))


@router.post("/tables/{table_id}/ask-again")
async def ask_again(tables: AllTables, table_id: str, request: OnScreen) -> JSONResponse:
    return await _changed(tables, table_id, request, Table.ask_again)


@router.get("/tables/{table_id}/hints")
async def hints(tables: AllTables, parts: Parts, table_id: str, look: str | None = None) -> JSONResponse:
    table = _with_cards(await tables.local(table_id)).require_decision()
    return JSONResponse(
        await asyncio.to_thread(hints_for, parts.adviser, table, seen=one_screen(table, look).private_hands)
    )


@router.get("/tables/{table_id}/chance")
async def chance(tables: AllTables, parts: Parts, table_id: str, look: str | None = None) -> JSONResponse:
    table = _with_cards(await tables.local(table_id))
    return JSONResponse(
        await asyncio.to_thread(chance_for, parts.adviser, table, seen=one_screen(table, look).private_hands)
    )


@router.post("/tables/{table_id}/again")
async def again(tables: AllTables, table_id: str) -> JSONResponse:
    return await opened(tables, same_deal_again((await tables.local(table_id)).require_over()))


@router.get("/tables/{table_id}/odds")
async def odds(tables: AllTables, table_id: str) -> JSONResponse:
    table = await tables.local(table_id)
    return JSONResponse({"revision": table.stored.revision, **presenter_of(table.game.name).odds(table.game)})


@router.get("/tables/{table_id}/replay/{stop}")
async def replay(tables: AllTables, table_id: str, stop: Annotated[int, Path(ge=0)]) -> JSONResponse:
    return JSONResponse(replay_scene((await tables.local(table_id)).require_over(), stop))


@router.get("/tables/{table_id}/record")
async def record(tables: AllTables, table_id: str) -> PlainTextResponse:
    return record_of(await tables.local(table_id))
