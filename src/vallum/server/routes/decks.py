"""The routes for following only the deck of a real table. They are private."""

from dataclasses import asdict

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse

from vallum.coach.companion.deck import KINDS, Deck
from vallum.server.services import Parts, caller_of, host_only
from vallum.server.storage.decks import StoredDeck
from vallum.tables.requests import Body, Change, Word

open_router = APIRouter(prefix="/api/decks", include_in_schema=False)
router = APIRouter(prefix="/api/decks", include_in_schema=False, dependencies=[Depends(host_only)])


class Following(Body):
    game: Word
    record: str = ""
    """One that a browser kept."""


class Entry(Change):
    entry: Word


def _shown(stored: StoredDeck) -> JSONResponse:
    deck = stored.deck
    return JSONResponse(
        {
            "game": deck.name,
            "revision": stored.revision,
            "entries": deck.entries,
            "rate": deck.rate,
            "crises": deck.state.crises,
            "cards": list(map(asdict, deck.chances())),
            "possible": {kind: deck.possible(kind) for kind in KINDS},
        }
    )


@open_router.post("")
async def follow(parts: Parts, connection: Request, request: Following) -> JSONResponse:
    """A visitor may follow a deck too, and gets a key to it."""
    if not (caller := caller_of(connection)).runs_server:
        parts.allowances.decks.spend(caller.address)
    deck = Deck.read(request.record) if request.record else Deck(request.game)
    if caller.runs_server:
        return JSONResponse({"id": parts.decks.of_host(deck)})
    deck_id = parts.decks.add(deck, of_visitor=True)
    return JSONResponse({"id": deck_id, "key": parts.access.phone_key("deck", deck_id)})


@router.get("")
async def list_decks(parts: Parts) -> JSONResponse:
    return JSONResponse(parts.decks.listing())


@router.get("/{deck_id}")
async def look(parts: Parts, deck_id: str, after: int | None = None) -> JSONResponse:
    """Nothing, if it is still at the revision `after`."""
    return JSONResponse(None) if parts.decks.revision(deck_id) == after else _shown(parts.decks.get(deck_id))


@router.get("/{deck_id}/listing")
async def listing(parts: Parts, deck_id: str) -> JSONResponse:
    return JSONResponse(parts.decks.listed(deck_id))


@router.post("/{deck_id}/enter")
async def enter(parts: Parts, deck_id: str, request: Entry) -> JSONResponse:
    return _shown(parts.decks.change(deck_id, request.revision, lambda deck: deck.enter(request.entry)))


@router.post("/{deck_id}/undo")
async def undo(parts: Parts, deck_id: str, request: Change) -> JSONResponse:
    return _shown(parts.decks.change(deck_id, request.revision, Deck.undo))


@router.post("/{deck_id}/clear")
async def clear(parts: Parts, deck_id: str, request: Change) -> JSONResponse:
    return _shown(parts.decks.change(deck_id, request.revision, Deck.clear))


@router.post("/{deck_id}/delete")
async def delete(parts: Parts, deck_id: str) -> JSONResponse:
    if not parts.tables.store.is_deleted(deck_id):
        parts.decks.revision(deck_id)  # which refuses an unknown one
        parts.tables.store.delete(deck_id)
    return JSONResponse({})


@router.post("/{deck_id}/restore")
async def restore(parts: Parts, deck_id: str) -> JSONResponse:
    parts.tables.store.restore(deck_id)
    return await listing(parts, deck_id)
