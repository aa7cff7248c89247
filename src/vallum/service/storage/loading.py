"""From a row of the database to its table. A row that is not as a server wrote it is checked first."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ConfigDict, TypeAdapter, field_validator

from vallum.coach.remarks import spoken
from vallum.engine.registry import game_names
from vallum.engine.starting import from_record
from vallum.i18n.vocabulary import SEAT
from vallum.service.storage.store import CorruptError, Store, is_intact, table_in
from vallum.service.words import WORDS
from vallum.tables.errors import DamagedError, StorageError
from vallum.tables.model import StoredTable
from vallum.tables.scene import words_of
from vallum.tables.table import BOT, HOST, OPEN, Table

LATEST_TIME = 1e11
"""In seconds. A browser cannot show every number as a date."""


class Result(BaseModel):
    """The part of a table's summary by which wins are counted."""

    model_config = ConfigDict(strict=True)

    game: str
    difficulty: str | None
    roles: list[str]
    won: bool | None
    taken_back: bool
    imported: bool
    bots: int | None = None
    practice: str | None = None
    options: dict[str, bool | int | str | list[str]] | None = None

    @field_validator("game")
    @classmethod
    def _known(cls, game: str) -> str:
        require(game in game_names())
        return game


class _Summary(Result):
    turn: int
    reason: str | None
    online: bool = False
    lobby: bool = False
    options: dict[str, bool | int | str | list[str]] = {}


_TYPES = TypeAdapter(StoredTable)


def require(condition: object) -> None:
    if not condition:
        raise ValueError


@contextmanager
def as_damage(cause: str) -> Iterator[None]:
    """Damage can take any form, and so raise anything. Only a failure of the whole database is let through."""
    try:
        yield
    except Exception as problem:
        if isinstance(problem, StorageError) and not isinstance(problem, CorruptError):
            raise
        raise DamagedError(WORDS.say(f"damaged.{cause}")) from problem


def check_table(table: Table) -> None:
    stored, game = table.stored, table.game
    _TYPES.validate_json(json.dumps(stored, default=vars, allow_nan=False), strict=True)
    summary = _Summary.model_validate(stored.summary)
    require(0 <= stored.updated < LATEST_TIME)
    require(summary.game == game.name and summary.online == bool(stored.room))
    require(stored.status == "abandoned" or table.playing == (game.outcome is None))
    require(all(0 <= mark <= len(game.steps) for mark in stored.marks))
    require([seat.seat for seat in stored.seats] == [SEAT[n] for n in range(game.rules.seat_count(game.state))])
    holders = (OPEN, *stored.room.people) if stored.room else (HOST,)
    require(not stored.room or stored.room.host in stored.room.people)
    require(all(seat.holder in holders or seat.holder.startswith(BOT) for seat in stored.seats))
    spoken(words := words_of(table), stored.talk.intent)
    require(not stored.talk.asking or stored.talk.asking.question(words))
    require(all(each.text(game.name, words) for each in table.instructions))


def load(store: Store, table_id: str) -> Table:
    with as_damage("details"):
        row = store.row(table_id)
        stored = table_in(row)
    with as_damage("record"):
        table = Table.loaded(stored, from_record(stored.record, manual=stored.settings.companion))
    if not is_intact(row):
        with as_damage("details"):
            check_table(table)
        store.approve(row)
    return table
