"""The routes of tables on one screen."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, TypeVar

from pydantic import Field

from vallum.coach.searcher import Searcher
from vallum.engine.registry import game_names
from vallum.i18n.catalogue import LANGUAGE
from vallum.service.backups.format import is_backup
from vallum.service.context import Call
from vallum.service.routing import Answer, Routes
from vallum.service.words import WORDS
from vallum.tables import requests
from vallum.tables.advice import chance_for, hints_for
from vallum.tables.bot_moves import after_bots, cards_on_offer
from vallum.tables.daily.results import note_advice
from vallum.tables.errors import RefusedError
from vallum.tables.opening import new_table, same_deal_again, table_from_record
from vallum.tables.presenting import presenter_of
from vallum.tables.replay import replay_scene
from vallum.tables.requests import BotMove, Moves, NewTable, OnScreen, Ticks
from vallum.tables.scene import in_own_words, scene
from vallum.tables.service import require_revision
from vallum.tables.table import HOST, Table
from vallum.tables.types.presenter import Facts
from vallum.tables.viewer import look_after_move, one_screen

T = TypeVar("T")
routes = Routes()


def _with_cards(table: Table) -> Table:
    if not table.game.spec.has_cards:
        raise RefusedError(WORDS.say("table.no-cards"))
    return table.require_playing()


async def _changed(call: Call, table_id: str, request: OnScreen, change: Callable[[Table], Table]) -> object:
    with in_own_words(await call.tables.local(table_id)):
        table = await call.tables.change(table_id, request.revision, change)
    return scene(table, after=request.revision, look=look_after_move(table, request.look))


async def opened(call: Call, table: Table) -> Answer:
    return Answer.of({"id": (await call.tables.add(table)).stored.id}, 201)


async def advised(call: Call, table: Table, work: Callable[[Searcher], T]) -> T:
    """All advice is worked out through this, so that a daily game's result can note it."""
    found = await call.service.thinker.think(work)
    await note_advice(call.tables, table)
    return found


def record_of(table: Table) -> Answer:
    """A finished game as a file to download."""
    game = table.require_over().game
    return Answer.file(f"{game.name}.txt", game.record(with_seed=not table.stored.settings.companion))


@cache
def _facts(language: str) -> dict[str, Facts]:
    return {name: presenter_of(name).facts() for name in game_names()}


@routes.get("/server", open_to="all")
async def reach(call: Call) -> object:
    return call.service.reach(is_host=not call.visitor)


@routes.get("/games", open_to="all")
async def games() -> object:
    return _facts(LANGUAGE.get())


@routes.post("/tables")
async def create(call: Call, request: NewTable) -> object:
    return await opened(call, new_table(request, call.database.folder, call.service.own_bots))


@routes.post("/records")
async def open_record(call: Call, request: bytes) -> object:
    if is_backup(request):
        raise RefusedError(WORDS.say("backup.not-a-record"))
    return await opened(call, table_from_record(request))


@routes.get("/tables/{table_id}")
async def look(call: Call, table_id: str, after: int | None = None, look: str | None = None) -> object:
    table = await call.tables.local(table_id)
    look = look if after in (None, table.stored.revision) else look_after_move(table, look)
    return scene(table, after=after, look=look)


@routes.get("/tables/{table_id}/offer/{seat}")
async def offer(call: Call, table_id: str, seat: str, verb: str | None = None) -> object:
    return cards_on_offer(await call.tables.local(table_id), HOST, seat, verb)


@routes.post("/tables/{table_id}/moves")
async def move(call: Call, table_id: str, request: Moves) -> object:
    def play(table: Table) -> Table:
        return one_screen(table, request.look).play(request.moves, rewind=request.rewind, passing=request.passing)

    return await _changed(call, table_id, request, play)


@routes.post("/tables/{table_id}/undo")
async def undo(call: Call, table_id: str, request: OnScreen) -> object:
    return await _changed(call, table_id, request, Table.undo)


@routes.post("/tables/{table_id}/abandon")
async def abandon(call: Call, table_id: str, request: OnScreen) -> object:
    return await _changed(call, table_id, request, Table.abandon)


@routes.post("/tables/{table_id}/bot")
async def bot_moves(call: Call, table_id: str, request: BotMove) -> object:
    """The page sets the pace, so no bot moves while nobody is looking."""
    table = require_revision(await call.tables.local(table_id), request.revision)
    if table.bot_due is None:
        raise RefusedError(WORDS.say("table.no-bot"))
    one_move = request.one_move or not table.stored.settings.companion
    later = await call.service.thinker.think(partial(after_bots, table, one_move=one_move))
    return await _changed(call, table_id, request, lambda _: later)


@routes.post("/tables/{table_id}/tick")
async def tick(call: Call, table_id: str, request: Ticks) -> object:
    return await _changed(call, table_id, request, lambda table: table.ticked(request.ticked))


@routes.post("/tables/{table_id}/answer")
async def answer(call: Call, table_id: str, request: requests.Answer) -> object:
    return await _changed(call, table_id, request, lambda table: table.answer(HOST, request.reply))


@routes.post("/tables/{table_id}/ask-again")
async def ask_again(call: Call, table_id: str, request: OnScreen) -> object:
    return await _changed(call, table_id, request, Table.ask_again)


@routes.get("/tables/{table_id}/hints")
async def hints(call: Call, table_id: str, look: str | None = None) -> object:
    table = _with_cards(await call.tables.local(table_id)).require_decision()
    return await advised(call, table, partial(hints_for, table=table, seen=one_screen(table, look).private_hands))


@routes.get("/tables/{table_id}/chance")
async def chance(call: Call, table_id: str, look: str | None = None) -> object:
    table = _with_cards(await call.tables.local(table_id))
    return await advised(call, table, partial(chance_for, table=table, seen=one_screen(table, look).private_hands))


@routes.post("/tables/{table_id}/again")
async def again(call: Call, table_id: str) -> object:
    return await opened(call, same_deal_again((await call.tables.local(table_id)).require_over()))


@routes.get("/tables/{table_id}/odds")
async def odds(call: Call, table_id: str) -> object:
    table = await call.tables.local(table_id)
    return {"revision": table.stored.revision, **presenter_of(table.game.name).odds(table.game)}


@routes.get("/tables/{table_id}/replay/{stop}")
async def replay(call: Call, table_id: str, stop: Annotated[int, Field(ge=0)]) -> object:
    return replay_scene((await call.tables.local(table_id)).require_over(), stop)


@routes.get("/tables/{table_id}/record")
async def record(call: Call, table_id: str) -> Answer:
    return record_of(await call.tables.local(table_id))
