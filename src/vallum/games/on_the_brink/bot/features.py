"""On the Brink's features. They go on from Pandemic's, and purple is described as a fifth disease."""

from vallum.bots.network.collecting import NEARNESS, Collector, cards_missing
from vallum.bots.network.evaluator import describe
from vallum.bots.network.feature_cache import (
    SPAN,
    FeatureCache,
    actions_a_turn,
    between,
    is_acting,
    role_feature,
    steps_to,
    steps_to_nearest,
)
from vallum.bots.network.inputs import Features, Inputs, Thing, clamp, close, flag, put, slots
from vallum.bots.network.overview import Seat, Whole
from vallum.bots.network.threats import When, rate_ahead
from vallum.engine.codes import NONE
from vallum.games.on_the_brink.bot.collecting import cure_cards, needs_purple_cure
from vallum.games.on_the_brink.rules.state import (
    DISEASES,
    MUTATION_CARDS,
    MUTATION_EVENTS,
    PURPLE,
    MutationEvent,
    NewEvent,
    NewRole,
    State,
    StrainCard,
)
from vallum.games.on_the_brink.rules.virulent_strain import afflicts, closed_cities
from vallum.games.pandemic.bot.features import (
    DRIVES,
    Disease,
    Tally,
    World,
    cured_cards,
    describe_disease,
    describe_infection,
    describe_traveller,
    describe_world,
    full_cities,
    measure,
    quarantined_cities,
)
from vallum.games.pandemic.rules.board import ALL_CITIES, ALL_COLOURS, CITIES, COLOURS
from vallum.games.pandemic.rules.disease import infection_rate
from vallum.games.pandemic.rules.events import events_at_hand
from vallum.games.pandemic.rules.state import Role
from vallum.games.pandemic_family.rules.pieces import hand_limit, held_cards, seat_with_role
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CUBE_LIMIT, FATAL_DAMAGE
from vallum.jit.bits import has, members, size
from vallum.jit.decorators import rule

NEW_ROLES = len(NewRole.numbers)
STRAIN_CARDS = len(StrainCard.numbers)


class NewRoles(Features, after=World):
    """They continue the slots for Pandemic's roles."""

    FIRST_COLLECTOR = slots(NEW_ROLES)
    SECOND_COLLECTOR = slots(NEW_ROLES)
    SEAT = slots(NEW_ROLES)
    TEAM = slots(NEW_ROLES)
    MOVER = slots(NEW_ROLES)


class Spot(Features, after=NewRoles):
    """More of the cubes of one colour in one city."""

    CONTAINMENT_STEPS = slots(5)
    SAMPLE_STEPS = slots(4)  # of a Field Operative who wants this colour
    HOSPITAL_PASSES = slots(3)  # by cubes
    PURPLE = slots(3)
    LAST_PURPLE = slots(2)  # while it is not cured, and three or four of the others are
    LAST_PURPLE_STEPS = slots(5)
    PURPLE_CARD = slots(3)  # in a hand, in the deck, or discarded, while it is not cured
    PURPLE_INTENSIFIES = slots()
    STRAIN = slots(3)
    SLIPPERY = slots(2)  # the odds of filling up, and of an outbreak
    CHRONIC = slots()
    UNCOUNTED = slots()
    CLOSED = slots()


class Sickness(Features, after=Spot):
    """More of a disease."""

    PURPLE = slots(2)  # while not cured, then once cured
    PURPLE_CUBES = slots(12)
    PURPLE_STAGE = slots(5)  # by the other cures, while it is not cured
    KEYS_HELD = slots(3)  # cards of purple cities
    KEYS_TO_DRAW = slots(4)
    STRAIN = slots(3)  # not cured, cured, or eradicated
    STRAIN_CARD = slots(STRAIN_CARDS)
    UNCURED_STRAIN_CARD = slots(STRAIN_CARDS)
    SAMPLES = slots(3)
    SAMPLER_MISSING = slots(6)
    ARCHIVED = slots()
    RESEARCH = slots(3)  # Re-examined Research would bring a card, with one, two or more missing
    ASSIGNMENT = slots(2)  # New Assignment would bring the Scientist, with one or two missing
    VACCINE = slots(2)  # Rapid Vaccine Deployment waits for the cure, or can follow it now


class Teammate(Features, after=Sickness):
    """More of a seat."""

    ROOM = slots(3)  # in the hand
    ORDERED = slots(4)  # by Special Orders, by the actions left
    TRAPPED = slots(2)  # by Government Interference, with the strain not cured or cured
    CARDS_FOR_PURPLE = slots()
    KEY = slots()


