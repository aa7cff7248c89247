"""The types of what the page is sent about either card game."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from vallum.tables.types import Shape
from vallum.tables.types.presenter import Facts, Offer, Option, TurnControls


class CityFacts(Shape):
    name: str
    modern: NotRequired[str]
    """A second name."""
    colours: list[str]
    lat: float
    lon: float
    at: tuple[float, float]
    neighbours: list[str]
    port: NotRequired[bool]
    # The page shows none of these, which come with the board's data.
    colour: NotRequired[str]
    population: NotRequired[int]
    days: NotRequired[int]
    days_printed: NotRequired[bool]


class CardGameFacts(Facts):
    colours: list[str]
    events: list[str]
    crisis: str
    cities: dict[str, CityFacts]
    crises: Mapping[str, int]
    """By difficulty."""
    rates: Sequence[int]
    fatal_damage: int


class SeatState(Shape):
    role: str
    city: str | None
    hand: list[str] | None
    """`null` if it is hidden."""
    hand_size: int
    hand_limit: NotRequired[int]
    """Only if it is not the usual one."""
    stored: NotRequired[str | None]
    samples: NotRequired[dict[str, int]]


class ColourState(Shape):
    supply: int
    cards_left: int
    settled: bool
    eradicated: bool
    collector: str | None
    """The seat whose open hand is nearest to the price."""
    held: int
    price: int


class Pile(Shape):
    cards: int
    crisis: bool


class CardGameBoard(Shape):
    turn: int
    step: str
    active: str
    actions: int
    seats: list[SeatState]
    cubes: dict[str, dict[str, int]]
    endangered: dict[str, str]
    """The cities in which one more cube would cause an outbreak or a sack, each with such a colour."""
    legions: dict[str, int]
    bases: list[str]
    base_supply: int
    colours: dict[str, ColourState]
    damage: int
    crises: int
    deck: int
    piles: list[Pile]
    discard: list[str]
    threat_deck: list[list[str]]
    threat_discard: list[str]
    threat_removed: list[str]
    treasury: list[str] | None
    effects: list[str]
    rate: NotRequired[int]
    """Only while it is not that of the track."""
    full_actions: NotRequired[int]
    """Only if the active seat's turns do not have the usual number."""


class OutOfReach(Shape):
    cities: dict[str, str]
    """Why the pawn cannot go to a city, or not with all its company."""
    elsewhere: str
    """Why it cannot go to any other city that has no journey."""


class ButtonOffer(Offer):
    id: str


class CardControls(TurnControls):
    out_of_reach: dict[str, OutOfReach]
    """By pawn."""
    buttons: list[ButtonOffer]
    asked: list[Option]
    ends: list[Option]
    mid_move: bool
    reminder: NotRequired[str]


class CardArguments(Shape, total=False):
    """Those of the happenings in the news. Each kind has only some."""

    seat: str
    receiver: str
    role: str
    city: str
    origin: str
    colour: str
    card: str | None
    """`null` if it is hidden."""
    face: str
    count: int
    total: int
    rate: int
    place: int | str
    unused: int


class Danger(Shape):
    card: str
    chance: float
    decline: NotRequired[Literal[True]]


class BattleResult(Shape):
    chance: float
    barbarians_removed: int
    legions_left: int


class CardGameOdds(Shape):
    crisis: float
    mutation_event: float
    cities: Mapping[str, float]
    dangers: dict[str, list[Danger]]
    battles: dict[int, list[BattleResult]]
    """By the number of dice."""


class CardOdds(CardGameOdds):
    revision: int
