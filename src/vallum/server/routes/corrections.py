"""The routes by which the position editor corrects a game on one screen. They are private."""

from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse

from vallum.coach.companion.positions import latest_position, with_piles_of
from vallum.core.errors import PositionError
from vallum.engine.correcting import board_of, correct
from vallum.engine.match import Match
from vallum.engine.starting import from_position
from vallum.server.services import AllTables, host_only
from vallum.server.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.requests import Draft
from vallum.tables.service import require_revision
from vallum.tables.table import Table

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


class Correction(Draft):
    revision: int
    """The one that the editor opened on."""


def _editable(table: Table) -> Table:
    if table.is_private:
        raise RefusedError(WORDS.say("uncorrectable.private"))
    if table.playing and table.tutorial:
        raise RefusedError(WORDS.say("uncorrectable.lesson"))
    if not table.game.state.turn:
        raise RefusedError(WORDS.say("uncorrectable.setting-up"))
    return table


def _correct(game: Match, draft: Draft) -> Match:
    correct(game, with_piles_of(game, draft.position, draft.crises_left))
    return game


def corrected(table: Table, draft: Draft) -> Table:
    """Away from a real table, a game whose board has been changed is practice from then on."""
    game, first = _correct(_editable(table.require_playing()).game.copy(), draft), len(table.game.steps)
    if len(game.steps) == first:
        return table.amended()
    changed = table.moved(game, [*table.stored.marks, first], first)
    if table.stored.settings.companion:
        return changed
    return replace(changed, stored=replace(changed.stored, summary={"practice": "play"} | changed.stored.summary))


@router.get("/tables/{table_id}/position")
async def position_of(tables: AllTables, table_id: str) -> JSONResponse:
    game = _editable(await tables.local(table_id)).game
    return JSONResponse(latest_position(game) if game.outcome else board_of(game))


@router.post("/tables/{table_id}/correction/check")
async def check(tables: AllTables, table_id: str, request: Correction) -> JSONResponse:
    """The answer has the corrected position, if a game of its own could start there."""
    table = _editable(require_revision(await tables.local(table_id), request.revision).require_playing())
    game, position = _correct(table.game.copy().start(manual=True), request), None
    with suppress(PositionError):
        position = from_position(game.position(), manual=True).position()
    return JSONResponse({"position": position})


@router.post("/tables/{table_id}/correction")
async def make(tables: AllTables, table_id: str, request: Correction) -> JSONResponse:
    await tables.local(table_id)
    await tables.change(table_id, request.revision, lambda table: corrected(table, request))
    return JSONResponse({"id": table_id})
