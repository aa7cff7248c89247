"""The options of a new game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError
from vallum.i18n.catalogue import Message
from vallum.i18n.vocabulary import Vocabulary


@dataclass(frozen=True)
class Options:
    """As the caller gave them, until a game's `Ruleset.set_up` has checked them. `None` means the default."""

    players: int | None = None
    roles: Sequence[str | None] | None = None
    difficulty: str | None = None
    first: str | None = None
    caput_mundi: bool | None = None
    sheet: object = None

    def refuse_all_but(self, game: str | Message, *accepted: str) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if option.name not in accepted and value is not None and value is not False:
                raise OptionError(at(option.name, CORE.message("option.not-of-game", game=game)))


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
