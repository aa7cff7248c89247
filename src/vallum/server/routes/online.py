"""The public routes, under /api/v1. Their docstrings go into the OpenAPI document."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from vallum.engine.options import read_name
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.server import limits
from vallum.server.routes.shared import response_for
from vallum.server.services import Services, caller_of, host_only, services_of
from vallum.server.visit import ThisVisit
from vallum.server.words import WORDS
from vallum.service.routes.one_screen import record_of
from vallum.service.storage.store import Store
from vallum.tables.errors import TooManyError
from vallum.tables.online import hosting, lobby, pauses, playing, requests, talking, view
from vallum.tables.requests import Change
from vallum.tables.table import HOST
from vallum.tables.types.online import Admission, ChatLine, Refusal, Scene

Route = TypeVar("Route", bound=Callable[..., Any])
REFUSED: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}, 507: {"model": Refusal}}
router = APIRouter(prefix="/api/v1/tables", responses=REFUSED)


def _changing(path: str) -> Callable[[Route], Route]:
    return router.post(f"/{{table_id}}/{path}", response_model=Scene)


def admission(parts: Services, table_id: str, person: str, status: int = 201) -> JSONResponse:
    return JSONResponse(Admission(id=table_id, person=person, key=parts.access.key(table_id, person)), status)


async def require_room_for_table(parts: Services) -> None:
    if await parts.database.read(Store.count_online) >= limits.ONLINE_TABLES:
        raise TooManyError(WORDS.say("limit.tables", limit=limits.ONLINE_TABLES))


@router.post("", status_code=201, response_model=Admission, dependencies=[Depends(host_only)])
async def create(request: Request, body: requests.NewOnlineTable) -> Response:
    """Make a table, in its lobby. This needs the server's own key, unless it serves this computer alone."""
    parts = services_of(request)
    async with parts.making_tables:
        await require_room_for_table(parts)
        table = await parts.tables.add(lobby.open_lobby(body))
    return admission(parts, table.stored.id, HOST)


@router.get("/{table_id}", response_model=Scene)
async def look(
    visit: ThisVisit, after: int | None = None, suggesting: Annotated[bool, Query(include_in_schema=False)] = False
) -> Response:
    """The table as you may see it; without a key, as a watcher may. `after` is the revision that you last saw."""
    table = visit.table
    visit.parts.pacer.wake(table)
    if suggesting:
        talking.require_invitation(table, visit.person)
        return JSONResponse(view.scene(table, visit.person, after, for_page=True, suggesting=True))
    return visit.show(after)


@router.post("/{table_id}/join", status_code=201, response_model=Admission)
async def join(visit: ThisVisit, body: requests.Joining) -> Response:
    """Give a name, and get a key. With a key, change your name."""
    caller = caller_of(visit.request)
    if not caller.runs_server:
        visit.parts.allowances.joining.spend(caller.address)
    person = caller.person or lobby.new_person()
    await visit.store(lambda table: lobby.join(table, person, body.name, visit.here))
    earlier = visit.before.room.people
    await visit.tell("renamed" if person in earlier else "joined", name=body.name, earlier=earlier.get(person, ""))
    return admission(visit.parts, visit.table_id, person)


@_changing("seat")
async def seat(visit: ThisVisit, body: requests.Seating) -> Response:
    """Take a free seat, or leave yours. The host may give away any but that of a player who is connected.

    With private hands, only a seat's own player can give it to another person.
    """
    answer = await visit.change(lambda table, person: lobby.hand_over(table, person, body.seat, body.to, visit.here))
    for earlier, now in zip(visit.before.stored.seats, visit.table.stored.seats, strict=True):
        if earlier != now and not visit.before.room.lobby:
            kind = "seat-taken" if now.name else "seat-to-bot" if now.holder else "seat-free"
            await visit.tell(kind, seat=now.seat[1:], name=now.name)
    return answer


@_changing("role")
async def role(visit: ThisVisit, body: requests.RolePick) -> Response:
    """Pick your seat's role, in the lobby. The host picks for bots."""
    return await visit.change(lambda table, person: lobby.pick_role(table, person, body.seat, body.role))


@_changing("start")
async def start(visit: ThisVisit) -> Response:
    """The host deals. Free seats are left out, and the others move up."""
    return await visit.change(lobby.start)


