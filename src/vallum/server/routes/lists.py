"""The routes of the home page's lists, and of deleting from them. They are the host's, and private."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import JSONResponse

from vallum.server.services import AllTables, host_only
from vallum.server.storage import lists
from vallum.server.storage.store import DELETED_DAYS
from vallum.tables.errors import DamagedError
from vallum.tables.online import listing

PAGE_OF_TABLES = 20

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


@router.get("/tables")
async def list_tables(
    tables: AllTables, playing: bool = False, deleted: bool = False, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> JSONResponse:
    tables.store.purge()
    which: lists.Which = "deleted" if deleted else "playing" if playing else "past"
    found = lists.listing(tables.store, which, limit=PAGE_OF_TABLES + 1, offset=offset)
    for row in found[:PAGE_OF_TABLES]:
        if playing and not deleted and row.get("online"):
            with suppress(DamagedError):  # its own page says so
                row.update(listing.progress(tables.online(row["id"])))
    return JSONResponse({"tables": found[:PAGE_OF_TABLES], "more": len(found) > PAGE_OF_TABLES, "days": DELETED_DAYS})


@router.get("/progress")
async def progress(tables: AllTables) -> JSONResponse:
    return JSONResponse(lists.results(tables.store))


@router.post("/tables/{table_id}/delete")
async def delete(tables: AllTables, table_id: str) -> JSONResponse:
    tables.delete(table_id)
    return JSONResponse({})


@router.post("/tables/{table_id}/restore")
async def restore(tables: AllTables, table_id: str) -> JSONResponse:
    tables.restore(table_id)
    return JSONResponse({})
