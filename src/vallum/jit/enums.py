"""Named integers for rules.

`IntEnum` would do, but in Python 3.11 looking up its members takes a fifth of an uncompiled game's time.
"""

from collections.abc import Iterator
from typing import Any

_NEXT: Any = object()


def auto() -> int:
    """One more than the constant before, or 1."""
    return _NEXT  # type: ignore[no-any-return]


class EnumerationType(type):
    numbers: dict[str, int]

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        cls.numbers, number = {}, 0
        for constant in filter(str.isupper, namespace):
            number = number + 1 if namespace[constant] is _NEXT else namespace[constant]
            cls.numbers[constant] = number
            setattr(cls, constant, number)

    def __iter__(cls) -> Iterator[int]:
        return iter(cls.numbers.values())


class Enumeration(metaclass=EnumerationType):
    """A class whose upper-case attributes are plain integers."""


def names_of(*enumerations: EnumerationType) -> dict[int, str]:
    """The constants in the spelling of the notation: `OPERATIONS_EXPERT` is `operations-expert`."""
    return {number: name.lower().replace("_", "-") for each in enumerations for name, number in each.numbers.items()}
