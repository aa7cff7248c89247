"""The routes for following only the deck of a real table."""

from collections.abc import Callable
from dataclasses import asdict
from typing import cast

from vallum.coach.companion.deck import Deck, new_deck
from vallum.service.context import Call
from vallum.service.routing import Routes
from vallum.service.storage.decks import Decks, StoredDeck
from vallum.tables.requests import Body, Change, Word
from vallum.tables.types.companion import DeckCard, DeckSetting, DeckView

routes = Routes()


class Following(Body):
    game: Word
    record: str = ""
    """One that a browser kept."""


class Entry(Change):
    entry: Word


def _shown(stored: StoredDeck) -> DeckView:
    deck = stored.deck
    return {
        "game": deck.name,
        "revision": stored.revision,
        "entries": deck.entries,
        "rate": deck.rate,
        "crises": deck.state.crises,
        "cards": [cast(DeckCard, asdict(each)) for each in deck.chances()],
        "possible": {kind: deck.possible(kind) for kind in deck.kinds},
        "next_kind": deck.next_kind,
        "settings": [cast(DeckSetting, asdict(each)) for each in deck.settings],
    }


async def _changed(call: Call, deck_id: str, request: Change, change: Callable[[Deck], None]) -> object:
    return _shown(await call.database.write(lambda store: Decks(store).change(deck_id, request.revision, change)))


@routes.post("/decks", open_to="all")
async def follow(call: Call, request: Following) -> object:
    """A visitor may follow a deck too, and gets a key to it."""
    if call.visitor:
        call.visitor.count_new_deck()
    deck = Deck.read(request.record) if request.record else new_deck(request.game)
    if not call.visitor:
        return {"id": await call.database.write(lambda store: Decks(store).of_host(deck))}
    deck_id = await call.database.write(lambda store: Decks(store).add(deck, of_visitor=True))
    return {"id": deck_id, "key": call.visitor.key_to_deck(deck_id)}


@routes.get("/decks")
async def list_decks(call: Call) -> object:
    return await call.database.read(lambda store: Decks(store).listing())


@routes.get("/decks/{deck_id}")
async def look(call: Call, deck_id: str, after: int | None = None) -> object:
    """Nothing, if it is still at the revision `after`."""
    if await call.database.read(lambda store: Decks(store).revision(deck_id)) == after:
        return None
    return _shown(await call.database.read(lambda store: Decks(store).get(deck_id)))


@routes.get("/decks/{deck_id}/listing")
async def listing(call: Call, deck_id: str) -> object:
    return await call.database.read(lambda store: Decks(store).listed(deck_id))


@routes.post("/decks/{deck_id}/enter")
async def enter(call: Call, deck_id: str, request: Entry) -> object:
    return await _changed(call, deck_id, request, lambda deck: deck.enter(request.entry))


@routes.post("/decks/{deck_id}/undo")
async def undo(call: Call, deck_id: str, request: Change) -> object:
    return await _changed(call, deck_id, request, Deck.undo)


@routes.post("/decks/{deck_id}/clear")
async def clear(call: Call, deck_id: str, request: Change) -> object:
    return await _changed(call, deck_id, request, Deck.clear)


@routes.post("/decks/{deck_id}/delete")
async def delete(call: Call, deck_id: str) -> object:
    await call.database.write(lambda store: Decks(store).delete(deck_id))
    return {}


@routes.post("/decks/{deck_id}/restore")
async def restore(call: Call, deck_id: str) -> object:
    await call.database.restore(deck_id)
    return await listing(call, deck_id)