@_changing("moves")
async def moves(visit: ThisVisit, body: requests.OwnMoves) -> Response:
    """Make moves: all, or none. At a window, `continue` says that you have nothing to play.

    200 means that they are on the disk, 202 that they wait for somebody's yes, and 409 that the game had moved on.
    """
    return await visit.change(lambda table, person: playing.play(table, person, body.moves), body.revision)


@_changing("ask-for-card")
async def ask_for_card(visit: ThisVisit, body: requests.Asking) -> Response:
    """Ask a person with a private hand for any card that you could take. To ask for one card, send its `take` move."""
    return await visit.change(
        lambda table, person: playing.ask_for_any_card(table, person, body.seat, body.verb), body.revision
    )


@_changing("undo")
async def undo(visit: ThisVisit, body: Change) -> Response:
    """Take back the last person's move. Another player's needs their yes."""
    return await visit.change(playing.undo, body.revision)


@_changing("reply")
async def reply(visit: ThisVisit, body: requests.Answer) -> Response:
    """Answer one of `room.questions`, or withdraw your own with a no."""
    answer = await visit.change(
        lambda table, person: playing.reply(table, person, body.question, body.reply, body.card)
    )
    proposal, revision = visit.before.room.proposal, visit.before.stored.revision
    is_refused = visit.table.stored.revision == revision and not visit.table.room.proposal
    if is_refused and proposal and proposal.asker != visit.person:
        await visit.tell("refused", name=visit.table.room.people[visit.person])
    return answer


@_changing("hold")
async def hold(visit: ThisVisit, body: requests.Holding) -> Response:
    """Stop the game until you move, pass or let go."""
    return await visit.change(pauses.hold if body.on else pauses.release)


@_changing("go-on")
async def go_on(visit: ThisVisit) -> Response:
    """Go on without those who are waited for out of turn, once `room.patience_left` is 0."""
    answer = await visit.change(pauses.go_on)
    await visit.tell("went-on", name=visit.table.room.people[visit.person])
    return answer


@_changing("preferences")
async def preferences(visit: ThisVisit, body: requests.Preferences) -> Response:
    """Where the game waits for you, whether your hand is shown, and what needs no asking."""
    return await visit.change(lambda table, person: talking.set_preferences(table, person, body))


@_changing("suggest")
async def suggest(visit: ThisVisit, body: requests.Suggestion) -> Response:
    """Suggest moves to the player who is deciding. They accept by making the same moves."""
    visit.name_to_talk_by()
    return await visit.change(lambda table, person: talking.suggest(table, person, body.moves), body.revision)


@_changing("goal")
async def goal(visit: ThisVisit, body: requests.GoalStated) -> Response:
    """State your goal for this turn, and ask for advice or not."""
    visit.name_to_talk_by()
    return await visit.change(lambda table, person: talking.state_goal(table, person, body.text, body.invites))


@_changing("abandon")
async def abandon(visit: ThisVisit, body: Change) -> Response:
    """The host ends the game with no result."""
    return await visit.change(hosting.abandon, body.revision)


@router.post("/{table_id}/chat", status_code=204)
async def say(visit: ThisVisit, body: requests.Saying) -> None:
    """Say a line."""
    await visit.say(body.text)


@router.get("/{table_id}/chat", response_model=list[ChatLine])
async def chat(visit: ThisVisit, after: Annotated[int, Query(ge=0, le=2**62)] = 0) -> Response:
    """The latest lines, or those after a number."""
    return JSONResponse(await visit.parts.tables.chat(visit.table_id, after))


@router.post("/{table_id}/ping", status_code=204)
async def ping(visit: ThisVisit, body: requests.Ping) -> None:
    """Point at a city, for those who are connected."""
    cities, gathering = (
        cast(CardGameRuleset[Any], visit.table.game.rules).words.city,
        visit.parts.audience.at(visit.table_id),
    )
    gathering.ping = {"name": visit.name_to_talk_by(), "city": cities[read_name("city", cities, body.city)]}
    gathering.wake()


@router.get("/{table_id}/record", response_class=PlainTextResponse)
async def record(visit: ThisVisit) -> Response:
    """The whole record, with its seed, once the game is over."""
    return response_for(record_of(visit.table))
