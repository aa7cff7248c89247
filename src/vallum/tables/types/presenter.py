"""What every game's presenter makes. A game extends these with what only it has."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypeAlias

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


class OptionFacts(Shape):
    """One of a game's own options, in the words of its catalogue."""

    name: str
    kind: Literal["number", "text", "names", "switch", "file"]
    label: str
    about: str
    folded: bool
    replaces_difficulty: bool
    numbers: list[int]
    choices: list[str]
    """Without numbers or choices, the value is typed."""


class TeamFacts(Shape):
    players: int
    seats: int
    roles: list[str]


class Setup(Shape):
    """What a new game may be while just these switches are on. The ones that are folded away do not count."""

    switches: list[str]
    goal: str
    options: list[OptionFacts]
    teams: list[TeamFacts]
    usual_players: int
    difficulties: list[str]
    usual_difficulty: str
    has_bot_seats: bool
    has_online_play: bool
    has_private_hands: bool
    name: dict[str, str]
    about: dict[str, str]
    """The words for its roles, difficulties and choices."""


class Facts(Shape):
    """What never changes in a game."""

    title: str
    players: list[int]
    difficulties: list[str]
    variant_of: str | None
    lessons: dict[str, str]
    """The titles of the switches that have a tutorial of their own."""
    usual_difficulty: str
    roles: list[str]
    setups: list[Setup]
    """One for each set of switches that can be on together, the smallest first."""
    words: WordTables


class Option(Shape):
    """One or more moves, described by their parts."""

    moves: list[str]
    verb: str
    city: NotRequired[str]
    seat: NotRequired[str]
    card: NotRequired[str]
    colour: NotRequired[str]
    role: NotRequired[str]
    samples: NotRequired[str]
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
    pays_first: NotRequired[list[str]]
    """The first card paid must be one of these. If there is only one, it goes unasked."""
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
