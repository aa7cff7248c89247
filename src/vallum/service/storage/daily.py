"""The results of daily deals. Each is JSON, under the name `daily/GAME/DATE` among the store's named values."""

from contextlib import suppress
from datetime import date

from vallum.service.storage.store import Store
from vallum.tables.daily.deals import seed_of
from vallum.tables.daily.results import BotGame, Result, read_result, result_of
from vallum.tables.errors import RefusedError
from vallum.tables.model import StoredTable


def find(store: Store, game: str, day: date | str) -> Result | None:
    return read_result(store.recall(f"daily/{game}/{day}"))


def keep(store: Store, result: Result) -> None:
    store.remember(f"daily/{result.game}/{result.day}", result.model_dump_json())


def begin(store: Store, table: StoredTable) -> Result:
    """Add the day's table, unless there is one. In one transaction, two tabs or two servers therefore make one.

    Only a game that was damaged, and deleted for it, can be begun again.
    """
    earlier = find(store, table.summary["game"], table.summary["daily"])
    if earlier and (earlier.state != "playing" or store.edition(earlier.table) is not None):
        return earlier
    result = result_of(table).model_copy(update={"seen": earlier is not None})
    store.add(table)
    keep(store, result)
    return result


def _is_open_elsewhere(store: Store, result: Result) -> bool:
    """By a link, a record or its seed."""
    seed_line = f"\nseed: {seed_of(result.game, result.day)}\n"
    return bool(store.read("SELECT 1 FROM tables WHERE id != ? AND instr(record, ?) LIMIT 1", result.table, seed_line))


def takes_over(result: Result, earlier: Result) -> bool:
    """A backup can bring a second game of one day. While the first is unfinished, one that is finished counts."""
    return result.table != earlier.table and earlier.state == "playing" and result.state in ("won", "lost")


def follow_table(store: Store, table: StoredTable) -> None:
    """Bring a daily game's result up to date, in the transaction that changes its table."""
    if "daily" not in table.summary:
        return
    with suppress(RefusedError):  # a later release's result is left alone
        earlier = find(store, table.summary["game"], table.summary["daily"])
        result = result_of(table, earlier)
        if earlier and earlier.table != table.id and not takes_over(result, earlier):
            return
        if result.state != "playing" and _is_open_elsewhere(store, result):
            result = result.model_copy(update={"seen": True})
        if result != earlier:
            keep(store, result)


def keep_bot_game(store: Store, earlier: Result, played: BotGame) -> None:
    """Unless another tab has had the bot play on meanwhile."""
    if find(store, earlier.game, earlier.day) == earlier:
        keep(store, earlier.model_copy(update={"bot": played}))


def days_finished(store: Store, game: str) -> set[date]:
    rows = store.read(
        """SELECT name FROM server WHERE name GLOB ?
        AND CASE WHEN json_valid(value) THEN json_extract(value, '$.state') IN ('won', 'lost') END""",
        f"daily/{game}/*",
    )
    days = set()
    for (name,) in rows:
        with suppress(ValueError):
            days.add(date.fromisoformat(name.rpartition("/")[2]))
    return days
