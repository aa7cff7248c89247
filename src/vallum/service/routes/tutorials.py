"""The routes of the guided first games, and of asking why a line of the log happened."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from vallum.coach.explanations import why
from vallum.coach.tutorials import tutorial_of
from vallum.engine.registry import rules_of
from vallum.service.context import Call
from vallum.service.routes.one_screen import opened
from vallum.service.routing import Routes
from vallum.service.words import WORDS
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.privacy import step_numbers
from vallum.tables.scene import words_of
from vallum.tables.table import Table

routes = Routes()

Place = Annotated[int, Field(ge=0)]


async def _begin_or_resume(call: Call, game: str, lesson: str | None) -> object:
    name = rules_of(game).name
    tutorial = tutorial_of(name, lesson)
    async with call.service.making_tables:
        if begun := await call.tables.tutorial_in_progress(name, tutorial.name):
            return {"id": begun}
        return await opened(call, Table.around(tutorial.start(), [], Settings(), {}, practice="lesson"))


@routes.post("/lessons/{game}")
async def learn_game(call: Call, game: str) -> object:
    return await _begin_or_resume(call, game, None)


@routes.post("/lessons/{game}/{lesson}")
async def learn_switch(call: Call, game: str, lesson: str) -> object:
    return await _begin_or_resume(call, game, lesson)


def why_at(table: Table, step: int, index: int) -> object:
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
    return why(game, history, step, index, words_of(table).extended("vallum.coach.explanations"))._asdict()


@routes.get("/tables/{table_id}/why/{step}/{index}")
async def why_here(call: Call, table_id: str, step: Place, index: Place) -> object:
    return why_at(await call.tables.local(table_id), step, index)
