"""The links that open one game or deck on a phone, and its line on that phone's home page. They are private."""

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse

from vallum.server.access import Access
from vallum.server.links import with_code
from vallum.server.services import Parts, host_only
from vallum.service.storage.decks import Decks
from vallum.service.storage.lists import listed

router = APIRouter(prefix="/api", include_in_schema=False, dependencies=[Depends(host_only)])


def _link(access: Access, kind: str, page_id: str) -> JSONResponse:
    return JSONResponse(with_code(f"{access.shared_url or access.own_url}#/phone/{access.phone_key(kind, page_id)}"))


@router.get("/tables/{table_id}/link")
async def link_to_table(parts: Parts, table_id: str) -> JSONResponse:
    return _link(parts.access, "table", (await parts.tables.local(table_id)).stored.id)


@router.get("/decks/{deck_id}/link")
async def link_to_deck(parts: Parts, deck_id: str) -> JSONResponse:
    return _link(parts.access, "deck", (await parts.database.read(lambda store: Decks(store).get(deck_id))).id)


@router.get("/tables/{table_id}/listing")
async def listing(parts: Parts, table_id: str) -> JSONResponse:
    stored = (await parts.tables.local(table_id)).stored
    return JSONResponse(await parts.database.read(lambda store: listed(store, stored.id, stored.updated)))
