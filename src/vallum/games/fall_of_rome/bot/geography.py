"""How far pawns have to go, and where each Barbarian card would strike."""

from vallum.bots.network.feature_cache import FAR, SPAN, FeatureCache, between, distances, measure_to_bases
from vallum.bots.network.threats import When
from vallum.games.fall_of_rome.rules.board import CARD_BEFORE, CARDS, CITIES, CITY_CARDS, NEIGHBOURS, PORTS, TRIBES
from vallum.games.fall_of_rome.rules.invasion import within_reach
from vallum.games.fall_of_rome.rules.state import Role, State
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.jit.bits import has, mix
from vallum.jit.decorators import rule

MARCHES = distances(NEIGHBOURS)
VOYAGES = distances([NEIGHBOURS[city] | PORTS * has(PORTS, city) for city in range(CITIES)])
IN_THE_LONG_RUN = (1.0, 1.0, 1.0, 0.25, 0.0)  # by `Lies`


@rule
def measure(state: State, cached: FeatureCache) -> None:
    """Sailing counts a step more, for its card."""
    measure_to_bases(state, cached, MARCHES)
    for seat in range(state.seats):
        own, pawn = between(seat, 0), between(state.pawns[seat], 0)
        fare = 1 if state.hands[hand_owner(state, seat)] & CITY_CARDS else FAR
        if state.roles[seat] == Role.PRAEFECTUS_CLASSIS:
            fare = 0
        for city in range(SPAN):
            cached.steps[own + city] = min(MARCHES[pawn + city], VOYAGES[pawn + city] + fare)


@rule
def struck_by(state: State, card: int) -> int:
    """The card of the city at which an invasion would stop."""
    while not within_reach(state, card):
        card = CARD_BEFORE[card]
    return card


@rule
def route_threats(state: State, cached: FeatureCache) -> None:
    """Fill `cached.routed` with the hits to expect this turn, in the three after, and in the long run."""
    threats = cached.threats
    key = threats.key
    for tribe in range(TRIBES):
        key = mix(key, state.present[tribe])
    if key == cached.routes_key:
        return
    cached.routes_key = key
    for card in range(CARDS):
        cached.routed[card, 0] = cached.routed[card, 1] = cached.routed[card, 2] = 0.0
    for card in range(CARDS):
        struck = struck_by(state, card)
        cached.routed[struck, 0] += threats.odds[card, When.NOW]
        cached.routed[struck, 1] += threats.odds[card, When.NEXT] + 0.6 * threats.odds[card, When.LATER]
        cached.routed[struck, 2] += IN_THE_LONG_RUN[threats.lies[card]]
