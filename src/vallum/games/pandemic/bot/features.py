"""Pandemic's features."""

from vallum.bots.network import collecting
from vallum.bots.network.collecting import describe_race
from vallum.bots.network.evaluator import describe, is_won
from vallum.bots.network.feature_cache import SPAN, FeatureCache, between, distances, measure_to_bases, steps_to
from vallum.bots.network.inputs import Features, Inputs, Thing, clamp, close, flag, put, slots
from vallum.bots.network.overview import Whole, describe_reach, describe_seat, describe_whole
from vallum.bots.network.threats import Lies, When
from vallum.engine.codes import NONE
from vallum.games.pandemic.rules.actions import cure_price
from vallum.games.pandemic.rules.board import (
    ALL_CITIES,
    ALL_COLOURS,
    CITIES,
    CITIES_OF,
    COLOURS,
    CUBES_A_COLOUR,
    NEIGHBOURS,
)
from vallum.games.pandemic.rules.events import events_at_hand
from vallum.games.pandemic.rules.state import Role, State, Win
from vallum.games.pandemic_family.rules.pieces import held_cards, seat_with_role
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT
from vallum.jit.bits import bit, has, members, size
from vallum.jit.decorators import rule
from vallum.jit.enums import Enumeration, auto

DRIVES = distances(NEIGHBOURS)
DANGER = (0.0, 0.1, 0.35, 1.0)  # by cubes


class Infection(Features, after=Whole):
    """Of the cubes of one colour in one city."""

    CUBES = slots(3)
    FOREIGN_CUBES = slots(3)
    ODDS = slots(9)  # by cubes and `When`
    LIES = slots(15)  # by cubes, and where the city's card lies
    EPIDEMIC_ODDS = slots()
    CURED = slots()
    LOW_SUPPLY = slots()
    NEIGHBOURS = slots()
    FULL_NEIGHBOURS = slots(3)  # by cubes
    SPILL_ODDS = slots(3)  # from them, this turn and next
    QUARANTINED = slots()
    MEDIC_STEPS = slots(5)
    TO_STATION = slots()
    MOVER_FLIES = slots()
    CARD_HELD = slots()


class Disease(Features, after=Infection):
    COLOUR = slots(COLOURS)
    CURED = slots()
    ERADICATED = slots()
    CUBES = slots()
    SUPPLY = slots(10)
    LAST_CUBES = slots(16)  # while not cured, then once cured
    CITIES = slots()
    TALLY = slots(8)
    CARDS_SEEN = slots()  # of its cities, those that are not at the bottom of the Infection deck


class Traveller(Features, after=Disease):
    CHARTER = slots(2)  # with a card that is needed, or spare
    STORED = slots()
    CUBES_HERE = slots(4)


class World(Features, after=Traveller):
    TALLY = slots(8)
    CUBES = slots()
    LEAST_SUPPLY = slots(8)
    ERADICATED = slots()
    TO_STATIONS = slots()
    EVENTS_TO_PLAN = slots()
    LAST_OUTBREAKS = slots(3)  # the odds of one this turn, with one, two or three to go


class Tally(Enumeration):
    OUTBREAKS_NOW = 0
    OUTBREAKS_NEXT = auto()
    OUTBREAKS_LATER = auto()
    CHAINS = auto()
    FILLING = auto()
    THREES = auto()
    TWOS = auto()
    UNREACHED = auto()


TALLIES = len(Tally.numbers)


@is_won.of(State)
def is_cured(state: State) -> bool:
    return state.outcome == Win.CURES


@collecting.set_cards.of(State)
def cure_cards(state: State, colour: int) -> int:
    return CITIES_OF[colour]


@collecting.set_price.of(State)
def price(state: State, seat: int, colour: int) -> int:
    return cure_price(state, seat, colour)


@collecting.reserve.of(State)
def no_reserve(state: State, seat: int) -> int:
    return 0


@collecting.meeting_place.of(State)
def meeting_place(state: State, cached: FeatureCache, card: int, giver: int, receiver: int) -> int:
    if state.roles[giver] != Role.RESEARCHER:
        return card
    return state.pawns[giver if cached.order[receiver] < cached.order[giver] else receiver]


@collecting.easy_cards.of(State)
def researchers_cards(state: State, receiver: int) -> int:
    seat = seat_with_role(state, Role.RESEARCHER)
    return state.hands[seat] if seat != NONE and seat != receiver else 0


