"""The parts of an error's message: its cause, and the field, line or file in which it lies."""

import errno
from typing import cast

from vallum.i18n.catalogue import Catalogue, Message, with_cause
from vallum.i18n.quoting import is_huge, quoted

CORE = Catalogue()


def reason_of(problem: Message | BaseException) -> Message:
    """An error's message. One that was raised with plain text keeps that text."""
    reason = problem.args[0] if isinstance(problem, BaseException) and problem.args else problem
    return reason if isinstance(reason, Message) else CORE.message("error.text", text=str(problem))


def _around(key: str, problem: Message | BaseException, **args: str | int) -> Message:
    cause = reason_of(problem)
    return with_cause(key, cause, **args)


def at(place: str, problem: Message | BaseException) -> Message:
    """`place` is an option, or the path to a field, such as `seats.0.role`."""
    return _around("error.at", problem, place=place)


def at_line(number: int, problem: Message | BaseException) -> Message:
    return _around("error.at-line", problem, number=number)


def in_file(name: str, problem: Message | BaseException) -> Message:
    return _around("error.in-file", problem, name=name)


def place_of(problem: BaseException) -> str | None:
    reason = reason_of(problem)
    return str(reason.args["place"]) if reason.key == "error.at" else None


def allowed_by(switch: str, problem: BaseException) -> Message:
    """The message of an error that has a place, with the switch that would avoid it."""
    args = reason_of(problem).args
    return at(str(args["place"]), _around("option.needs-variant", cast(Message, args["cause"]), switch=switch))


def given(value: object) -> str | Message:
    """Any value that a user gave, as an argument."""
    return CORE.message("error.huge") if is_huge(value) else quoted(value)


def system_cause(problem: Exception) -> Message:
    """What the system or SQLite reports, by its code. An unusual code leaves only their own words."""
    of_sqlite = "_".join(getattr(problem, "sqlite_errorname", "").split("_")[:2])
    key = f"system.{of_sqlite or errno.errorcode.get(getattr(problem, 'errno', None) or 0)}"
    if key in CORE.entries:
        return CORE.message(key)
    words = getattr(problem, "strerror", None) or str(problem)
    return CORE.message("system.other", words=words[:1].lower() + words[1:])
