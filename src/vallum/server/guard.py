"""Every request passes here first: it must come from our own page or a script, within the limits of size and rate."""

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vallum.core.errors import VallumError
from vallum.i18n.catalogue import speak
from vallum.server.access import Access
from vallum.server.limits import VISITORS_BYTES, Allowances
from vallum.server.words import WORDS
from vallum.service.errors import TooLargeError, UnmeasuredError, WrongKeyError, status_of
from vallum.service.limits import check_size

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_RAW = Headers(_HEADERS).raw
_NAMES = {name for name, _ in _RAW}
_FILE_COST = 3  # requests, as it is compressed afresh


class Guard:
    """It leaves the `Caller` in the scope."""

    def __init__(self, app: ASGIApp, access: Access, allowances: Allowances) -> None:
        self.app, self._access, self._allowances = app, access, allowances

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        # The page names its language. A browser that opens an address by itself can only say what it prefers.
        speak(headers.get("vallum-language", headers.get("accept-language", "")[:2]))
        self._access.check_origin(scope, headers)
        key = headers.get("authorization", "").rpartition(" ")[2]
        try:
            scope["caller"] = caller = self._access.identify(scope, headers, key)
        except WrongKeyError:
            self._allowances.requests.spend(self._access.identify(scope, headers, None).address)
            raise
        if not caller.runs_server:
            cost = 1 if scope["path"].startswith("/api/") else _FILE_COST
            self._allowances.requests.spend(key if caller.person or caller.opens else caller.address, cost)
        if "transfer-encoding" in headers:
            raise UnmeasuredError(WORDS.say("access.length"))
        length = headers.get("content-length", "0")
        size = int(length) if len(length) <= 9 else 10**9
        if caller.runs_server:
            check_size(scope["path"].removeprefix("/api"), size)
        elif size > VISITORS_BYTES:
            raise TooLargeError(WORDS.say("limit.size", bytes=VISITORS_BYTES))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [each for each in message.get("headers", ()) if each[0] not in _NAMES] + _RAW
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._admit(scope)
        except VallumError as problem:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await JSONResponse({"error": str(problem)}, status_of(problem))(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)
