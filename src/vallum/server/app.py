"""The application: the routes, the page, and errors as the page shows them."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from vallum.coach.adviser import Adviser
from vallum.coach.solving import BackgroundSolver
from vallum.core.errors import VallumError, printable
from vallum.server import coaching, correcting, deck_routes, list_routes, live, phone_routes, routes, sheets, teaching
from vallum.server.access import Access
from vallum.server.audience import Audience
from vallum.server.decks import Decks
from vallum.server.guard import Guard, status_of
from vallum.server.limits import Allowances
from vallum.server.network import Door
from vallum.server.online import host_routes, page_routes
from vallum.server.online import routes as public_routes
from vallum.server.online.pacer import Pacer
from vallum.server.reviews import Reviews
from vallum.server.services import Services, caller_of
from vallum.server.store import StorageError, Store
from vallum.server.table import WORDS
from vallum.server.tables import Tables

HOSTS_ROUTES = (routes, sheets, coaching, correcting, teaching, deck_routes, list_routes, phone_routes)
_ABOUT = "Take a seat at an online table. The WebSocket, at `/api/v1/tables/{id}/live`, is described in docs/online.md."


async def _refuse(request: Request, problem: Exception) -> JSONResponse:
    message = str(problem)
    if isinstance(problem, RequestValidationError):
        first = problem.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        message = printable(f"{'.'.join(map(str, first['loc'][1:]))[:100] or 'the request'}: {cause}")
    if isinstance(problem, StorageError) and not caller_of(request).runs_server:  # its message names a folder
        message = WORDS.say("access.storage", cause=message.rpartition(": ")[2])
    return JSONResponse({"error": message}, status_of(problem))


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
    parts.door.reopen()
    if parts.access.is_private and parts.access.network_url:
        print(WORDS.say("access.reopened", address=parts.access.network_url), flush=True)
    yield
    parts.reviews.close()
    await parts.door.close(for_good=False)
    parts.tables.store.checkpoint()  # a thread that is still thinking may hold up the close


def create_app(
    store: Store, adviser: Adviser, solver: BackgroundSolver, access: Access, port: int, own_bots: Sequence[str] = ()
) -> FastAPI:
    # Windows takes these from its registry, which is often wrong about them.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    documents: dict[str, Any] = {"openapi_url": "/api/v1/openapi.json", "docs_url": None, "redoc_url": None}
    app = _App(title="Vallum", version="1", description=_ABOUT, lifespan=_lifespan, **documents)
    tables, allowances, audience = Tables(store), Allowances(), Audience()
    pacer, door = Pacer(tables, adviser), Door(app, access, store, port)
    tables.listeners += [lambda table: audience.at(table.stored.id).wake(), pacer.wake]
    app.state.services = Services(
        tables, Decks(store), adviser, solver, access, allowances, audience, pacer, door, Reviews(adviser), own_bots
    )
    for each in (public_routes, host_routes, page_routes, live, *HOSTS_ROUTES):
        app.include_router(each.router)
    for each in (routes, coaching, teaching, deck_routes):
        app.include_router(each.open_router)
    page = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    app.mount("/", GZipMiddleware(page, compresslevel=6))
    app.add_middleware(Guard, access, allowances)
    app.add_exception_handler(VallumError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    return app