class Expansion(Features, after=Teammate):
    """More of the whole table."""

    TRAVEL_BAN = slots(5)  # by the Infect steps left
    HOSPITAL = slots(5)  # by the actions left, as is the next
    ORDERS = slots(5)
    EVENTS_LATE = slots(13)  # at hand, and the more so as the turns run out
    VIRULENT = slots(2)  # before and after there is a strain
    STRAIN_CARD = slots(STRAIN_CARDS)
    SLIPPERY_DAMAGE = slots(4)  # from four
    LAST_SLIPPERY_OUTBREAK = slots()
    MUTATION = slots(10)  # by the usual cures, with purple not cured and then cured
    MUTATION_ODDS = slots(3)  # of a Mutation card, by `When`
    MUTATION_EVENT = slots(3)  # still in the deck
    MUTATION_TURNS = slots(2)  # few turns are left, and purple is not cured and is off or on the map
    CLEARING = slots(4)  # how near purple is to being off the map, with up to one, two, three or four other cures
    CLEARS_NOW = slots()


_NEW_ROLE_SLOTS = {
    Collector.ROLE: NewRoles.FIRST_COLLECTOR,
    Collector.ROLE + Collector.SIZE: NewRoles.SECOND_COLLECTOR,
    Seat.ROLE: NewRoles.SEAT,
    Whole.ROLE: NewRoles.TEAM,
    Whole.MOVER: NewRoles.MOVER,
}
NEW_ROLE_SLOTS = tuple(_NEW_ROLE_SLOTS.get(first, 0) for first in range(max(_NEW_ROLE_SLOTS) + 1))


@role_feature.of(State)
def feature_of_any_role(state: State, first: int, role: int) -> int:
    return first + role if role < NewRole.ARCHIVIST else NEW_ROLE_SLOTS[first] + role - NewRole.ARCHIVIST


@actions_a_turn.of(State)
def actions_by_role(state: State, seat: int) -> int:
    return ACTIONS_A_TURN + 1 if state.roles[seat] == NewRole.GENERALIST else ACTIONS_A_TURN


@rule
def banned_steps(state: State) -> int:
    """How many more Infect steps the Commercial Travel Ban lasts."""
    return 0 if state.travel_ban == NONE else (state.travel_ban - state.active - 1) % state.seats + 1


@rate_ahead.of(State)
def expected_rate(state: State, epidemics: int, step: int) -> int:
    """Rate Effect's extra card comes more often than not."""
    if step < banned_steps(state):
        return 1
    is_hastened = has(state.strain_cards, StrainCard.RATE_EFFECT) and not has(state.eradicated, state.strain)
    return infection_rate(state, epidemics) + is_hastened


@rule
def usual_cures(state: State) -> int:
    return size(state.settled & ALL_COLOURS)


@rule
def measure_flights(state: State, cached: FeatureCache) -> None:
    """The Troubleshooter's direct flights cost no card, so each is a step like any other."""
    seat = seat_with_role(state, NewRole.TROUBLESHOOTER)
    if seat != NONE:
        own = between(seat, 0)
        for card in members(state.hands[seat] & ALL_CITIES):
            landing, shuttle = between(card, 0), cached.to_base[card] + 1
            for city in range(SPAN):
                onward = min(DRIVES[landing + city], shuttle + cached.to_base[city])
                cached.steps[own + city] = min(cached.steps[own + city], 1 + onward)


@rule
def describe_purple_spot(state: State, cached: FeatureCache, inputs: Inputs, city: int) -> None:
    cubes = state.cubes[city, PURPLE]
    flag(inputs, Spot.PURPLE + cubes - 1)
    put(inputs, Spot.PURPLE_INTENSIFIES, 1.0 * (cubes == 2 and has(state.unseen, MutationEvent.MUTATION_INTENSIFIES)))
    if needs_purple_cure(state):
        flag(inputs, Spot.PURPLE_CARD + has(state.unseen, city) + 2 * has(state.discard, city))
        if usual_cures(state) >= COLOURS - 1:
            flag(inputs, Spot.LAST_PURPLE + usual_cures(state) - COLOURS + 1)
            flag(inputs, Spot.LAST_PURPLE_STEPS + clamp(steps_to(cached, cached.mover, city), 5))


@rule
def describe_strain_spot(state: State, cached: FeatureCache, inputs: Inputs, city: int) -> None:
    cubes, cards = state.cubes[city, state.strain], state.strain_cards
    soon = cached.threats.odds[city, When.NOW] + cached.threats.odds[city, When.NEXT]
    flag(inputs, Spot.STRAIN + cubes - 1)
    put(inputs, Spot.CLOSED, 1.0 * has(cards, StrainCard.GOVERNMENT_INTERFERENCE))
    if cubes == 1:
        put(inputs, Spot.CHRONIC, (0.5 + soon) * has(cards, StrainCard.CHRONIC_EFFECT))
        put(inputs, Spot.UNCOUNTED, 1.0 - has(cards, StrainCard.UNCOUNTED_POPULATIONS))
    elif has(cards, StrainCard.SLIPPERY_SLOPE):
        put(inputs, Spot.SLIPPERY + cubes - 2, 0.5 + 2 * soon)


