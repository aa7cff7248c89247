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
from vallum.core.causes import reason_of
from vallum.core.errors import VallumError
from vallum.server.access import Access
from vallum.server.audience import Audience
from vallum.server.database import ThreadDatabase
from vallum.server.guard import Guard
from vallum.server.limits import Allowances
from vallum.server.listeners import LanListener
from vallum.server.routes import online as public_routes
from vallum.server.routes import online_host, online_page, phones, sockets
from vallum.server.routes.shared import shared_router
from vallum.server.services import Services, caller_of
from vallum.server.thinking import HostThinker, ThreadThinker
from vallum.server.words import WORDS
from vallum.service.errors import refusal_of, request_error, status_of
from vallum.service.reviews import Reviews
from vallum.tables.errors import StorageError
from vallum.tables.online.pacer import Pacer
from vallum.tables.service import Tables

_ABOUT = "Take a seat at an online table. The WebSocket, at `/api/v1/tables/{id}/live`, is described in docs/online.md."


async def _refuse(request: Request, problem: Exception) -> JSONResponse:
    if isinstance(problem, RequestValidationError):
        fault = problem.errors()[0]
        # The first part says only whether it is in the body or the address. A syntax error's place is an offset.
        problem = request_error(fault, *(() if fault["type"] == "json_invalid" else fault["loc"][1:]))
    elif isinstance(problem, StorageError) and not caller_of(request).runs_server:  # its message names a folder
        problem = StorageError(WORDS.message("access.storage", cause=reason_of(problem).args["cause"]))
    return JSONResponse(refusal_of(problem), status_of(problem))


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
    database: ThreadDatabase,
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
    host_thinker, thinker = HostThinker(adviser), ThreadThinker(adviser)
    pacer, lan_listener = Pacer(tables, thinker), LanListener(app, access, database, port)
    tables.listeners.append(lambda table: audience.at(table.stored.id).wake())
    app.state.services = Services(
        tables=tables,
        database=database,
        thinker=host_thinker,
        reviews=Reviews(host_thinker),
        of_games=of_games,
        own_bots=own_bots,
        access=access,
        allowances=allowances,
        audience=audience,
        online_thinker=thinker,
        pacer=pacer,
        lan_listener=lan_listener,
    )
    for each in (public_routes, online_host, online_page, sockets, phones):
        app.include_router(each.router)
    app.include_router(shared_router())
    page = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    app.mount("/", GZipMiddleware(page, compresslevel=6))
    app.add_middleware(Guard, access, allowances)
    app.add_exception_handler(VallumError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_exception_handler(HTTPException, _refuse_unrouted)
    return app
