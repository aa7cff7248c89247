"""Pydantic, set up to read loosely typed data and to report one problem with its place.

Pydantic is slow to import, so only the modules that read positions and sheets import this one.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from vallum.core.errors import PositionError, VallumError, printable, quoted
from vallum.core.files import MOST_NESTING, MOST_VALUES, TOO_DEEP, TOO_MANY
from vallum.core.text import Message
from vallum.core.words import LONGEST_NAME, Vocabulary, closest, squash


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read_field_names(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValueError(f"expected named fields, not {quoted(data)}")
        spellings = {squash(name): name for name in cls.model_fields}

        def field_name(key: object) -> str:
            typed = key[:LONGEST_NAME] if isinstance(key, str) else ""
            if squash(typed) not in spellings:
                guess = closest(typed, cls.model_fields)
                raise ValueError(f"unknown field {quoted(key)}" + (f"; did you mean '{guess}'?" if guess else ""))
            return spellings[squash(typed)]

        return _rekey(data, field_name)


M = TypeVar("M", bound=Schema)


def _rekey(data: Mapping[Any, Any], clean: Callable[[object], str]) -> dict[str, Any]:
    cleaned: dict[str, Any] = {}
    for key, value in data.items():
        if clean(key) in cleaned:
            raise ValueError(f"'{clean(key)}' is given twice")
        cleaned[clean(key)] = value
    return cleaned


def named(vocabulary: Vocabulary) -> BeforeValidator:
    """Reads a name as its number."""
    return BeforeValidator(vocabulary.read)


def keyed_by(vocabulary: Vocabulary) -> BeforeValidator:
    """Cleans the keys of a mapping, which stay names so that errors can show them."""

    def clean(data: Any) -> Any:
        return _rekey(data, lambda key: vocabulary[vocabulary.read(key)]) if isinstance(data, Mapping) else data

    return BeforeValidator(clean)


def set_of(vocabulary: Vocabulary) -> BeforeValidator:
    """Reads a list of names as a bit mask."""

    def read(names: Any) -> int:
        if not isinstance(names, list | tuple | set | frozenset):
            raise ValueError(f"expected a list, not {quoted(names)}")
        mask = 0
        for value in map(vocabulary.read, names):
            if mask >> value & 1:
                raise ValueError(f"'{vocabulary[value]}' is listed twice")
            mask |= 1 << value
        return mask

    return BeforeValidator(read)


def between(least: int, most: int) -> BeforeValidator:
    def read(value: Any) -> int:
        number = value
        if isinstance(value, str) and len(value) < 10 and value.strip().removeprefix("+").isdecimal():
            number = int(value)
        if isinstance(number, bool) or not isinstance(number, int | float) or number not in range(least, most + 1):
            raise ValueError(f"must be a whole number from {least} to {most}, not {quoted(value)}")
        return int(number)

    return BeforeValidator(read)


def require(condition: object, place: str, cause: str | Message) -> None:
    """Refuse a position that is well formed but impossible. A cause that the page's editor can meet is a `Message`."""
    if not condition:
        raise PositionError(f"{place}: {cause}")


def _check_size(data: object, error: type[VallumError]) -> None:
    level: list[Any] = [data]
    seen = 0
    for _ in range(MOST_NESTING):
        groups = [item.values() if isinstance(item, Mapping) else item for item in level if _is_group(item)]
        seen += sum(map(len, groups))
        if seen > MOST_VALUES:
            raise error(TOO_MANY)
        level = [item for group in groups for item in group]
        if not level:
            return
    raise error(TOO_DEEP)


def _is_group(item: Any) -> bool:
    return isinstance(item, Mapping | list | tuple | set | frozenset)


def validate(schema: type[M], data: object, error: type[VallumError]) -> M:
    _check_size(data, error)
    try:
        return schema.model_validate(data)
    except ValidationError as problems:
        problem = problems.errors()[0]
        place = printable(".".join(map(str, problem["loc"])))
        cause = "this field is missing" if problem["type"] == "missing" else problem["msg"]
        cause = cause.removeprefix("Value error, ").replace("Input should", "must").replace("tuple", "list")
        raise error(f"{place}: {cause}" if place else cause) from None
