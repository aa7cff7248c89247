"""Named features, and the list of them that describes one position.

A position is described as things (cities, colours, seats, the table), each a short list of features with values.
"""

from typing import Any

from vallum.jit.decorators import rule
from vallum.jit.enums import Enumeration, EnumerationType, auto
from vallum.jit.structs import RealRow, Row, Struct, real_row, wide_row

MOST_FEATURES = 1024
MOST_THINGS = 128
MOST_INPUTS = 4096


def slots(count: int = 1) -> int:
    """Declare a feature of this many numbered slots. The attribute becomes the number of the first."""
    return count


class FeaturesType(EnumerationType):
    names: list[str]
    """Of every slot up to this class's last. Weights are stored with them."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **_: Any) -> "FeaturesType":
        return super().__new__(cls, name, bases, namespace)

    def __init__(
        cls,
        name: str,
        bases: tuple[type, ...],
        namespace: dict[str, Any],
        after: "FeaturesType | None" = None,
        copies: int = 1,
    ) -> None:
        cls.names = list(after.names) if after else []
        widths = {feature: namespace[feature] for feature in filter(str.isupper, namespace)}
        cls.numbers = {"SIZE": sum(widths.values())}
        for copy in range(copies):
            for feature, width in widths.items():
                cls.numbers.setdefault(feature, len(cls.names))
                cls.names += [f"{name}{copy + 1 if copies > 1 else ''}.{feature}[{slot}]" for slot in range(width)]
        for feature, number in cls.numbers.items():
            setattr(cls, feature, number)
        if len(cls.names) > MOST_FEATURES:
            raise ValueError(f"{name} takes the features past MOST_FEATURES")


class Features(metaclass=FeaturesType):
    """A block of features, numbered on from those of `after`. With `copies`, each copy lies `SIZE` past the last."""

    SIZE: int


class Thing(Enumeration):
    """The network sums what it makes of all the things of one kind."""

    CITY = 0
    COLOUR = auto()
    SEAT = auto()
    TABLE = auto()


KINDS = len(Thing.numbers)


class Inputs(Struct):
    count: int
    things: int
    hunch: float  # a rough guess at the logit, which guides the first games of training
    features: Row = wide_row(MOST_INPUTS)
    values: RealRow = real_row(MOST_INPUTS)
    kinds: Row = wide_row(MOST_THINGS)
    ends: Row = wide_row(MOST_THINGS)


@rule
def put(inputs: Inputs, feature: int, value: float) -> None:
    count = inputs.count & (MOST_INPUTS - 1)  # which only tells the compiler that it is not negative
    inputs.features[count] = feature
    inputs.values[count] = value
    inputs.count = count + (value != 0)


@rule
def flag(inputs: Inputs, feature: int) -> None:
    put(inputs, feature, 1.0)


@rule
def clamp(number: int, slot_count: int) -> int:
    """The slot for a number, where the first and last slots also stand for all beyond them."""
    return max(0, min(number, slot_count - 1))


@rule
def close(inputs: Inputs, kind: int) -> None:
    """The features since the last call describe one thing."""
    inputs.kinds[inputs.things] = kind
    inputs.ends[inputs.things] = inputs.count
    inputs.things += 1
