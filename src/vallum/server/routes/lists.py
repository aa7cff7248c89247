"""The routes of the home page's lists, and of deleting from them. They are the host's, and private."""

from contextlib import suppress
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Query
from fastapi.responses import JSONResponse

from vallum.server.services import AllTables, Parts, host_only
from vallum.server.storage import lists
from vallum.server.storage.store import DELETED_DAYS, Store
from vallum.tables.errors import DamagedError
from vallum.tables.online import listing
from vallum.tables.types.lists import Damaged, Listed, ListedOnline, TableList

PAGE_OF_TABLES = 20

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


@router.get("/tables")
async def list_tables(
    parts: Parts, playing: bool = False, deleted: bool = False, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> JSONResponse:
    await parts.database.read(Store.purge)
    which: lists.Which = "deleted" if deleted else "playing" if playing else "past"
    found = await parts.database.read(
        lambda store: lists.listing(store, which, limit=PAGE_OF_TABLES + 1, offset=offset)
    )
    rows: list[ListedOnline | Listed | Damaged] = list(found[:PAGE_OF_TABLES])
    for place, row in enumerate(rows):
        if playing and not deleted and row.get("online"):
            with suppress(DamagedError):  # its own page says so
                standing = listing.progress(await parts.tables.online(row["id"]))
                rows[place] = ListedOnline(**cast(Listed, row), **standing)
    return JSONResponse(TableList(tables=rows, more=len(found) > PAGE_OF_TABLES, days=DELETED_DAYS))


@router.get("/progress")
async def progress(parts: Parts) -> JSONResponse:
    return JSONResponse(await parts.database.read(lists.results))


@router.post("/tables/{table_id}/delete")
async def delete(tables: AllTables, table_id: str) -> JSONResponse:
    await tables.delete(table_id)
    return JSONResponse({})


@router.post("/tables/{table_id}/restore")
async def restore(tables: AllTables, table_id: str) -> JSONResponse:
    await tables.restore(table_id)
    return JSONResponse({})
