"""Pydantic, set up to read loosely typed data and to report one problem with its place.

Pydantic is slow to import, so only the modules that read positions and sheets import this one.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from vallum.core.causes import CORE, at, given, reason_of
from vallum.core.errors import PositionError, VallumError
from vallum.core.files import MOST_NESTING, MOST_VALUES, TOO_DEEP, TOO_MANY
from vallum.i18n.catalogue import Catalogue, Message
from vallum.i18n.vocabulary import LONGEST_NAME, Vocabulary, squash, with_guess

# By the type of Pydantic's error. Its own messages are English only.
_CAUSES = {
    "missing": "missing",
    "extra_forbidden": "extra",
    "json_invalid": "json",
    "literal_error": "one-of",
    "string_too_long": "long-text",
    "string_too_short": "short-text",
    "too_long": "long-list",
    "too_short": "short-list",
    "greater_than_equal": "at-least",
    "less_than_equal": "at-most",
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float", "int_parsing_size"], "integer"),
    **dict.fromkeys(["float_type", "float_parsing", "finite_number"], "number"),
    **dict.fromkeys(["bool_type", "bool_parsing"], "boolean"),
    **dict.fromkeys(["string_type", "string_unicode"], "string"),
    **dict.fromkeys(["list_type", "tuple_type"], "list"),
    **dict.fromkeys(["dict_type", "model_type", "model_attributes_type"], "dictionary"),
}


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read_field_names(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValueError(CORE.message("value.not-fields", value=given(data)))
        spellings = {squash(name): name for name in cls.model_fields}

        def field_name(key: object) -> str:
            typed = key[:LONGEST_NAME] if isinstance(key, str) else ""
            if squash(typed) not in spellings:
                unknown = CORE.message("value.unknown-field", key=given(key))
                raise ValueError(with_guess(unknown, typed, cls.model_fields))
            return spellings[squash(typed)]

        return _rekey(data, field_name)


M = TypeVar("M", bound=Schema)


def _rekey(data: Mapping[Any, Any], clean: Callable[[object], str]) -> dict[str, Any]:
    cleaned: dict[str, Any] = {}
    for key, value in data.items():
        if clean(key) in cleaned:
            raise ValueError(CORE.message("value.key-twice", key=clean(key)))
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
            raise ValueError(CORE.message("value.not-list", value=given(names)))
        mask = 0
        for value in map(vocabulary.read, names):
            if mask >> value & 1:
                raise ValueError(CORE.message("value.listed-twice", name=vocabulary[value]))
            mask |= 1 << value
        return mask

    return BeforeValidator(read)


def between(least: int, most: int) -> BeforeValidator:
    def read(value: Any) -> int:
        number = value
        if isinstance(value, str) and len(value) < 10 and value.strip().removeprefix("+").isdecimal():
            number = int(value)
        if isinstance(number, bool) or not isinstance(number, int | float) or number not in range(least, most + 1):
            raise ValueError(CORE.message("value.between", least=least, most=most, value=given(value)))
        return int(number)

    return BeforeValidator(read)


def require(condition: object, place: str, cause: Message) -> None:
    """Refuse a position that is well formed but impossible."""
    if not condition:
        raise PositionError(at(place, cause))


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


def cause_of(problem: Mapping[str, Any], catalogue: Catalogue = CORE) -> Message:
    """One of Pydantic's errors, without its place."""
    figures = problem.get("ctx", {})
    if problem["type"] == "value_error":
        reason = reason_of(figures["error"])
        return catalogue.message(reason.key, **reason.args)
    limit = next((figures[name] for name in ("max_length", "min_length", "ge", "le") if name in figures), None)
    choices = tuple(re.findall("'(.*?)'", figures.get("expected", "")))
    return catalogue.message(f"invalid.{_CAUSES.get(problem['type'], 'other')}", limit=limit, choices=choices)


def validate(schema: type[M], data: object, error: type[VallumError], catalogue: Catalogue) -> M:
    _check_size(data, error)
    try:
        return schema.model_validate(data)
    except ValidationError as problems:
        problem = problems.errors()[0]
        place, cause = ".".join(map(str, problem["loc"])), cause_of(problem, catalogue)
        raise error(at(place, cause) if place else cause) from None
