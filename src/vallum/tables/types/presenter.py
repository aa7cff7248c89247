"""What every game's presenter makes. A game extends these with what only it has."""

from collections.abc import Mapping
from typing import NotRequired, TypeAlias

from vallum.tables.types import Shape

GamePart: TypeAlias = Mapping[str, object]
"""A board, controls or odds, where the game does not matter."""


class WordTables(Shape):
    name: dict[str, str]
    about: dict[str, str]
    corrupt: dict[str, str]
    tribe: dict[str, str]
    face: dict[str, str]
    reason: dict[str, str]
    verb: dict[str, str]


class Facts(Shape):
    """What never changes in a game."""

    title: str
    players: list[int]
    difficulties: list[str]
    usual_difficulty: str
    roles: list[str]
    words: WordTables


class Option(Shape):
    """One or more moves, described by their parts."""

    moves: list[str]
    verb: str
    city: NotRequired[str]
    seat: NotRequired[str]
    card: NotRequired[str]
    colour: NotRequired[str]
    face: NotRequired[str]
    tracker: NotRequired[str]
    number: NotRequired[int]
    band: NotRequired[str]
    corrupt: NotRequired[str]
    free: NotRequired[str]
    treasury: NotRequired[str]
    cost: NotRequired[int]
    """In actions."""
    via: NotRequired[list[str]]
    spends: NotRequired[list[str]]
    """The cards that can pay, of which `price` (or one) must."""
    price: NotRequired[int]
    ask: NotRequired[bool]
    """It asks the holder of a private hand for a card. With no `card`, any that can be taken will do."""


class Offer(Shape):
    options: list[Option]
    why: str | None
    """Why there are no options."""


class EventWindow(Shape):
    matters: bool
    """Whether the page pauses here by default."""


class TurnControls(Shape):
    """The controls that the table itself reads, in a game with pawns and Events."""

    journeys: list[Option]
    events: dict[str, Offer]
    window: EventWindow | None
    acting: bool


class CardsOnOffer(Shape):
    revision: int
    options: list[Option]
