"""What the home page shows of the stored games. A damaged one is shown as such, and costs no other."""

import json
import re
import secrets
from typing import Literal, cast

from vallum.engine.registry import every_option, game_names
from vallum.service.storage.loading import LATEST_TIME, Result, as_damage, load
from vallum.service.storage.store import NOT_DELETED, Store, is_intact
from vallum.tables.errors import DamagedError
from vallum.tables.types.lists import Damaged, Listed, Tally
from vallum.tables.types.scene import Summary

Which = Literal["playing", "past", "deleted"]
_Counted = tuple[str | None, Literal["difficulty", "role", "damaged"], str]
_FOUND = {
    "playing": f"FROM tables WHERE (status = 'playing') = 1 AND {NOT_DELETED} ORDER BY updated DESC",
    "past": f"FROM tables WHERE (status = 'playing') = 0 AND {NOT_DELETED} ORDER BY updated DESC",
    "deleted": "FROM deleted JOIN tables USING (id) ORDER BY at DESC",
}


def shown_time(updated: object) -> float | None:
    return updated if isinstance(updated, float) and 0 <= updated < LATEST_TIME else None


def listed(store: Store, table_id: str, updated: object) -> Listed | Damaged:
    game = None
    try:
        with as_damage("details"):
            row = store.row(table_id)
        game = next((name for name in game_names() if f'"{name}"' in str(row["summary"])), None)
        if not is_intact(row):
            load(store, table_id)
    except DamagedError:
        return {"id": table_id, "damaged": True, "game": game, "updated": shown_time(updated)}
    names = [seat.name for seat in row["seats"]]
    summary: Summary = json.loads(row["summary"])
    return {**summary, "id": table_id, "status": row["status"], "updated": cast(float, updated), "names": names}


def _usable_id(store: Store, rowid: int, table_id: object) -> str:
    """A row whose id is damaged gets a new one, by which it can be deleted."""
    if isinstance(table_id, str) and re.fullmatch(r"[\w-]+", table_id, re.ASCII):
        return table_id
    store.write("UPDATE tables SET id = ? WHERE rowid = ?", new_id := secrets.token_urlsafe(16), rowid)
    return new_id


def listing(store: Store, which: Which, *, limit: int, offset: int) -> list[Listed | Damaged]:
    """Newest first."""
    rows = store.read(f"SELECT tables.rowid, id, updated {_FOUND[which]} LIMIT ? OFFSET ?", limit, offset)
    return [listed(store, _usable_id(store, rowid, table_id), updated) for rowid, table_id, updated in rows]


def _counts(result: Result) -> bool:
    """Only if a person played it here from the start: no imports, retries, positions or take-backs."""
    has_person = (result.bots or 0) < max(1, len(result.roles))
    return has_person and not (result.imported or result.taken_back or result.practice)


def _level(result: Result) -> str:
    """Its difficulty. A game without one was played by a house rule instead, or else from a position."""
    has_own = any(
        option.replaces_difficulty and name in (result.options or ()) for name, option in every_option().items()
    )
    return "house-rules" if has_own else result.difficulty or ""


def results(store: Store) -> list[Tally]:
    """Games and wins by game and difficulty, by game and role, and by `damaged` those that cannot be read."""
    paths = ", ".join(f"'$.{name}'" for name in Result.model_fields)
    rows = store.read(
        f"""SELECT CASE WHEN json_valid(summary) THEN json_extract(summary, {paths}) ELSE '[]' END, count(*)
        FROM tables INDEXED BY results WHERE status = 'finished' AND {NOT_DELETED} GROUP BY 1"""
    )
    tallies: dict[_Counted, list[int]] = {}

    def count_in(key: _Counted, played: int, won: int) -> None:
        tally = tallies.setdefault(key, [0, 0])
        tally[:] = tally[0] + played, tally[1] + won

    for fields, count in rows:
        try:
            result = Result.model_validate(dict(zip(Result.model_fields, json.loads(fields), strict=True)))
        except ValueError:
            result = None
        if result is None or result.won is None:
            count_in((None, "damaged", ""), count, 0)
        elif _counts(result):
            count_in((result.game, "difficulty", _level(result)), count, count * result.won)
            for role in result.roles:
                count_in((result.game, "role", role), count, count * result.won)
    return [
        {"game": game, "by": by, "name": name, "played": played, "won": won}
        for (game, by, name), (played, won) in tallies.items()
    ]
