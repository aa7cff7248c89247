"""The WebSockets. A client says one thing, who it is, and from then on only listens."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Callable

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from vallum.core.errors import VallumError
from vallum.i18n.catalogue import speak
from vallum.server import limits
from vallum.server.access import Caller
from vallum.server.audience import Gathering
from vallum.server.phones import require_admitted
from vallum.server.services import Services, services_of
from vallum.server.words import WORDS
from vallum.service.errors import status_of
from vallum.tables.errors import RefusedError
from vallum.tables.online.view import written_scene
from vallum.tables.requests import Hello

router = APIRouter(prefix="/api")

News = Callable[[Services, str, Caller, Hello, Gathering], AsyncIterator[str]]
"""Each time that it is asked, it gives the next message, or nothing if there is no news."""


async def _revisions(
    parts: Services, table_id: str, caller: Caller, hello: Hello, gathering: Gathering
) -> AsyncIterator[str]:
    """For a table on one screen. The page then asks for what it may see."""
    require_admitted(caller, f"/api/tables/{table_id}/live")
    while True:
        yield json.dumps({"revision": (await parts.tables.local(table_id)).stored.revision})


async def _all_news(
    parts: Services, table_id: str, caller: Caller, hello: Hello, gathering: Gathering
) -> AsyncIterator[str]:
    revision, last_line, ping = hello.after, 0, gathering.ping
    edition = here = lines_said = None
    while True:
        table, fields = await parts.tables.online(table_id, checked=edition is None), {}
        if edition != table.stored.edition:
            fields["scene"] = written_scene(table, caller.person, revision, for_page=hello.page)
            edition, revision = table.stored.edition, table.stored.revision
            parts.pacer.wake(table)
        if here != (here := gathering.here()):
            fields["here"] = json.dumps(here)
        if lines_said != (lines_said := gathering.lines_said) and (
            lines := await parts.tables.chat(table_id, last_line)
        ):
            fields["chat"], last_line = json.dumps(lines), lines[-1]["number"]
        if ping is not (ping := gathering.ping):
            fields["ping"] = json.dumps(ping)
        yield "{" + ",".join(f'"{name}":{value}' for name, value in fields.items()) + "}" if fields else ""


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            return Hello.model_validate_json((await socket.receive()).get("text") or "")
    except (TimeoutError, ValidationError):
        raise RefusedError(WORDS.say("access.hello")) from None


async def _tell(socket: WebSocket, messages: AsyncIterator[str], news: asyncio.Event) -> None:
    """While a slow client holds up a send, news only sets the flag, so the client skips to the latest."""
    while True:
        await news.wait()
        news.clear()
        if message := await anext(messages):
            await socket.send_text(message)


async def _converse(socket: WebSocket, table_id: str, news_for: News) -> None:
    parts, hello = services_of(socket), await _hello(socket)
    speak(hello.language)
    caller = parts.access.identify(socket.scope, socket.headers, hello.key)
    seated = {seat.holder for seat in (await parts.tables.get(table_id)).stored.seats}
    with parts.audience.watching(table_id, caller.person, seated) as (gathering, news):
        telling = asyncio.create_task(_tell(socket, news_for(parts, table_id, caller, hello, gathering), news))
        leaving = asyncio.create_task(socket.receive())
        try:
            done, _ = await asyncio.wait([telling, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            telling.cancel()
            leaving.cancel()
        if telling in done:
            telling.result()
        if leaving.result()["type"] != "websocket.disconnect":
            raise RefusedError(WORDS.say("access.listen"))


async def _serve(socket: WebSocket, table_id: str, news_for: News) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # either means that the client has gone
        await socket.accept()
        try:
            with services_of(socket).audience.counted():
                await _converse(socket, table_id, news_for)
        except VallumError as problem:
            await socket.send_json({"error": str(problem)})
            await socket.close(4000 + status_of(problem))


@router.websocket("/tables/{table_id}/live")
async def on_one_screen(socket: WebSocket, table_id: str) -> None:
    await _serve(socket, table_id, _revisions)


@router.websocket("/v1/tables/{table_id}/live")
async def online(socket: WebSocket, table_id: str) -> None:
    await _serve(socket, table_id, _all_news)
