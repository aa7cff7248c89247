"""The routes of the home page's lists, which are the host's. They are private."""

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse

from vallum.server.services import AllTables, host_only

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


@router.get("/progress")
async def progress(tables: AllTables) -> JSONResponse:
    return JSONResponse(tables.store.results())
