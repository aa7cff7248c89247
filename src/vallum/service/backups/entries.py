"""The entries of a backup, checked as strictly as anything else from outside. Each raises `DamagedError`."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from vallum.coach.companion.deck import Deck
from vallum.coach.partners import seat_bots
from vallum.core.errors import OptionError
from vallum.core.files import MOST_BYTES
from vallum.engine.registry import game_names
from vallum.engine.starting import from_record
from vallum.service.storage.loading import LATEST_TIME, as_damage, check_table, require
from vallum.service.storage.store import table_in
from vallum.tables.daily.results import Result
from vallum.tables.model import Seat
from vallum.tables.requests import LONGEST_PLAYER_NAME, one_line
from vallum.tables.table import BOT, HOST, Table
from vallum.tables.types.scene import Summary

_SUMMARY = TypeAdapter(Summary)


@dataclass(frozen=True)
class SavedDeck:
    id: str
    updated: float
    deck: Deck


def _check_entry(entry: Any) -> None:
    """Encoding fails for what could not be sent to the page: a number that is not finite, or half a character."""
    require(len(json.dumps(entry, ensure_ascii=False, allow_nan=False).encode()) <= 2 * MOST_BYTES)


def _check_saved(entry: Any) -> None:
    _check_entry(entry)
    require(re.fullmatch(r"[\w-]{1,64}", entry["id"], re.ASCII) and 0 <= entry["updated"] < LATEST_TIME)


def _with_known_bots(table: Table, own_bots: Collection[str]) -> Table:
    """A file must never choose code to run, so the seat of any other bot becomes the player's."""
    seats = []
    for seat in table.stored.seats:
        holder = seat.holder
        if holder.startswith(BOT):
            try:
                holder = BOT + seat_bots(table.game, [holder.removeprefix(BOT)], own_bots)[0]
            except OptionError:
                holder = HOST
        seats.append(Seat(seat.seat, one_line(seat.name)[:LONGEST_PLAYER_NAME], holder))
    return Table(replace(table.stored, seats=tuple(seats)), table.game)


def read_game(entry: Any, own_bots: Collection[str]) -> Table:
    with as_damage("details"):
        _check_saved(entry)
        row = entry | {name: json.dumps(entry[name]) for name in ("settings", "marks", "talk")}
        row["summary"] = json.dumps(_SUMMARY.validate_python(entry["summary"], strict=True))
        row["instructions"] = None if entry["instructions"] is None else json.dumps(entry["instructions"])
        row["seats"] = tuple(Seat(**seat) for seat in entry["seats"])
        stored = table_in(row | {"revision": 1, "edition": 1, "room": None})
        game = from_record(stored.record, manual=stored.settings.companion)
        table = _with_known_bots(Table.loaded(stored, game), own_bots)
        check_table(table)
        require(stored.summary["won"] == (game.outcome and game.outcome.won))
        return table


def read_deck(entry: Any) -> SavedDeck:
    with as_damage("record"):
        _check_saved(entry)
        return SavedDeck(entry["id"], float(entry["updated"]), Deck.read(entry["record"]))


def read_daily_result(entry: Any) -> Result:
    with as_damage("details"):
        _check_entry(entry)
        result = Result.model_validate(entry)
        require(result.game in game_names())
        return result
