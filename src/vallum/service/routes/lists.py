"""The routes of the home page's lists, and of deleting from them."""

from contextlib import suppress
from typing import Annotated, cast

from pydantic import Field

from vallum.service.context import Call
from vallum.service.routing import Routes
from vallum.service.storage import lists
from vallum.service.storage.store import DELETED_DAYS, Store
from vallum.tables.errors import DamagedError
from vallum.tables.online import listing
from vallum.tables.types.lists import Damaged, Listed, ListedOnline, TableList

PAGE_OF_TABLES = 20

routes = Routes()


@routes.get("/tables")
async def list_tables(
    call: Call, playing: bool = False, deleted: bool = False, offset: Annotated[int, Field(ge=0, le=10**9)] = 0
) -> object:
    await call.database.read(Store.purge)
    which: lists.Which = "deleted" if deleted else "playing" if playing else "past"
    found = await call.database.read(lambda store: lists.listing(store, which, limit=PAGE_OF_TABLES + 1, offset=offset))
    rows: list[ListedOnline | Listed | Damaged] = list(found[:PAGE_OF_TABLES])
    for place, row in enumerate(rows):
        if playing and not deleted and row.get("online"):
            with suppress(DamagedError):  # its own page says so
                standing = listing.progress(await call.tables.online(row["id"]))
                rows[place] = ListedOnline(**cast(Listed, row), **standing)
    return TableList(tables=rows, more=len(found) > PAGE_OF_TABLES, days=DELETED_DAYS)


@routes.get("/progress")
async def progress(call: Call) -> object:
    return await call.database.read(lists.results)


@routes.post("/tables/{table_id}/delete")
async def delete(call: Call, table_id: str) -> object:
    await call.tables.delete(table_id)
    return {}


@routes.post("/tables/{table_id}/restore")
async def restore(call: Call, table_id: str) -> object:
    await call.tables.restore(table_id)
    return {}