@rule
def describe_spots(state: State, cached: FeatureCache, inputs: Inputs, colour: int, quarantined: int) -> int:
    """Every city that holds a colour. It gives the number of their cubes."""
    homes, full, total = cure_cards(state, colour), full_cities(state, colour), 0
    specialist, sampler = seat_with_role(state, NewRole.CONTAINMENT_SPECIALIST), NONE
    if state.samples[colour] < CUBE_LIMIT and not has(state.settled, colour):
        sampler = seat_with_role(state, NewRole.FIELD_OPERATIVE)
    for city in members(state.present[colour]):
        cubes = state.cubes[city, colour]
        describe_infection(state, cached, inputs, city, colour, homes, full, quarantined)
        if specialist != NONE and cubes > 1:
            flag(inputs, Spot.CONTAINMENT_STEPS + clamp(steps_to(cached, specialist, city), 5))
        if sampler != NONE:
            flag(inputs, Spot.SAMPLE_STEPS + clamp(steps_to(cached, sampler, city), 4))
        if state.mobile_hospital and is_acting(state) and steps_to(cached, state.active, city) <= state.actions:
            flag(inputs, Spot.HOSPITAL_PASSES + cubes - 1)
        if colour == PURPLE:
            describe_purple_spot(state, cached, inputs, city)
        elif colour == state.strain:
            describe_strain_spot(state, cached, inputs, city)
        close(inputs, Thing.CITY)
        total += cubes
    if afflicts(state, StrainCard.SLIPPERY_SLOPE, colour):
        for tally in range(Tally.OUTBREAKS_NOW, Tally.CHAINS + 1):
            cached.tallies[colour, tally] *= 2
    return total


@rule
def describe_help_with_cure(state: State, inputs: Inputs, colour: int, cubes: int) -> None:
    """What the new roles and Events can do for a disease that is not cured."""
    events, sampler = events_at_hand(state), seat_with_role(state, NewRole.FIELD_OPERATIVE)
    discarded = size(state.discard & cure_cards(state, colour))
    if sampler != NONE:
        put(inputs, Sickness.SAMPLES + clamp(state.samples[colour] - 1, 3), 1.0 * (state.samples[colour] > 0))
        flag(inputs, Sickness.SAMPLER_MISSING + cards_missing(state, sampler, colour))
    if seat_with_role(state, NewRole.ARCHIVIST) != NONE:
        put(inputs, Sickness.ARCHIVED, discarded / 3)
    put(inputs, Sickness.VACCINE, has(events, NewEvent.RAPID_VACCINE_DEPLOYMENT) * min(cubes, 8) / 5)
    researches = discarded > 0 and has(events, NewEvent.RE_EXAMINED_RESEARCH)
    assigns = has(events, NewEvent.NEW_ASSIGNMENT) and seat_with_role(state, Role.SCIENTIST) == NONE
    if researches or assigns:
        missing = cards_missing(state, 0, colour)
        for seat in range(1, state.seats):
            missing = min(missing, cards_missing(state, seat, colour))
        put(inputs, Sickness.RESEARCH + clamp(missing - 1, 3), 1.0 * (researches and missing > 0))
        put(inputs, Sickness.ASSIGNMENT + clamp(missing - 1, 2), 1.0 * (assigns and 0 < missing < 3))


@rule
def describe_sickness(state: State, cached: FeatureCache, inputs: Inputs, colour: int, cubes: int) -> None:
    cured = has(state.settled, colour)
    flag(inputs, Sickness.PURPLE + cured if colour == PURPLE else Disease.COLOUR + colour)
    describe_disease(state, cached, inputs, colour, cure_cards(state, colour), cubes)
    if not cured:
        describe_help_with_cure(state, inputs, colour, cubes)
    elif has(state.just_cured, colour) and has(events_at_hand(state), NewEvent.RAPID_VACCINE_DEPLOYMENT):
        put(inputs, Sickness.VACCINE + 1, min(cubes, 8) / 5)
    if colour == PURPLE:
        flag(inputs, Sickness.PURPLE_CUBES + clamp(cubes, 12))
        if not cured:
            flag(inputs, Sickness.PURPLE_STAGE + usual_cures(state))
            flag(inputs, Sickness.KEYS_HELD + clamp(size(held_cards(state) & state.present[PURPLE]), 3))
            flag(inputs, Sickness.KEYS_TO_DRAW + clamp(size(state.unseen & state.present[PURPLE]), 4))
    elif colour == state.strain:
        flag(inputs, Sickness.STRAIN + cured + has(state.eradicated, colour))
        for card in members(0 if has(state.eradicated, colour) else state.strain_cards):
            flag(inputs, (Sickness.STRAIN_CARD if cured else Sickness.UNCURED_STRAIN_CARD) + card)
    close(inputs, Thing.COLOUR)


