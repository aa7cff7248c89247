"""The application: the routes, the page, and errors as the page shows them."""

import mimetypes
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from vallum.coach.adviser import Adviser
from vallum.core.causes import at, place_of, reason_of
from vallum.core.errors import PositionError, VallumError
from vallum.core.schema import cause_of
from vallum.engine.registry import specs
from vallum.i18n.catalogue import Message
from vallum.server.access import Access
from vallum.server.audience import Audience
from vallum.server.guard import Guard, status_of
from vallum.server.limits import Allowances
from vallum.server.listeners import LanListener
from vallum.server.reviews import Reviews
from vallum.server.routes import (
    coach,
    corrections,
    decks,
    lists,
    one_screen,
    online_host,
    online_page,
    phones,
    sockets,
    tutorials,
)
from vallum.server.routes import online as public_routes
from vallum.server.services import Services, caller_of
from vallum.server.storage.database import Database
from vallum.server.thinking import ThreadThinker
from vallum.server.words import WORDS
from vallum.tables.errors import StorageError
from vallum.tables.online.pacer import Pacer
from vallum.tables.service import Tables

_ABOUT = "Take a seat at an online table. The WebSocket, at `/api/v1/tables/{id}/live`, is described in docs/online.md."


def host_routers() -> list[Any]:
    """The modules whose `router` only the host may use, those of the games too."""
    of_games = [routes for spec in specs() if (routes := spec.load("routes"))]
    return [one_screen, *of_games, coach, corrections, tutorials, decks, lists, phones]


def _fault_in_request(problem: Mapping[str, Any]) -> Message:
    # The first part says only whether it is in the body or the address. A syntax error's place is an offset.
    place = "" if problem["type"] == "json_invalid" else ".".join(map(str, problem["loc"][1:]))[:100]
    return (
        at(place, cause_of(problem, WORDS)) if place else WORDS.message("request.whole", cause=cause_of(problem, WORDS))
    )


async def _refuse(request: Request, problem: Exception) -> JSONResponse:
    reason = (
        _fault_in_request(problem.errors()[0]) if isinstance(problem, RequestValidationError) else reason_of(problem)
    )
    if isinstance(problem, StorageError) and not caller_of(request).runs_server:  # its message names a folder
        reason = WORDS.message("access.storage", cause=reason.args["cause"])
    answer = {"error": str(reason)}
    if isinstance(problem, PositionError) and place_of(problem):  # the editor shows a board, and no fields
        answer["without_place"] = str(reason.args["cause"])
    return JSONResponse(answer, status_of(problem))


async def _refuse_unrouted(request: Request, problem: Exception) -> JSONResponse:
    """What the framework turns down before any route has seen it."""
    refusal = cast(HTTPException, problem)
    key = {404: "request.no-route", 405: "request.method"}.get(refusal.status_code, "request.unreadable")
    return JSONResponse({"error": WORDS.say(key)}, refusal.status_code, refusal.headers)


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The guard reads keys, so FastAPI does not know of them."""
        document = super().openapi()
        document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"key": []}, {}]
        return document


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    parts: Services = app.state.services
    await parts.lan_listener.reopen()
    if parts.access.is_private and parts.access.network_url:
        print(WORDS.say("access.reopened", address=parts.access.network_url), flush=True)
    yield
    parts.reviews.close()
    await parts.lan_listener.close(for_good=False)
    await parts.pacer.close()
    parts.database.close()  # now, as a thread that is still thinking may hold up the rest


def create_app(
    database: Database,
    adviser: Adviser,
    of_games: Mapping[str, Any],
    access: Access,
    port: int,
    own_bots: Sequence[str] = (),
) -> FastAPI:
    # Windows takes these from its registry, which is often wrong about them.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    documents: dict[str, Any] = {"openapi_url": "/api/v1/openapi.json", "docs_url": None, "redoc_url": None}
    app = _App(title="Vallum", version="1", description=_ABOUT, lifespan=_lifespan, **documents)
    tables, allowances, audience = Tables(database), Allowances(), Audience()
    thinker = ThreadThinker(adviser)
    pacer, lan_listener = Pacer(tables, thinker), LanListener(app, access, database, port)
    tables.listeners.append(lambda table: audience.at(table.stored.id).wake())
    app.state.services = Services(
        tables,
        database,
        adviser,
        of_games,
        access,
        allowances,
        audience,
        thinker,
        pacer,
        lan_listener,
        Reviews(adviser),
        own_bots,
    )
    for each in (public_routes, online_host, online_page, sockets, *host_routers()):
        app.include_router(each.router)
    for each in (one_screen, coach, tutorials, decks):
        app.include_router(each.open_router)
    page = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    app.mount("/", GZipMiddleware(page, compresslevel=6))
    app.add_middleware(Guard, access, allowances)
    app.add_exception_handler(VallumError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_exception_handler(HTTPException, _refuse_unrouted)
    return app
