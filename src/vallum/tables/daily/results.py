"""What is kept of each daily deal. Deleting its game neither frees the day nor ends a streak."""

import json
from collections.abc import Collection
from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

from vallum.tables.errors import RefusedError
from vallum.tables.model import StoredTable
from vallum.tables.service import Tables
from vallum.tables.table import WORDS, Table
from vallum.tables.types.daily import DailyState

VERSION = 1


class BotGame(BaseModel):
    """A bot's game of the same deal, as far as it has got."""

    model_config = ConfigDict(frozen=True)

    level: str
    turn: int
    won: bool | None
    record: str


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    game: str
    day: date
    table: str
    state: DailyState
    turn: int
    hints: int
    """The number of turns in which any advice was given."""
    undos: int
    seen: bool = False
    """The same deal had been opened at another table before this game ended."""
    bot: BotGame | None = None


def read_result(text: str) -> Result | None:
    """A damaged one counts as none. One of a later release is refused, so that nothing is written over it."""
    try:
        fields = json.loads(text)
        if fields["version"] > VERSION:
            raise RefusedError(WORDS.say("daily.newer"))
        return Result.model_validate(fields)
    except (ValueError, TypeError, KeyError):
        return None


def result_of(table: StoredTable, earlier: Result | None = None) -> Result:
    summary = table.summary
    return Result(
        game=summary["game"],
        day=summary["daily"],
        table=table.id,
        state=("won" if summary["won"] else "lost") if table.status == "finished" else table.status,
        turn=summary["turn"],
        hints=len(summary.get("advised_turns", ())),
        undos=summary.get("undos", 0),
        seen=bool(earlier and earlier.seen),
        bot=earlier.bot if earlier else None,
    )


def _lacks_note(table: Table) -> bool:
    summary = table.stored.summary
    return "daily" in summary and table.playing and summary["turn"] not in summary.get("advised_turns", ())


def _with_note(table: Table) -> Table:
    summary = table.stored.summary
    if not _lacks_note(table):
        return table.amended()
    return table.amended(summary=summary | {"advised_turns": [*summary.get("advised_turns", ()), summary["turn"]]})


async def note_advice(tables: Tables, table: Table) -> None:
    """Before advice is sent, a daily game stores the turn in which it was given."""
    if _lacks_note(table):
        await tables.change(table.stored.id, None, _with_note)


def streak(finished: Collection[date], day: date) -> int:
    """The days in a row, up to this one, whose deal was played to its end. The last may still be to come."""
    days = {each.toordinal() for each in finished}
    last = day.toordinal() - (day not in finished)
    return next(count for count in range(len(days) + 1) if last - count not in days)