@collecting.finish_steps.of(State)
def steps_to_station(state: State, cached: FeatureCache, seat: int, colour: int) -> int:
    steps = cached.to_base[state.pawns[seat]]
    builds = state.roles[seat] == Role.OPERATIONS_EXPERT or has(
        state.hands[seat] & ~CITIES_OF[colour], state.pawns[seat]
    )
    return min(steps, 1) if builds else steps


@rule
def cured_cards(state: State) -> int:
    cards = 0
    for colour in members(state.settled & ALL_COLOURS):
        cards |= CITIES_OF[colour]
    return cards


@rule
def measure(state: State, cached: FeatureCache) -> None:
    """Steps are drives and shuttle flights."""
    measure_to_bases(state, cached, DRIVES)
    for seat in range(state.seats):
        own, pawn = between(seat, 0), between(state.pawns[seat], 0)
        shuttle = cached.to_base[state.pawns[seat]] + 1
        for city in range(SPAN):
            cached.steps[own + city] = min(DRIVES[pawn + city], shuttle + cached.to_base[city])


@rule
def quarantined_cities(state: State) -> int:
    specialist = seat_with_role(state, Role.QUARANTINE_SPECIALIST)
    return 0 if specialist == NONE else NEIGHBOURS[state.pawns[specialist]] | bit(state.pawns[specialist])


@rule
def full_cities(state: State, colour: int) -> int:
    full = 0
    for city in members(state.present[colour]):
        full |= (state.cubes[city, colour] == CUBE_LIMIT) << city
    return full


@rule
def describe_infection(
    state: State, cached: FeatureCache, inputs: Inputs, city: int, colour: int, homes: int, full: int, quarantined: int
) -> None:
    """`homes` are the cities whose Infection cards add this colour."""
    odds, medic = cached.threats.odds, seat_with_role(state, Role.MEDIC)
    cubes, safe, exposed = state.cubes[city, colour], has(quarantined, city), size(NEIGHBOURS[city] & full)
    now = next_ = later = spill = 0.0
    if has(homes, city):
        now, next_, later = 0.0 if safe else odds[city, When.NOW], odds[city, When.NEXT], odds[city, When.LATER]
        flag(inputs, Infection.CUBES + cubes - 1)
        put(inputs, Infection.ODDS + 3 * cubes - 3, 3 * now)
        put(inputs, Infection.ODDS + 3 * cubes - 2, 3 * next_)
        put(inputs, Infection.ODDS + 3 * cubes - 1, 2 * later)
        flag(inputs, Infection.LIES + 5 * cubes - 5 + cached.threats.lies[city])
        if cached.threats.lies[city] == Lies.AT_BOTTOM and colour < COLOURS:
            put(inputs, Infection.EPIDEMIC_ODDS, cached.threats.crisis[0] + cached.threats.crisis[1])
    else:
        flag(inputs, Infection.FOREIGN_CUBES + cubes - 1)
    for neighbour in members(NEIGHBOURS[city] & full & homes):
        spill += odds[neighbour, When.NOW] + odds[neighbour, When.NEXT]
    put(inputs, Infection.FULL_NEIGHBOURS + cubes - 1, 1.0 * exposed)
    put(inputs, Infection.SPILL_ODDS + cubes - 1, 2 * spill)
    put(inputs, Infection.CURED, 1.0 * has(state.settled, colour))
    put(inputs, Infection.LOW_SUPPLY, max(0, 10 - state.supply[colour]) / 5)
    put(inputs, Infection.QUARANTINED, 1.0 * safe)
    if cubes > 1:
        put(inputs, Infection.NEIGHBOURS, size(NEIGHBOURS[city]) / 4)
        put(inputs, Infection.TO_STATION, cached.to_base[city] / 3)
        put(inputs, Infection.CARD_HELD, 1.0 * has(held_cards(state), city))
        flies = state.hands[cached.mover] & (bit(city) | bit(state.pawns[cached.mover]))
        put(inputs, Infection.MOVER_FLIES, 1.0 * (flies != 0))
        if medic != NONE:
            flag(inputs, Infection.MEDIC_STEPS + clamp(steps_to(cached, medic, city), 5))
    danger = DANGER[cubes] * (0.3 + 2 * (now + next_) + later)
    describe_reach(state, cached, inputs, city, danger)
    inputs.hunch -= 0.015 * cubes + 0.12 * danger
    if cubes == CUBE_LIMIT:
        cached.tallies[colour, Tally.OUTBREAKS_NOW] += 2 * now
        cached.tallies[colour, Tally.OUTBREAKS_NEXT] += 2 * next_
        cached.tallies[colour, Tally.OUTBREAKS_LATER] += later
        cached.tallies[colour, Tally.CHAINS] += exposed * (now + next_)
        cached.tallies[colour, Tally.THREES] += 0.5
        cached.tallies[colour, Tally.UNREACHED] += danger * (steps_to(cached, cached.mover, city) >= cached.actions)
    elif cubes == CUBE_LIMIT - 1:
        cached.tallies[colour, Tally.FILLING] += now + next_
        cached.tallies[colour, Tally.TWOS] += 0.3


