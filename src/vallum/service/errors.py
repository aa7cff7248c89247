"""Errors as the page is sent them: a status, and the words to show."""

from collections.abc import Mapping
from typing import Any

from vallum.core.causes import at, place_of, reason_of
from vallum.core.errors import PositionError, VallumError
from vallum.core.schema import cause_of
from vallum.service.words import WORDS
from vallum.tables.errors import DamagedError, ForbiddenError, NoSuchTableError, StaleError, StorageError, TooManyError


class RequestError(VallumError):
    """A request whose address or body is malformed."""


class WrongKeyError(VallumError):
    """A key that this server did not make for this table."""


class NoRouteError(VallumError):
    """No route has this path."""


class WrongMethodError(VallumError):
    """A route has this path, but with another method."""


class UnmeasuredError(VallumError):
    """A body of unknown length."""


class TooLargeError(VallumError):
    """A body that is too long."""


_STATUS: dict[type[Exception], int] = {
    WrongKeyError: 401,
    ForbiddenError: 403,
    NoSuchTableError: 404,
    NoRouteError: 404,
    WrongMethodError: 405,
    StaleError: 409,
    UnmeasuredError: 411,
    TooLargeError: 413,
    DamagedError: 422,
    TooManyError: 429,
    StorageError: 507,
}


def status_of(problem: Exception) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(problem, kind)), 400)


def request_error(problem: Mapping[str, Any], *place: object) -> RequestError:
    """From one of Pydantic's errors. Without a place, it is about the whole body."""
    cause, path = cause_of(problem, WORDS), ".".join(map(str, place))[:100]
    return RequestError(at(path, cause) if path else WORDS.message("request.whole", cause=cause))


def refusal_of(problem: Exception) -> dict[str, str]:
    reason = reason_of(problem)
    refusal = {"error": str(reason)}
    if isinstance(problem, PositionError) and place_of(problem):  # the editor shows a board, and no fields
        refusal["without_place"] = str(reason.args["cause"])
    return refusal
