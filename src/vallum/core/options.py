"""The options of a new game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from vallum.core.errors import OptionError, quoted
from vallum.core.words import Vocabulary


@dataclass(frozen=True)
class Options:
    """As the caller gave them, until a game's `Ruleset.set_up` has checked them. `None` means the default."""

    players: int | None = None
    roles: Sequence[str | None] | None = None
    difficulty: str | None = None
    first: str | None = None
    caput_mundi: bool | None = None
    sheet: object = None

    def refuse_all_but(self, game: str, *accepted: str) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if option.name not in accepted and value is not None and value is not False:
                raise OptionError(f"{option.name}: {game} has no such option")


def split_roles(text: str) -> list[str]:
    return [role for role in re.split("[,;]", text) if role.strip()]


def read_name(option: str, vocabulary: Vocabulary, name: object) -> int:
    try:
        return vocabulary.read(name)
    except ValueError as problem:
        raise OptionError(f"{option}: {problem}") from None


def read_count(option: str, value: object, least: int, most: int) -> int:
    number = value.__index__() if hasattr(value, "__index__") and not isinstance(value, bool) else None
    if number is None or not least <= number <= most:
        allowed = str(least) if least == most else f"a whole number from {least} to {most:,}"
        raise OptionError(f"{option}: must be {allowed}, not {quoted(value)}")
    return int(number)
