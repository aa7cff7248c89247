"""The options of a new game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Self

from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError
from vallum.core.machine import usable_cores
from vallum.i18n.catalogue import Message
from vallum.i18n.vocabulary import Vocabulary


@dataclass(frozen=True)
class OptionSpec:
    """An option that a game declares. Its keyword argument, its flag and its header in a record follow from this."""

    name: str
    kind: Literal["number", "text", "names", "switch", "file"]
    """A `file` is given as the name of a JSON file or as its data. A record holds the data."""
    help: str
    metavar: str | None = None
    _: KW_ONLY
    implies: tuple[str, ...] = ()
    """The switches that this switch turns on with it."""
    shown_with: tuple[str, ...] = ()
    """The page offers it only while these switches are on."""
    within: range | None = None
    """The values that a number may take."""
    replaces_difficulty: bool = False
    is_house_rule: bool = False
    """Such a switch changes no other option, and the page folds it away, as it does all that is not a switch."""

    @property
    def key(self) -> str:
        """As flags and records spell it."""
        return self.name.replace("_", "-")


PLAYERS = OptionSpec("players", "number", "How many play.", "N")
ROLES = OptionSpec("roles", "names", "One role for each seat. By default they are drawn.", "A,B")
DIFFICULTY = OptionSpec("difficulty", "text", "How hard the game is.", "LEVEL")
FIRST = OptionSpec("first", "text", "The seat that starts, such as p2.", "SEAT")
COMMON_OPTIONS = {option.name: option for option in (PLAYERS, ROLES, DIFFICULTY, FIRST)}

MOST_WORKERS = 256
NO_NAMES = "none"
"""How a record or a flag spells an empty list."""
HAND_LIMITS = range(5, 10)


def house_rules(crises: str) -> tuple[OptionSpec, ...]:
    """Those of every card game, given its word for the cards that set the difficulty."""
    in_place = f"how many {crises}, from 1 to 7, in place of a difficulty."
    return (
        OptionSpec(crises.lower(), "number", in_place, "N", within=range(1, 8), replaces_difficulty=True),
        OptionSpec("hand_limit", "number", "from 5 to 9, in place of 7.", "N", within=HAND_LIMITS),
        OptionSpec("events", "names", f"exactly these Events are in the Player deck, or {NO_NAMES}.", "A,B"),
    )


@dataclass(frozen=True)
class Options:
    """As the caller gave them, until a game's `Ruleset.set_up` has checked them. `None` means the default."""

    players: int | None = None
    roles: Sequence[str | None] | None = None
    difficulty: str | None = None
    first: str | None = None
    own: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Those that only some game has, by name."""

    @classmethod
    def of(cls, **values: Any) -> Self:
        """From options of either sort, by name."""
        common = {name: values.pop(name, None) for name in COMMON_OPTIONS}
        return cls(**common, own={name: value for name, value in values.items() if value is not None})

    def by_name(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COMMON_OPTIONS} | dict(self.own)

    def given(self) -> dict[str, Any]:
        """Those that are not left to their default. A switch is off by default."""
        return {name: value for name, value in self.by_name().items() if value is not None and value is not False}

    def changed(self, **values: Any) -> Self:
        return self.of(**self.by_name() | values)

    def refuse_all_but(self, game: str | Message, *accepted: str) -> None:
        for name in self.given():
            if name not in accepted:
                raise OptionError(at(name, CORE.message("option.not-of-game", game=game)))


def split_roles(text: str) -> list[str]:
    return [role for role in re.split("[,;]", text) if role.strip()]


def read_name(option: str, vocabulary: Vocabulary, name: object) -> int:
    try:
        return vocabulary.read(name)
    except ValueError as problem:
        raise OptionError(at(option, problem)) from None


def read_count(option: str, value: object, least: int, most: int) -> int:
    number = value.__index__() if hasattr(value, "__index__") and not isinstance(value, bool) else None
    if number is None or not least <= number <= most:
        key = "value.exactly" if least == most else "value.between"
        raise OptionError(at(option, CORE.message(key, least=least, most=most, value=given(value))))
    return int(number)


def read_workers(workers: int | None) -> int:
    return read_count("workers", usable_cores() if workers is None else workers, 1, MOST_WORKERS)
