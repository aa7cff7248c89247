"""Messages are keys with arguments; a catalogue puts them into words.

Each package keeps its words in `locales/en.toml`, and those that the page shows in `ja.toml` too.
A placeholder takes one of these forms:

    {city}              a number as it is, a name through the `name` table, a tuple as a list of names
    {cities:and}        a tuple as a list that ends in "and"
    {colour:tribe}      through another table
    {count:cube|cubes}  the number and its noun
    {typed:quote}       users' own text, quoted; `text` leaves out the quotes
    {place:field}       a path such as `seats.0.role`, with each part by its name
    {chance:.1%}        a number in one of Python's formats
"""

import string
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any, TypeAlias

from vallum.i18n.quoting import printable, quoted

Argument: TypeAlias = "str | float | tuple[str, ...] | Message | None"

LANGUAGES = ("en", "ja")
LANGUAGE = ContextVar("language", default="en")
"""The server sets it for each request and each socket, so that players at one table may differ."""


def speak(language: str | None) -> None:
    LANGUAGE.set(language if language in LANGUAGES else "en")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def entries_of(package: str, language: str) -> dict[str, str]:
    file = resources.files(package) / "locales" / f"{language}.toml"
    return dict(_flatten(tomllib.loads(file.read_text("utf-8")))) if file.is_file() else {}


@cache
def _parsed(template: str) -> tuple[tuple[str, str | None, str], ...]:
    """Each run of plain text, with the name and the form of the placeholder that follows it."""
    return tuple((text, name, form or "") for text, name, form, _ in string.Formatter().parse(template))


class Catalogue:
    """The words of some packages, later ones overriding earlier, on top of the names in a game's data."""

    def __init__(self, *packages: str, names: Mapping[str, str] | None = None) -> None:
        self._packages = ("vallum.i18n", *packages)
        self._names = dict(names or {})
        self._by_language: dict[str, dict[str, str]] = {}

    def __reduce__(self) -> tuple[Callable[..., "Catalogue"], tuple[()], dict[str, Any]]:
        return Catalogue, (), {"_packages": self._packages, "_names": self._names}

    @property
    def entries(self) -> dict[str, str]:
        return self.entries_in(LANGUAGE.get())

    def entries_in(self, language: str) -> dict[str, str]:
        if language not in self._by_language:
            entries = {f"name.{key}": name for key, name in self._names.items()}
            for package in self._packages:
                entries |= entries_of(package, "en") | entries_of(package, language)
            self._by_language[language] = entries
        return self._by_language[language]

    def extended(self, package: str, names: Mapping[str, str] | None = None) -> "Catalogue":
        return Catalogue(*self._packages[1:], package, names={**self._names, **(names or {})})

    def tell(self, message: "Message") -> str:
        """A message in this catalogue's words, whichever made it."""
        return self.say(message.key, **message.args)

    def message(self, key: str, /, **args: Argument) -> "Message":
        return Message(key, args, self)

    def say(self, key: str, /, **args: Argument) -> str:
        parts = _parsed(self.entries[key])
        return "".join([text + self.format_field(args[name], form) if name else text for text, name, form in parts])

    def name(self, key: str | None, table: str = "name") -> str:
        if key is None:
            return self.entries["hidden"]
        return self.entries.get(f"{table}.{key}") or printable(key)

    def format_field(self, value: Argument, format_spec: str) -> str:
        if isinstance(value, Message):
            return self.tell(value) if value.key in self.entries else str(value)
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return f"{value} {singular if value == 1 else plural}"
        if isinstance(value, tuple) and format_spec == "and":
            *others, last = value
            return self.entries["between.last"].join(
                self.format_field(each, "") for each in (tuple(others), last) if each
            )
        if isinstance(value, tuple):
            return self.entries["between.items"].join(self.format_field(item, format_spec) for item in value)
        return self._format_one(value, format_spec)

    def _format_one(self, value: str | float | None, format_spec: str) -> str:
        if format_spec == "quote":
            return quoted(value)
        if format_spec == "text":
            return printable(str(value))
        if format_spec == "field":
            return self._field_names(str(value))
        if isinstance(value, str) or value is None:
            return self.name(value, format_spec or "name")
        return format(value, format_spec)

    def _field_names(self, path: str) -> str:
        """People count from 1, so `seats.0` is seat 1."""
        names: list[str] = []
        for part in path.split("."):
            if names and part.isdecimal():
                names[-1] += str(int(part) + 1)
            else:
                names.append(self.entries.get(f"field.{part.replace('-', '_')}") or self.name(part))
        return self.entries["between.fields"].join(names)


@dataclass(frozen=True)
class Message:
    """Something to tell a player: a catalogue `key` and its `args`. `str()` gives the English."""

    key: str
    args: Mapping[str, Argument]
    _catalogue: Catalogue = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._catalogue.tell(self)


def with_cause(key: str, cause: Message, /, **args: Argument) -> Message:
    """A message around another, from the same catalogue."""
    return cause._catalogue.message(key, cause=cause, **args)  # noqa: SLF001 - a `Message` is public, and its catalogue is not