@rule
def describe_teammate(state: State, cached: FeatureCache, inputs: Inputs, seat: int) -> None:
    hand = state.hands[seat]
    describe_traveller(state, cached, inputs, seat, DISEASES)
    flag(inputs, Teammate.ROOM + clamp(hand_limit(state, seat) - size(hand), 3))
    if state.special_orders == seat + 1 and is_acting(state):
        flag(inputs, Teammate.ORDERED + clamp(state.actions - 1, 4))
    if has(state.strain_cards, StrainCard.GOVERNMENT_INTERFERENCE):
        closed = closed_cities(state) if seat == state.active and is_acting(state) else state.present[state.strain]
        put(inputs, Teammate.TRAPPED + has(state.settled, state.strain), 1.0 * has(closed, state.pawns[seat]))
    if needs_purple_cure(state):
        put(inputs, Teammate.CARDS_FOR_PURPLE, size(hand & cured_cards(state)) / 2)
        put(inputs, Teammate.KEY, 1.0 * (hand & state.present[PURPLE] != 0))
    close(inputs, Thing.SEAT)


@rule
def describe_mutation(state: State, cached: FeatureCache, inputs: Inputs, cubes: int) -> None:
    """`cubes` are the purple ones."""
    flag(inputs, Expansion.MUTATION + usual_cures(state) + 5 * has(state.settled, PURPLE))
    if has(state.eradicated, PURPLE):
        return
    for when in range(When.LATER + 1):
        odds = 0.0
        for card in members(MUTATION_CARDS):
            odds += cached.threats.odds[card, when]
        put(inputs, Expansion.MUTATION_ODDS + when, 2 * odds)
    for event in members(state.unseen & MUTATION_EVENTS):
        flag(inputs, Expansion.MUTATION_EVENT + event - MutationEvent.MUTATION_THREATENS)
    if needs_purple_cure(state):
        cities = state.present[PURPLE]
        work = cubes + steps_to_nearest(cached, cached.mover, cities) + 2 * size(cities) - 2 if cubes else 0
        put(inputs, Expansion.MUTATION_TURNS + (cubes > 0), 4 / (cached.turns + 2))
        put(inputs, Expansion.CLEARING + clamp(usual_cures(state) - 1, 4), 2 * NEARNESS[1 + work // 2])
        put(inputs, Expansion.CLEARS_NOW, 1.0 * (usual_cures(state) == COLOURS and work <= cached.actions))


@rule
def describe_strain(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    flag(inputs, Expansion.VIRULENT + (state.strain != NONE))
    if state.strain == NONE or has(state.eradicated, state.strain):
        return
    for card in members(state.strain_cards):
        flag(inputs, Expansion.STRAIN_CARD + card)
    if has(state.strain_cards, StrainCard.SLIPPERY_SLOPE) and state.damage >= 4:
        flag(inputs, Expansion.SLIPPERY_DAMAGE + state.damage - 4)
        if state.damage + 2 >= FATAL_DAMAGE:
            put(inputs, Expansion.LAST_SLIPPERY_OUTBREAK, cached.tallies[state.strain, Tally.OUTBREAKS_NOW])


@rule
def describe_new_events(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    if state.travel_ban != NONE:
        flag(inputs, Expansion.TRAVEL_BAN + banned_steps(state) - 1)
    if is_acting(state):
        put(inputs, Expansion.HOSPITAL + clamp(state.actions - 1, 5), 1.0 * (state.mobile_hospital != 0))
        put(inputs, Expansion.ORDERS + clamp(state.actions - 1, 5), 1.0 * (state.special_orders != 0))
    for event in members(events_at_hand(state) >> CITIES):
        put(inputs, Expansion.EVENTS_LATE + event, 4 / (cached.turns + 2))


@describe.of(State)
def describe_position(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    measure(state, cached)
    measure_flights(state, cached)
    quarantined, cubes, all_cubes = quarantined_cities(state), 0, 0
    for colour in range(COLOURS + state.mutation):
        cubes = describe_spots(state, cached, inputs, colour, quarantined)
        describe_sickness(state, cached, inputs, colour, cubes)
        all_cubes += cubes
    for seat in range(state.seats):
        describe_teammate(state, cached, inputs, seat)
    events_to_come = state.hidden_events + size(state.unseen & ~ALL_CITIES & ~MUTATION_EVENTS)
    describe_world(state, cached, inputs, DISEASES, all_cubes, events_to_come)
    describe_new_events(state, cached, inputs)
    if state.virulent_strain:
        describe_strain(state, cached, inputs)
    if state.mutation:
        describe_mutation(state, cached, inputs, cubes)
    close(inputs, Thing.TABLE)
