"""Keeps other sites in the same browser from reading or driving the server, and bounds what a request may send."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vallum.core.files import MOST_BYTES, TOO_LARGE

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _objection(scope: Scope) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        name = None
    # Another site can point its own name at this machine; then only the Host header gives it away.
    if name not in LOOPBACK_NAMES or "@" in host:
        return 403, "this server answers only to localhost"
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "this server answers only its own page"
    if scope["path"].startswith("/api/") and headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return 403, "this server answers only its own page"
    length = headers.get("content-length", "0")
    if "transfer-encoding" in headers:
        return 411, "a request must state its length"
    if len(length) > 9 or int(length) > MOST_BYTES:
        return 413, TOO_LARGE
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = None if scope["type"] == "lifespan" else _objection(scope)
        if objection is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await JSONResponse({"error": objection[1]}, objection[0])(scope, receive, send_with_headers)
