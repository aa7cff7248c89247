"""The application: the routes, the page, and errors as the page shows them."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from vallum.coach.adviser import Adviser
from vallum.coach.solving import BackgroundSolver
from vallum.core.errors import VallumError, printable
from vallum.server import routes, sheets
from vallum.server.guard import Guard
from vallum.server.store import StorageError, Store
from vallum.server.tables import NoSuchTableError, StaleError, Tables

_STATUS: dict[type[Exception], int] = {NoSuchTableError: 404, StaleError: 409, StorageError: 507}


async def _refuse(request: Request, problem: Exception) -> JSONResponse:
    message = str(problem)
    if isinstance(problem, RequestValidationError):
        first = problem.errors()[0]
        message = printable(f"{'.'.join(map(str, first['loc'][1:]))[:100] or 'the request'}: {first['msg']}")
    return JSONResponse({"error": message}, _STATUS.get(type(problem), 400))


def create_app(store: Store, adviser: Adviser, solver: BackgroundSolver) -> FastAPI:
    # Windows takes these from its registry, which is often wrong about them.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None)
    app.state.tables = Tables(store)
    app.state.adviser, app.state.solver = adviser, solver
    app.include_router(routes.router)
    app.include_router(sheets.router)
    page = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    app.mount("/", GZipMiddleware(page, compresslevel=6))
    app.add_middleware(Guard)
    app.add_exception_handler(VallumError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    return app
