"""The routes for following only the deck of a real table. They are private."""

from dataclasses import asdict

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from vallum.coach.deck import KINDS, Deck
from vallum.server.requests import DeckEntry
from vallum.server.services import Parts, caller_of

router = APIRouter(prefix="/api", include_in_schema=False)


@router.post("/deck")
async def deck(parts: Parts, connection: Request, request: DeckEntry) -> JSONResponse:
    """The page keeps the record, so a visitor may use this too."""
    if not (caller := caller_of(connection)).runs_server:
        parts.allowances.hints.spend(caller.address)
    followed = Deck.read(request.record) if request.record else Deck(request.game)
    if request.undo:
        followed.undo()
    if request.entry is not None:
        followed.enter(request.entry)
    return JSONResponse(
        {
            "record": followed.record(),
            "entries": followed.entries,
            "rate": followed.rate,
            "crises": followed.state.crises,
            "cards": list(map(asdict, followed.chances())),
            "possible": {kind: followed.possible(kind) for kind in KINDS},
        }
    )
