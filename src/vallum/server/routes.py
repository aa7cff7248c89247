"""The page's own routes, under /api. They are private: they change together with the page."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.requests import HTTPConnection

from vallum.bots import SEARCHED_GAMES
from vallum.coach.adviser import Adviser
from vallum.core.errors import IllegalMoveError
from vallum.games import GAME
from vallum.server.advice import chance_for, hints_for
from vallum.server.games import presenter_of
from vallum.server.opening import new_table, same_deal_again, table_from_record
from vallum.server.requests import Answer, Change, Moves, NewTable
from vallum.server.scene import replay_scene, scene, words_of
from vallum.server.table import HOST, WORDS, RefusedError, Table
from vallum.server.tables import Tables

PAGE_OF_TABLES = 20

router = APIRouter(prefix="/api")


async def _tables(connection: HTTPConnection) -> Tables:
    tables: Tables = connection.app.state.tables
    return tables


async def _holder() -> str:
    """Who is asking. The server listens on loopback alone, so that is always its host."""
    return HOST


async def _adviser(connection: HTTPConnection) -> Adviser:
    adviser: Adviser = connection.app.state.adviser
    return adviser


AllTables = Annotated[Tables, Depends(_tables)]
TheAdviser = Annotated[Adviser, Depends(_adviser)]
Holder = Annotated[str, Depends(_holder)]


def _over(table: Table) -> Table:
    if table.playing:
        raise RefusedError(WORDS.say("table.not-over"))
    return table


def _with_cards(table: Table) -> Table:
    if table.game.name not in SEARCHED_GAMES:
        raise RefusedError(WORDS.say("table.no-cards"))
    return table.require_playing()


def _changed(
    tables: Tables, holder: str, table_id: str, request: Change, change: Callable[[Table], Table]
) -> JSONResponse:
    return JSONResponse(scene(tables.change(table_id, request.revision, change), holder, after=request.revision))


def _opened(tables: Tables, table: Table) -> JSONResponse:
    return JSONResponse({"id": tables.add(table).stored.id}, 201)


@router.get("/games")
async def games() -> JSONResponse:
    return JSONResponse({name: presenter_of(name).facts() for name in GAME.names.values()})


@router.get("/tables")
async def list_tables(
    tables: AllTables, playing: bool, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> JSONResponse:
    found = tables.store.listing(playing=playing, limit=PAGE_OF_TABLES + 1, offset=offset)
    return JSONResponse({"tables": found[:PAGE_OF_TABLES], "more": len(found) > PAGE_OF_TABLES})


@router.post("/tables")
async def create(tables: AllTables, request: NewTable) -> JSONResponse:
    return _opened(tables, new_table(request, tables.store.folder))


@router.post("/records")
async def open_record(tables: AllTables, request: Request) -> JSONResponse:
    return _opened(tables, table_from_record(await request.body()))


@router.get("/tables/{table_id}")
async def look(
    tables: AllTables, holder: Holder, table_id: str, after: int | None = None, look: str | None = None
) -> JSONResponse:
    return JSONResponse(scene(tables.get(table_id), holder, after=after, look=look))


@router.post("/tables/{table_id}/moves")
async def move(tables: AllTables, holder: Holder, table_id: str, request: Moves) -> JSONResponse:
    def play(table: Table) -> Table:
        try:
            return table.play(holder, request.moves, rewind=request.rewind, passing=request.passing)
        except IllegalMoveError as refusal:
            raise RefusedError(words_of(table).tell(refusal.reason)) from None

    return _changed(tables, holder, table_id, request, play)


@router.post("/tables/{table_id}/undo")
async def undo(tables: AllTables, holder: Holder, table_id: str, request: Change) -> JSONResponse:
    return _changed(tables, holder, table_id, request, Table.undo)


@router.post("/tables/{table_id}/abandon")
async def abandon(tables: AllTables, holder: Holder, table_id: str, request: Change) -> JSONResponse:
    return _changed(tables, holder, table_id, request, Table.abandon)


@router.post("/tables/{table_id}/bot")
async def bot_moves(
    tables: AllTables, adviser: TheAdviser, holder: Holder, table_id: str, request: Change
) -> JSONResponse:
    """The page sets the pace, so no bot moves while nobody is looking."""
    table = tables.at(table_id, request.revision)
    if (seat := table.bot_due) is None:
        raise RefusedError(WORDS.say("table.no-bot"))
    decision = await asyncio.to_thread(table.partners.decide, adviser, table.game, table.stored.talk, seat)
    return _changed(tables, holder, table_id, request, lambda table: table.after_bot(decision))


@router.post("/tables/{table_id}/answer")
async def answer(tables: AllTables, holder: Holder, table_id: str, request: Answer) -> JSONResponse:
    return _changed(tables, holder, table_id, request, lambda table: table.answer(holder, request.reply))


@router.post("/tables/{table_id}/ask-again")
async def ask_again(tables: AllTables, holder: Holder, table_id: str, request: Change) -> JSONResponse:
    return _changed(tables, holder, table_id, request, Table.ask_again)


@router.get("/tables/{table_id}/hints")
async def hints(tables: AllTables, adviser: TheAdviser, table_id: str) -> JSONResponse:
    return JSONResponse(await asyncio.to_thread(hints_for, adviser, _with_cards(tables.get(table_id))))


@router.get("/tables/{table_id}/chance")
async def chance(tables: AllTables, adviser: TheAdviser, table_id: str) -> JSONResponse:
    return JSONResponse(await asyncio.to_thread(chance_for, adviser, _with_cards(tables.get(table_id))))


@router.post("/tables/{table_id}/again")
async def again(tables: AllTables, table_id: str) -> JSONResponse:
    return _opened(tables, same_deal_again(_over(tables.get(table_id))))


@router.get("/tables/{table_id}/odds")
async def odds(tables: AllTables, table_id: str) -> JSONResponse:
    table = tables.get(table_id)
    return JSONResponse({"revision": table.stored.revision, **presenter_of(table.game.name).odds(table.game)})


@router.get("/tables/{table_id}/replay/{stop}")
async def replay(tables: AllTables, table_id: str, stop: Annotated[int, Path(ge=0)]) -> JSONResponse:
    return JSONResponse(replay_scene(_over(tables.get(table_id)), stop))


@router.get("/tables/{table_id}/record")
async def record(tables: AllTables, table_id: str) -> PlainTextResponse:
    game = _over(tables.get(table_id)).game
    return PlainTextResponse(game.record(), headers={"Content-Disposition": f'attachment; filename="{game.name}.txt"'})


@router.websocket("/tables/{table_id}/live")
async def live(tables: AllTables, table_id: str, socket: WebSocket) -> None:
    """Says the table's revision now and after each change. The page then asks for what it may see."""

    async def announce(changed: asyncio.Event) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            while True:
                changed.clear()
                await socket.send_json({"revision": tables.store.revision(table_id)})
                await changed.wait()

    await socket.accept()
    with tables.watching(table_id) as changed:
        announcing = asyncio.create_task(announce(changed))
        try:
            await socket.receive()  # the page never speaks here, so this is its leaving
        finally:
            announcing.cancel()