@rule
def describe_disease(state: State, cached: FeatureCache, inputs: Inputs, colour: int, homes: int, cubes: int) -> None:
    cured = has(state.settled, colour)
    put(inputs, Disease.CURED, 1.0 * cured)
    put(inputs, Disease.ERADICATED, 1.0 * has(state.eradicated, colour))
    put(inputs, Disease.CUBES, cubes / 10)
    flag(inputs, Disease.SUPPLY + clamp(state.supply[colour], 10))
    flag(inputs, Disease.LAST_CUBES + 8 * cured + clamp(cubes, 8))
    put(inputs, Disease.CITIES, size(state.present[colour]) / 5)
    put(inputs, Disease.CARDS_SEEN, size(homes & ~state.group_cards[0] & ~state.threat_removed) / 4)
    for tally in range(TALLIES):
        put(inputs, Disease.TALLY + tally, cached.tallies[colour, tally])
    if not cured:
        describe_race(state, cached, inputs, colour)


@rule
def describe_traveller(state: State, cached: FeatureCache, inputs: Inputs, seat: int, diseases: int) -> None:
    city, spare, cubes = state.pawns[seat], cured_cards(state), 0
    for colour in range(diseases):
        cubes = max(cubes, state.cubes[city, colour])
    describe_seat(state, cached, inputs, seat, spare, ~ALL_CITIES)
    put(inputs, Traveller.CHARTER + has(spare, city), 1.0 * has(state.hands[seat], city))
    put(inputs, Traveller.STORED, 1.0 * (state.stored != 0 and state.roles[seat] == Role.CONTINGENCY_PLANNER))
    flag(inputs, Traveller.CUBES_HERE + cubes)


@rule
def describe_world(
    state: State, cached: FeatureCache, inputs: Inputs, diseases: int, cubes: int, events_to_come: int
) -> None:
    describe_whole(state, cached, inputs, events_at_hand(state) >> CITIES, state.settled & ALL_COLOURS)
    for tally in range(TALLIES):
        value = 0.0
        for colour in range(diseases):
            value += cached.tallies[colour, tally]
        put(inputs, World.TALLY + tally, value)
        if tally == Tally.OUTBREAKS_NOW and state.damage >= 5:
            put(inputs, World.LAST_OUTBREAKS + 7 - state.damage, value)
    least, steps = CUBES_A_COLOUR, 0
    for colour in range(COLOURS):
        least = min(least, state.supply[colour])
    for city in range(CITIES):
        steps += cached.to_base[city]
    put(inputs, World.CUBES, cubes / 20)
    flag(inputs, World.LEAST_SUPPLY + clamp(least, 8))
    put(inputs, World.ERADICATED, 1.0 * size(state.eradicated))
    put(inputs, World.TO_STATIONS, steps / CITIES - 2)
    put(inputs, Whole.EVENTS_TO_COME, events_to_come / 3)
    if seat_with_role(state, Role.CONTINGENCY_PLANNER) != NONE:
        put(inputs, World.EVENTS_TO_PLAN, size(state.discard & ~ALL_CITIES) / 2)


@describe.of(State)
def describe_position(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    measure(state, cached)
    quarantined, all_cubes = quarantined_cities(state), 0
    for colour in range(COLOURS):
        full, cubes = full_cities(state, colour), CUBES_A_COLOUR - state.supply[colour]
        for city in members(state.present[colour]):
            describe_infection(state, cached, inputs, city, colour, CITIES_OF[colour], full, quarantined)
            close(inputs, Thing.CITY)
        flag(inputs, Disease.COLOUR + colour)
        describe_disease(state, cached, inputs, colour, CITIES_OF[colour], cubes)
        close(inputs, Thing.COLOUR)
        all_cubes += cubes
    for seat in range(state.seats):
        describe_traveller(state, cached, inputs, seat, COLOURS)
        close(inputs, Thing.SEAT)
    describe_world(state, cached, inputs, COLOURS, all_cubes, size(state.unseen & ~ALL_CITIES))
    close(inputs, Thing.TABLE)
