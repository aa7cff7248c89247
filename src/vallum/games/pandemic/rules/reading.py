"""Reading and checking a Pandemic position."""

from collections.abc import Mapping
from typing import Annotated, Any

from vallum.core.errors import PositionError
from vallum.core.schema import Schema, between, keyed_by, named, require, set_of, validate
from vallum.engine.codes import NONE
from vallum.engine.options import Options
from vallum.games.pandemic.rules.board import ALL_CITIES, ALL_COLOURS, ATLANTA, INFECTION_RATE
from vallum.games.pandemic.rules.notation import CATALOGUE, CITY, COLOUR, EVENT, ROLE, WORDS
from vallum.games.pandemic.rules.state import ALL_EVENTS, Role, State
from vallum.games.pandemic_family.rules.reading import (
    CardGamePosition,
    read_bases,
    read_cubes,
    read_piles,
    read_table,
    read_threat_deck,
)
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CUBE_LIMIT, FATAL_DAMAGE, WHOLE_STEP
from vallum.jit.bits import bit, mask_of, members

MOST_EPIDEMICS = len(INFECTION_RATE) - 1

Cards = Annotated[int, set_of(WORDS.card)]
Cities = Annotated[int, set_of(CITY)]
Colours = Annotated[int, set_of(COLOUR)]
Cubes = Annotated[dict[str, Annotated[int, between(0, CUBE_LIMIT)]], keyed_by(COLOUR)]


class Seat(Schema):
    role: Annotated[int, named(ROLE)]
    city: Annotated[int, named(CITY)] = ATLANTA
    hand: Cards = 0
    stored: Annotated[int, named(EVENT)] | None = None


class Pile(Schema):
    cards: Annotated[int, between(0, 99)]
    epidemic: bool = False


class PandemicPosition(CardGamePosition):
    seats: list[Seat]
    actions: Annotated[int, between(0, ACTIONS_A_TURN)] = ACTIONS_A_TURN
    cubes: Annotated[dict[str, Cubes], keyed_by(CITY)] = {}
    stations: Cities = bit(ATLANTA)
    cured: Colours = 0
    eradicated: Colours = 0
    outbreaks: Annotated[int, between(0, FATAL_DAMAGE - 1)] = 0
    epidemics: Annotated[int, between(0, MOST_EPIDEMICS)] = 0
    quiet_night: bool = False
    discard: Cards = 0
    unseen: Cards | None = None
    piles: list[Pile] = []
    infection_deck: list[Cities] = []
    infection_discard: Cities = 0
    infection_removed: Cities = 0


def read_position(rules: CardGameRuleset[State], state: State, data: Mapping[str, Any]) -> None:
    """Fill in a state whose supply is full and whose board is empty."""
    position = validate(PandemicPosition, data, PositionError, CATALOGUE)
    require(2 <= len(position.seats) <= 4, "seats", CATALOGUE.message("impossible.seats", count=len(position.seats)))
    cards = read_table(state, position, position.seats, WORDS, CATALOGUE)
    state.actions, state.damage, state.crises = position.actions, position.outbreaks, position.epidemics
    state.respite = WHOLE_STEP if position.quiet_night else 0
    read_cubes(state, position.cubes, WORDS, CATALOGUE)
    read_bases(state, "stations", position.stations, CATALOGUE)
    _read_cures(state, position)

    for number, seat in enumerate(position.seats):
        if seat.stored is not None:
            place = f"seats.{number}.stored"
            require(seat.role == Role.CONTINGENCY_PLANNER, place, CATALOGUE.message("impossible.stored"))
            state.stored = cards.claim(place, bit(seat.stored))
    state.discard = cards.claim("discard", position.discard)
    unseen = cards.rest(ALL_CITIES | ALL_EVENTS) if position.unseen is None else position.unseen
    state.unseen, state.top = cards.claim("unseen", unseen), NONE
    piles = [(pile.cards, pile.epidemic) for pile in position.piles]
    read_piles(state, rules, piles, Options(difficulty=position.difficulty))
    read_threat_deck(
        state, "infection", position.infection_deck, position.infection_discard, position.infection_removed, rules
    )


def _read_cures(state: State, position: PandemicPosition) -> None:
    require(position.cured != ALL_COLOURS, "cured", CATALOGUE.message("impossible.won"))
    state.settled = position.cured
    state.eradicated = mask_of(colour for colour in members(state.settled) if not state.present[colour])
    expected = tuple(COLOUR.listed(state.eradicated)) or CATALOGUE.message("impossible.no-colours")
    require(
        position.eradicated == state.eradicated,
        "eradicated",
        CATALOGUE.message("impossible.eradicated", colours=expected),
    )
    for number, seat in enumerate(position.seats):
        for colour in members(state.settled if seat.role == Role.MEDIC else 0):
            cause = CATALOGUE.message("impossible.medic", colour=COLOUR[colour], city=CITY[seat.city])
            require(not state.cubes[seat.city, colour], f"seats.{number}.city", cause)
