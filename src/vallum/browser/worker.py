"""What `web/src/worker/main.ts` calls: the shared routes, answered without HTTP."""

import asyncio
import json
from collections.abc import Awaitable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

from vallum.browser.database import WORDS as BROWSER_WORDS
from vallum.browser.database import BrowserDatabase
from vallum.browser.thinking import BrowserThinker
from vallum.core.errors import VallumError
from vallum.i18n.catalogue import speak
from vallum.service.context import Call, Service
from vallum.service.errors import NoRouteError, WrongMethodError, refusal_of, status_of
from vallum.service.limits import check_size
from vallum.service.reviews import Reviews
from vallum.service.routes import all_routes
from vallum.service.routing import Answer, Route
from vallum.service.words import WORDS
from vallum.tables.service import Tables


class Worker:
    """Its player is the host of every table."""

    def __init__(self, service: Service, database: BrowserDatabase) -> None:
        self._call, self.database = Call(service), database
        self._routes = [*all_routes(), Route("GET", "/tables/{table_id}/live", _revision, "host")]
        self._running: dict[int, asyncio.Task[Answer]] = {}

    def _find(self, method: str, path: str) -> tuple[Route, Mapping[str, str]]:
        found = [(route, match) for route in self._routes if (match := route.pattern.fullmatch(path))]
        for route, match in found:
            if route.method == method:
                return route, match.groupdict()
        if found:
            raise WrongMethodError(WORDS.say("request.method"))
        if path.startswith("/v1/"):
            raise NoRouteError(BROWSER_WORDS.say("online.no-server"))
        raise NoRouteError(WORDS.say("request.no-route"))

    async def answer(self, method: str, address: str, language: str, body: bytes) -> Answer:
        """`address` is what follows `api/`."""
        speak(language)
        path, _, query = f"/{address}".partition("?")
        try:
            check_size(path, len(body))
            route, from_path = self._find(method, unquote(path))
            await self.database.catch_up()
            from_address = {**dict(parse_qsl(query, keep_blank_values=True)), **from_path}
            return await route.answer(self._call, from_address, body, is_json=True)
        except VallumError as problem:
            return Answer.of(refusal_of(problem), status_of(problem))

    def begin(self, number: int, method: str, address: str, language: str, body: Any) -> Awaitable[str | None]:
        """For JavaScript, whose `body` is a `Uint8Array`. It gives a line of JSON and the body, or none if stopped."""
        task = self._running[number] = asyncio.create_task(self.answer(method, address, language, body.to_bytes()))

        async def written() -> str | None:
            try:
                answer = await task
            except asyncio.CancelledError:
                return None
            finally:
                del self._running[number]
            return f"{json.dumps({'status': answer.status, 'headers': answer.headers})}\n{answer.body.decode()}"

        return written()

    def stop(self, number: int) -> None:
        if task := self._running.get(number):
            task.cancel()


async def _revision(call: Call, table_id: str) -> object:
    """What a server announces on a WebSocket. Here the page asks, when another tab has changed something."""
    return {"revision": (await call.tables.local(table_id)).stored.revision}


def start(host: Any, folder: Path = Path("/tmp/vallum")) -> Worker:
    """`host` is the `Host` of `main.ts`. The folder is in memory, as are all of Pyodide's."""
    database, thinker = BrowserDatabase(folder, host.items), BrowserThinker(host.search)
    service = Service(tables=Tables(database), database=database, thinker=thinker, reviews=Reviews(thinker))
    return Worker(service, database)
