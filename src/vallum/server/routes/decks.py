"""The routes for following only the deck of a real table. They are private."""

from collections.abc import Callable
from dataclasses import asdict
from typing import cast

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse

from vallum.coach.companion.deck import KINDS, Deck
from vallum.server.services import Parts, caller_of, host_only
from vallum.server.storage.decks import Decks, StoredDeck
from vallum.tables.requests import Body, Change, Word
from vallum.tables.types.companion import DeckCard, DeckView, PossibleEntries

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
    shown: DeckView = {
        "game": deck.name,
        "revision": stored.revision,
        "entries": deck.entries,
        "rate": deck.rate,
        "crises": deck.state.crises,
        "cards": [cast(DeckCard, asdict(each)) for each in deck.chances()],
        "possible": cast(PossibleEntries, {kind: deck.possible(kind) for kind in KINDS}),
    }
    return JSONResponse(shown)


async def _changed(parts: Parts, deck_id: str, request: Change, change: Callable[[Deck], None]) -> JSONResponse:
    return _shown(await parts.database.write(lambda store: Decks(store).change(deck_id, request.revision, change)))


@open_router.post("")
async def follow(parts: Parts, connection: Request, request: Following) -> JSONResponse:
    """A visitor may follow a deck too, and gets a key to it."""
    if not (caller := caller_of(connection)).runs_server:
        parts.allowances.decks.spend(caller.address)
    deck = Deck.read(request.record) if request.record else Deck(request.game)
    if caller.runs_server:
        return JSONResponse({"id": await parts.database.write(lambda store: Decks(store).of_host(deck))})
    deck_id = await parts.database.write(lambda store: Decks(store).add(deck, of_visitor=True))
    return JSONResponse({"id": deck_id, "key": parts.access.phone_key("deck", deck_id)})


@router.get("")
async def list_decks(parts: Parts) -> JSONResponse:
    return JSONResponse(await parts.database.read(lambda store: Decks(store).listing()))


@router.get("/{deck_id}")
async def look(parts: Parts, deck_id: str, after: int | None = None) -> JSONResponse:
    """Nothing, if it is still at the revision `after`."""
    if await parts.database.read(lambda store: Decks(store).revision(deck_id)) == after:
        return JSONResponse(None)
    return _shown(await parts.database.read(lambda store: Decks(store).get(deck_id)))


@router.get("/{deck_id}/listing")
async def listing(parts: Parts, deck_id: str) -> JSONResponse:
    return JSONResponse(await parts.database.read(lambda store: Decks(store).listed(deck_id)))


@router.post("/{deck_id}/enter")
async def enter(parts: Parts, deck_id: str, request: Entry) -> JSONResponse:
    return await _changed(parts, deck_id, request, lambda deck: deck.enter(request.entry))


@router.post("/{deck_id}/undo")
async def undo(parts: Parts, deck_id: str, request: Change) -> JSONResponse:
    return await _changed(parts, deck_id, request, Deck.undo)


@router.post("/{deck_id}/clear")
async def clear(parts: Parts, deck_id: str, request: Change) -> JSONResponse:
    return await _changed(parts, deck_id, request, Deck.clear)


@router.post("/{deck_id}/delete")
async def delete(parts: Parts, deck_id: str) -> JSONResponse:
    await parts.database.write(lambda store: Decks(store).delete(deck_id))
    return JSONResponse({})


@router.post("/{deck_id}/restore")
async def restore(parts: Parts, deck_id: str) -> JSONResponse:
    await parts.database.restore(deck_id)
    return await listing(parts, deck_id)
