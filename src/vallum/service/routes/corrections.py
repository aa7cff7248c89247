"""The routes by which the position editor corrects a game on one screen."""

from contextlib import suppress
from dataclasses import replace

from vallum.coach.companion.positions import latest_position, with_piles_of
from vallum.core.errors import PositionError
from vallum.engine.correcting import board_of, correct
from vallum.engine.match import Match
from vallum.engine.starting import from_position
from vallum.service.context import Call
from vallum.service.routing import Routes
from vallum.service.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.requests import Draft
from vallum.tables.service import require_revision
from vallum.tables.table import Table

routes = Routes()


class Correction(Draft):
    revision: int
    """The one that the editor opened on."""


def _editable(table: Table) -> Table:
    if table.is_private:
        raise RefusedError(WORDS.say("uncorrectable.private"))
    if table.playing and table.tutorial:
        raise RefusedError(WORDS.say("uncorrectable.lesson"))
    if table.playing and "daily" in table.stored.summary:
        raise RefusedError(WORDS.say("uncorrectable.daily"))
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


@routes.get("/tables/{table_id}/position")
async def position_of(call: Call, table_id: str) -> object:
    game = _editable(await call.tables.local(table_id)).game
    return latest_position(game) if game.outcome else board_of(game)


@routes.post("/tables/{table_id}/correction/check")
async def check(call: Call, table_id: str, request: Correction) -> object:
    """The answer has the corrected position, if a game of its own could start there."""
    table = _editable(require_revision(await call.tables.local(table_id), request.revision).require_playing())
    game, position = _correct(table.game.copy().start(manual=True), request), None
    with suppress(PositionError):
        position = from_position(game.position(), manual=True).position()
    return {"position": position}


@routes.post("/tables/{table_id}/correction")
async def make(call: Call, table_id: str, request: Correction) -> object:
    await call.tables.local(table_id)
    await call.tables.change(table_id, request.revision, lambda table: corrected(table, request))
    return {"id": table_id}
