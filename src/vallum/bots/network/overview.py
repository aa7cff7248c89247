"""The features of seats, of cities and of the whole table that both games have."""

from vallum.bots.network.collecting import NEARNESS, Collector
from vallum.bots.network.feature_cache import FAR, RINGS, FeatureCache, is_acting, role_feature, spread_danger, steps_to
from vallum.bots.network.inputs import Features, Inputs, clamp, flag, put, slots
from vallum.bots.network.threats import STEPS
from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState, Phase, Task
from vallum.jit.bits import members, size
from vallum.jit.decorators import rule


class Reach(Features, after=Collector):
    """Of a city: who can get there."""

    CITY = slots(48)
    SPARE_ACTIONS = slots(6)  # that the mover has on arriving this turn, from -1
    NEXT_STEPS = slots(6)  # of the seat whose turn is next
    THEN_STEPS = slots(6)
    NEAREST = slots(5)
    DAMAGE = slots()


class Seat(Features, after=Reach):
    ROLE = slots(7)
    ORDER = slots(5)
    ACTIONS = slots(7)
    CITY = slots(48)
    HAND = slots(8)
    SPARE_CARDS = slots()  # of colours that are settled
    EVENTS = slots()
    TO_BASE = slots(5)
    TO_PARTNER = slots(5)
    DANGER = slots(RINGS - 1)
    TURNS_LEFT = slots(4)


class Whole(Features, after=Seat):
    SEATS = slots(6)  # the first is solitaire
    ROLE = slots(7)
    MOVER = slots(7)
    ACTIONS = slots(9)
    DRAWN = slots()
    POWER_USED = slots()
    CRISES = slots(8)
    CRISES_LEFT = slots(8)
    CRISIS_ODDS = slots(STEPS)
    DAMAGE = slots(8)
    DAMAGE_SHARE = slots()
    SETTLED = slots(6)
    TURNS = slots(12)
    TURNS_SHARE = slots()
    BASES = slots(7)
    DISCARDS = slots()
    TOP_GROUP = slots()
    RESPITE = slots(2)
    EVENT = slots(14)
    EVENTS_TO_COME = slots()
    REVEALING = slots()
    TOP_CARD = slots(2)  # a known card, or a known crisis


@rule
def describe_reach(state: CardGameState, cached: FeatureCache, inputs: Inputs, city: int, danger: float) -> None:
    acting = is_acting(state)
    flag(inputs, Reach.CITY + city)
    if acting:
        flag(inputs, Reach.SPARE_ACTIONS + clamp(cached.actions - steps_to(cached, cached.mover, city) + 1, 6))
    flag(inputs, Reach.NEXT_STEPS + clamp(steps_to(cached, cached.queue[1 * acting], city), 6))
    then = 1 + acting if 1 + acting < state.seats else 0
    flag(inputs, Reach.THEN_STEPS + clamp(steps_to(cached, cached.queue[then], city), 6))
    flag(inputs, Reach.NEAREST + clamp(spread_danger(state, cached, city, danger), 5))
    put(inputs, Reach.DAMAGE, state.damage / 5)


@rule
def describe_seat(
    state: CardGameState, cached: FeatureCache, inputs: Inputs, seat: int, spare: int, events: int
) -> None:
    """`spare` and `events` are sets of cards. It comes after the cities, whose danger it needs."""
    hand, city, partner = state.hands[hand_owner(state, seat)], state.pawns[seat], FAR
    for other in range(state.seats):
        if other != seat:
            partner = min(partner, steps_to(cached, seat, state.pawns[other]))
    flag(inputs, role_feature(state, Seat.ROLE, state.roles[seat]))
    flag(inputs, Seat.ORDER + cached.order[seat])
    flag(inputs, Seat.ACTIONS + clamp(state.actions if seat == state.active else 0, 7))
    flag(inputs, Seat.CITY + city)
    flag(inputs, Seat.HAND + clamp(size(hand), 8))
    put(inputs, Seat.SPARE_CARDS, size(hand & spare) / 2)
    put(inputs, Seat.EVENTS, 1.0 * size(hand & events))
    flag(inputs, Seat.TO_BASE + clamp(cached.to_base[city], 5))
    flag(inputs, Seat.TO_PARTNER + clamp(partner, 5))
    for ring in range(RINGS - 1):
        put(inputs, Seat.DANGER + ring, cached.danger[seat, ring])
        inputs.hunch += 0.03 * NEARNESS[2 * ring + 1] * cached.danger[seat, ring]
    flag(inputs, Seat.TURNS_LEFT + clamp((cached.turns - cached.order[seat] + state.seats - 1) // state.seats, 4))


@rule
def describe_whole(state: CardGameState, cached: FeatureCache, inputs: Inputs, events: int, settled: int) -> None:
    """`events` are those that can be played, numbered from 0. `settled` are the colours that count toward winning."""
    flag(inputs, Whole.SEATS + (0 if state.solitaire else state.seats))
    for seat in range(state.seats):
        flag(inputs, role_feature(state, Whole.ROLE, state.roles[seat]))
    flag(inputs, role_feature(state, Whole.MOVER, state.roles[cached.mover]))
    flag(inputs, Whole.ACTIONS + clamp(state.actions, 9))
    put(inputs, Whole.DRAWN, 1.0 * (state.phase != Phase.ACTIONS))
    put(inputs, Whole.POWER_USED, 1.0 * (state.power_used and state.actions > 0))
    flag(inputs, Whole.CRISES + state.crises)
    flag(inputs, Whole.CRISES_LEFT + clamp(size(state.crisis_piles) + (state.top == CRISIS), 8))
    for step in range(STEPS):
        put(inputs, Whole.CRISIS_ODDS + step, 2 * cached.threats.crisis[step])
    flag(inputs, Whole.DAMAGE + state.damage)
    put(inputs, Whole.DAMAGE_SHARE, state.damage / 4)
    flag(inputs, Whole.SETTLED + size(settled))
    flag(inputs, Whole.TURNS + clamp(cached.turns, 12))
    put(inputs, Whole.TURNS_SHARE, cached.turns / 12)
    flag(inputs, Whole.BASES + size(state.bases))
    put(inputs, Whole.DISCARDS, size(state.threat_discard) / 10)
    put(inputs, Whole.TOP_GROUP, size(state.group_cards[state.groups - 1]) / 10 if state.groups > 1 else 0.0)
    put(inputs, Whole.RESPITE + (state.respite > 2), 1.0 * (state.respite > 0))
    for event in members(events):
        flag(inputs, Whole.EVENT + event)
    put(inputs, Whole.REVEALING, 1.0 * (state.task == Task.REVEAL))
    put(inputs, Whole.TOP_CARD + (state.top == CRISIS), 1.0 * (state.top != NONE))
    inputs.hunch += 1.3 * size(settled) - 0.2 * state.damage + 0.15 * size(events) + 0.04 * size(state.bases) - 3
