"""What several features need to know of a position, worked out once: distances, the order of play, and threats."""

from collections.abc import Sequence

from vallum.bots.network.threats import MOST_CARDS, Threats, weigh_threats
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CARDS_A_TURN, CardGameState, Phase
from vallum.jit.bits import members
from vallum.jit.decorators import Hook, rule
from vallum.jit.structs import RealGrid, Row, Struct, part, real_grid, row, wide_row

SPAN = 64  # of one row in a table of distances
FAR = 12
MOST_SEATS = 5
MOST_COLOURS = 5
KNOWN_DRAWS = 128
RINGS = 5  # of cities around a pawn: 0 to 3 steps away, and the rest


def distances(neighbours: Sequence[int]) -> bytes:
    """The fewest steps between every two cities, as a table for `between`."""
    steps = bytearray([FAR] * SPAN * SPAN)
    for start in range(len(neighbours)):
        ring, count = {start}, 0
        while ring:
            for city in ring:
                steps[start * SPAN + city] = count
            ring = {near for city in ring for near in members(neighbours[city]) if steps[start * SPAN + near] == FAR}
            count += 1
    return bytes(steps)


@rule
def between(first: int, city: int) -> int:
    """The place in a table of distances, whose rows are cities or seats."""
    return (first & 63) * SPAN + (city & 63)


class FeatureCache(Struct):
    threats: Threats = part(Threats)
    deck: int
    turns: int  # how many more times a seat will have actions to spend, counting the present
    mover: int  # the seat that is first to do so
    actions: int  # how many it will have
    steps: Row = row(MOST_SEATS * SPAN)  # from each pawn to each city
    to_base: Row = row(SPAN)
    order: Row = row(MOST_SEATS)  # each seat's place in the order of play, from the mover
    queue: Row = row(MOST_SEATS)  # and the seat in each place
    danger: RealGrid = real_grid(MOST_SEATS, RINGS)  # around each pawn
    tallies: RealGrid = real_grid(MOST_COLOURS, 16)  # whatever a game adds up by colour
    draws_keys: Row = wide_row(KNOWN_DRAWS)
    draws: RealGrid = real_grid(KNOWN_DRAWS, 5)  # the chances of drawing a set, remembered
    routes_key: int
    routed: RealGrid = real_grid(MOST_CARDS, 3)  # Fall of Rome's odds, moved to the cards whose cities they would hit


@Hook
def role_feature(state: CardGameState, first: int, role: int) -> int:
    """Among the slots for roles that begin at `first`. A variant keeps those of its own roles elsewhere."""
    raise NotImplementedError


@role_feature.of(CardGameState)
def usual_role_feature(state: CardGameState, first: int, role: int) -> int:
    return first + role


@Hook
def actions_a_turn(state: CardGameState, seat: int) -> int:
    raise NotImplementedError


@actions_a_turn.of(CardGameState)
def usual_actions(state: CardGameState, seat: int) -> int:
    return ACTIONS_A_TURN


@rule
def is_acting(state: CardGameState) -> bool:
    return state.phase == Phase.ACTIONS and state.actions > 0


@rule
def take_in(state: CardGameState, cached: FeatureCache) -> None:
    """All but the distances, which each game measures in its own way."""
    weigh_threats(state, cached.threats)
    acting = is_acting(state)
    cached.deck = deck_size(state)
    cached.turns = cached.deck // CARDS_A_TURN + (acting or state.phase != Phase.ACTIONS)
    cached.mover = seat = state.active if acting else (state.active + 1) % state.seats
    cached.actions = state.actions if acting else actions_a_turn(state, seat)
    for place in range(state.seats):
        cached.order[seat] = place
        cached.queue[place] = seat
        seat = seat + 1 if seat + 1 < state.seats else 0
        for ring in range(RINGS):
            cached.danger[place, ring] = 0.0
    for colour in range(MOST_COLOURS):
        for tally in range(16):
            cached.tallies[colour, tally] = 0.0


@rule
def measure_to_bases(state: CardGameState, cached: FeatureCache, table: bytes) -> None:
    for city in range(SPAN):
        cached.to_base[city] = FAR
    for base in members(state.bases):
        for city in range(SPAN):
            cached.to_base[city] = min(cached.to_base[city], table[between(base, 0) + city])


@rule
def steps_to(cached: FeatureCache, seat: int, city: int) -> int:
    return cached.steps[between(seat, city)]


@rule
def steps_to_nearest(cached: FeatureCache, seat: int, cities: int) -> int:
    fewest = FAR
    for city in members(cities):
        fewest = min(fewest, steps_to(cached, seat, city))
    return fewest


@rule
def turn_when_done(state: CardGameState, cached: FeatureCache, seat: int, actions: int) -> int:
    """In which turn from now, the mover's being 0, a seat has spent so many actions. For none it is -1."""
    if actions <= 0:
        return -1
    whole = actions_a_turn(state, seat)
    beyond = max(0, actions - (cached.actions if seat == cached.mover else whole))
    return cached.order[seat] + state.seats * ((beyond + whole - 1) // whole)


@rule
def spread_danger(state: CardGameState, cached: FeatureCache, city: int, danger: float) -> int:
    """Add a city's danger to what lies around each pawn, and give the steps from the nearest."""
    nearest = FAR
    for seat in range(state.seats):
        steps = steps_to(cached, seat, city)
        cached.danger[seat, min(steps, RINGS - 1)] += danger
        nearest = min(nearest, steps)
    return nearest
