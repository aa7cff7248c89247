"""Routes without a web framework.

A handler's `call` is a `Call`, and its `request` is the body: a model read from JSON, or plain `bytes`. Its other
parameters come from the path, or else from the query. It returns an `Answer`, or data to be sent as JSON.
"""

import inspect
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from vallum.service.context import Call
from vallum.service.errors import RequestError, request_error
from vallum.service.words import WORDS

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])
Audience = Literal["host", "phones", "all"]
"""Who may use a route of a server. A phone may also use the host's routes of its own game or deck."""


@dataclass(frozen=True)
class Answer:
    body: bytes
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=lambda: {"Content-Type": "application/json"})

    @classmethod
    def of(cls, data: object, status: int = 200) -> Self:
        return cls(json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(), status)

    @classmethod
    def file(cls, name: str, text: str, media_type: str = "text/plain; charset=utf-8") -> Self:
        headers = {"Content-Type": media_type, "Content-Disposition": f'attachment; filename="{name}"'}
        return cls(text.encode(), headers=headers)


def _validated(reader: TypeAdapter[Any], value: object, *place: str) -> Any:
    try:
        return reader.validate_python(value)
    except ValidationError as problems:
        problem = problems.errors()[0]
        raise request_error(problem, *place, *problem["loc"]) from None


def _malformed(kind: str, *place: str) -> RequestError:
    """In the words of Pydantic's error of that kind."""
    return request_error({"type": kind}, *place)


def _parsed(body: bytes) -> object:
    if not body:
        raise _malformed("missing")
    try:
        return json.loads(body)
    except json.JSONDecodeError:
        raise _malformed("json_invalid") from None
    except (ValueError, RecursionError):
        raise RequestError(WORDS.say("request.unreadable")) from None


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """After `/api`, with a parameter's name in braces."""
    handler: Callable[..., Awaitable[object]]
    open_to: Audience

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", self.path))

    @cached_property
    def _parameters(self) -> list[tuple[inspect.Parameter, TypeAdapter[Any] | None]]:
        """Made on first use, as a browser should start quickly."""
        parameters = inspect.signature(self.handler).parameters.values()
        return [(each, None if each.name == "call" else TypeAdapter(each.annotation)) for each in parameters]

    async def answer(self, call: Call, from_address: Mapping[str, str], body: bytes, *, is_json: bool) -> Answer:
        arguments: dict[str, Any] = {}
        for parameter, reader in self._parameters:
            name = parameter.name
            if reader is None:
                arguments[name] = call
            elif name == "request":
                is_parsed = is_json and parameter.annotation is not bytes
                arguments[name] = _validated(reader, _parsed(body) if is_parsed else body)
            elif name in from_address:
                arguments[name] = _validated(reader, from_address[name], name)
            elif parameter.default is parameter.empty:
                raise _malformed("missing", name)
        result = await self.handler(**arguments)
        return result if isinstance(result, Answer) else Answer.of(result)


class Routes(list[Route]):
    """Those of one module, which lists them by decorating their handlers."""

    def _adding(self, method: str, path: str, open_to: Audience) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, open_to))
            return handler

        return add

    def get(self, path: str, open_to: Audience = "host") -> Callable[[Handler], Handler]:
        return self._adding("GET", path, open_to)

    def post(self, path: str, open_to: Audience = "host") -> Callable[[Handler], Handler]:
        return self._adding("POST", path, open_to)
