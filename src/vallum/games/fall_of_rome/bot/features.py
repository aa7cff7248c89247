"""Fall of Rome's features."""

from vallum.bots.network import collecting
from vallum.bots.network.collecting import describe_race
from vallum.bots.network.evaluator import describe, is_won
from vallum.bots.network.feature_cache import FAR, FeatureCache, steps_to, steps_to_nearest
from vallum.bots.network.inputs import Features, Inputs, Thing, clamp, close, flag, put, slots
from vallum.bots.network.overview import Whole, describe_reach, describe_seat, describe_whole
from vallum.bots.network.threats import Lies
from vallum.engine.codes import NONE
from vallum.games.fall_of_rome.bot.geography import measure, route_threats
from vallum.games.fall_of_rome.rules.board import (
    ALL_TRIBES,
    ALLIANCE_PRICE,
    CARDS,
    CARDS_IN_COLOURS_OF,
    CARDS_OF_CITY,
    CARDS_OF_TRIBE,
    CITIES,
    CITIES_OF_TRIBE,
    CITY_OF,
    NEIGHBOURS,
    PORTS,
    ROMA,
    TRIBE_CUBES,
    TRIBE_OF,
    TRIBES,
)
from vallum.games.fall_of_rome.rules.forces import barbarians_in
from vallum.games.fall_of_rome.rules.state import ALL_EVENTS, Ending, Need, Role, State
from vallum.games.pandemic_family.rules.pieces import hand_owner, held_cards, seat_with_role
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, Phase
from vallum.jit.bits import bit, has, members, size
from vallum.jit.decorators import rule
from vallum.jit.enums import Enumeration, auto

DANGER = (1.0, 0.35, 0.12, 0.05, 0.02, 0.0)  # of a hit, by how many the city can take before one sacks it


class Province(Features, after=Whole):
    """Of a city that holds or awaits anything."""

    LEGIONS = slots(15)  # 0 to 4: alone, with a pawn, in a fort
    FULLEST = slots(4)
    BARBARIANS = slots()
    ALLIED_CUBES = slots()
    ENLISTABLE = slots()  # those for which the mover has a card
    LAST_OF_TRIBE = slots()
    HITS = slots(36)  # by the tribe's cubes here, how many hits the legions absorb, and now, soon or ever
    HITS_ON_LEGIONS = slots(3)  # soon, by their guard
    REVOLT = slots(8)  # by the tribe's cubes here, and whether legions defend
    FULL_NEIGHBOURS = slots(2)  # of a tribe that is full here too, or not
    TO_FORT = slots()
    ARMY_NEAR = slots(2)  # the mover's legions if it can bring them this turn; the next seat's


class Tribe(Features, after=Province):
    TRIBE = slots(TRIBES)
    ALLIED = slots()
    CUBES = slots()
    LAST_CUBES = slots(7)  # of a tribe that is not allied
    SUPPLY = slots(9)
    CITIES = slots()
    TALLY = slots(8)
    CARDS_HELD = slots()  # of an allied tribe
    NEAREST_CUBE = slots(5)  # to the mover
    ENDGAME = slots()


class Commander(Features, after=Tribe):
    LEGIONS = slots(6)
    IN_FORT = slots()
    IN_PORT = slots()
    BARBARIANS = slots(5)
    DICE_TO_ROLL = slots()
    CAN_FORTIFY = slots()
    MATCHING_CARDS = slots()
    ARMED_DANGER = slots(2)  # here, and one or two steps away
    TO_ENLIST = slots(5)
    TO_LEGIONS = slots(4)


class Empire(Features, after=Commander):
    TALLY = slots(8)
    CUBES = slots()
    LEAST_SUPPLY = slots(8)
    ENEMIES = slots(6)  # tribes on the board and not allied
    ENEMY_CUBES = slots(10)
    LEGIONS = slots()
    FEW_LEGIONS_LEFT = slots(4)
    CAPUT_MUNDI = slots()
    TREASURY = slots()
    ROMA_ROOM = slots(6)
    ROMA_RISK = slots()
    LAST_SACKS = slots(3)  # the odds of one this turn, with one, two or three to go
    ALEA = slots(2)
    CONSULTING = slots()
    DRAWING_MORE = slots(2)


class Tally(Enumeration):
    SACKS_NOW = 0
    SACKS_SOON = auto()
    SACKS_EVER = auto()
    FILLING = auto()
    CUBES_SOON = auto()
    DEFENDED = auto()
    REVOLT_SACKS = auto()
    THREES = auto()


TALLIES = len(Tally.numbers)


@is_won.of(State)
def is_at_peace(state: State) -> bool:
    return state.outcome == Ending.PEACE


@collecting.set_cards.of(State)
def alliance_cards(state: State, tribe: int) -> int:
    return CARDS_OF_TRIBE[tribe]


@collecting.set_price.of(State)
def alliance_price(state: State, seat: int, tribe: int) -> int:
    return ALLIANCE_PRICE[tribe]


@collecting.reserve.of(State)
def treasury(state: State, seat: int) -> int:
    return state.treasury


@collecting.meeting_place.of(State)
def meeting_place(state: State, cached: FeatureCache, card: int, giver: int, receiver: int) -> int:
    best = CITY_OF[card]
    if giver != NONE and (state.roles[giver] == Role.MERCATOR or state.roles[receiver] == Role.MERCATOR):
        fewest = 2 * FAR
        for city in members(CITIES_OF_TRIBE[TRIBE_OF[card]]):
            steps = steps_to(cached, giver, city) + steps_to(cached, receiver, city)
            if steps < fewest:
                best, fewest = city, steps
    return best


@collecting.easy_cards.of(State)
def traded_cards(state: State, receiver: int) -> int:
    seat = seat_with_role(state, Role.MERCATOR)
    return 0 if seat == NONE else held_cards(state) ^ state.hands[seat] if seat == receiver else state.hands[seat]


@collecting.finish_steps.of(State)
def steps_to_tribe(state: State, cached: FeatureCache, seat: int, tribe: int) -> int:
    return 0 if state.roles[seat] == Role.MERCATOR else steps_to_nearest(cached, seat, state.present[tribe])


@rule
def allies_cards(state: State) -> int:
    cards = 0
    for tribe in members(state.settled):
        cards |= CARDS_OF_TRIBE[tribe]
    return cards


@rule
def hits_absorbed(state: State, city: int, guarded: int) -> int:
    return state.legions[city] if has(guarded, city) else min(1, state.legions[city])


@rule
def describe_hits(state: State, cached: FeatureCache, inputs: Inputs, city: int, absorbed: int, guard: int) -> float:
    """The cards that would strike a city. Gives its danger."""
    danger, crisis = 0.0, cached.threats.crisis[0] + cached.threats.crisis[1]
    is_barred = has(state.barbarians_barred, city)
    for card in members(CARDS_OF_CITY[city]):
        tribe = TRIBE_OF[card]
        # Under Caput Mundi every hit on Roma costs Decline and no cube, much as one on a full city does.
        cubes = CUBE_LIMIT if is_barred else state.cubes[city, tribe]
        room = CUBE_LIMIT - cubes + absorbed
        now, soon, ever = cached.routed[card, 0], cached.routed[card, 1], cached.routed[card, 2]
        if ever:
            feature = Province.HITS + 9 * cubes + 3 * min(absorbed, 2)
            put(inputs, feature, 3 * now)
            put(inputs, feature + 1, 1.5 * soon)
            put(inputs, feature + 2, 0.6 * ever)
            danger += DANGER[min(room, 5)] * (2 * now + soon + 0.2 * ever)
            if absorbed:
                put(inputs, Province.HITS_ON_LEGIONS + guard, (now + soon) * min(state.legions[city], 4) / 2)
            if not is_barred:
                cached.tallies[tribe, Tally.DEFENDED if absorbed else Tally.CUBES_SOON] += 0.5 * (now + soon)
            if room == 0:
                cached.tallies[tribe, Tally.SACKS_NOW] += 2 * now
                cached.tallies[tribe, Tally.SACKS_SOON] += soon
                cached.tallies[tribe, Tally.SACKS_EVER] += 0.3 * ever
            elif room == 1:
                cached.tallies[tribe, Tally.FILLING] += now + soon
        if cubes and cached.threats.lies[card] == Lies.AT_BOTTOM:
            put(inputs, Province.REVOLT + 2 * cubes + (absorbed > 0), 0.3 + crisis)
            cached.tallies[tribe, Tally.REVOLT_SACKS] += (room < CUBE_LIMIT) * (0.1 + 0.3 * crisis)
    return danger


@rule
def describe_provinces(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    pawns = full = cities = 0
    for seat in range(state.seats):
        pawns |= bit(state.pawns[seat])
    for tribe in range(TRIBES):
        cities |= state.present[tribe]
        for city in members(state.present[tribe]):
            if state.cubes[city, tribe] == CUBE_LIMIT:
                full |= bit(city)
                cached.tallies[tribe, Tally.THREES] += 0.5
    for city in range(CITIES):
        cities |= (state.legions[city] > 0) << city
    hand, second = state.hands[hand_owner(state, cached.mover)], cached.queue[1]
    for city in members(cities | state.bases | bit(ROMA)):
        guard = 2 if has(state.bases, city) else 1 if has(pawns, city) else 0
        fullest = barbarians = allied = enlistable = last = 0
        for tribe in range(TRIBES):
            cubes = state.cubes[city, tribe]
            fullest, barbarians = max(fullest, cubes), barbarians + cubes
            allied += cubes * has(state.settled, tribe)
            enlistable += cubes * (has(state.settled, tribe) and hand & CARDS_OF_TRIBE[tribe] != 0)
            last |= state.present[tribe] == bit(city) and not has(state.settled, tribe)
        flag(inputs, Province.LEGIONS + 5 * guard + clamp(state.legions[city], 5))
        flag(inputs, Province.FULLEST + fullest)
        danger = describe_hits(state, cached, inputs, city, hits_absorbed(state, city, pawns | state.bases), guard)
        put(inputs, Province.FULL_NEIGHBOURS + (fullest < CUBE_LIMIT), 1.0 * size(NEIGHBOURS[city] & full))
        if barbarians:
            put(inputs, Province.BARBARIANS, barbarians / 3)
            put(inputs, Province.ALLIED_CUBES, allied / 3)
            put(inputs, Province.ENLISTABLE, enlistable / 3)
            put(inputs, Province.LAST_OF_TRIBE, 1.0 * last)
            put(inputs, Province.TO_FORT, cached.to_base[city] / 3)
            for place in range(2):
                seat = second if place else cached.mover
                if steps_to(cached, seat, city) < (4 if place else cached.actions):
                    put(inputs, Province.ARMY_NEAR + place, min(3, state.legions[state.pawns[seat]]) / 2)
        describe_reach(state, cached, inputs, city, danger)
        close(inputs, Thing.CITY)
        inputs.hunch += 0.01 * min(3, state.legions[city]) * (1 + guard) - 0.025 * barbarians
        inputs.hunch -= (0.6 if city == ROMA else 0.15) * danger
    for card in range(CARDS):
        if not has(cities | state.bases | bit(ROMA), CITY_OF[card]):
            cached.tallies[TRIBE_OF[card], Tally.CUBES_SOON] += 0.5 * (cached.routed[card, 0] + cached.routed[card, 1])


@rule
def describe_tribe(state: State, cached: FeatureCache, inputs: Inputs, tribe: int) -> None:
    cubes = TRIBE_CUBES[tribe] - state.supply[tribe]
    flag(inputs, Tribe.TRIBE + tribe)
    put(inputs, Tribe.CUBES, cubes / 8)
    flag(inputs, Tribe.SUPPLY + clamp(state.supply[tribe], 9))
    put(inputs, Tribe.CITIES, size(state.present[tribe]) / 4)
    for tally in range(TALLIES):
        put(inputs, Tribe.TALLY + tally, cached.tallies[tribe, tally])
    if has(state.settled, tribe):
        flag(inputs, Tribe.ALLIED)
        put(inputs, Tribe.CARDS_HELD, size(held_cards(state) & CARDS_OF_TRIBE[tribe]) / 2)
    else:
        flag(inputs, Tribe.LAST_CUBES + clamp(cubes, 7))
        flag(inputs, Tribe.NEAREST_CUBE + clamp(steps_to_nearest(cached, cached.mover, state.present[tribe]), 5))
        put(inputs, Tribe.ENDGAME, size(state.settled) ** 2 / 8)
        describe_race(state, cached, inputs, tribe)
        inputs.hunch += 0.1 * size(state.settled) / (1 + cubes)
    close(inputs, Thing.COLOUR)


@rule
def describe_commander(state: State, cached: FeatureCache, inputs: Inputs, seat: int, garrisons: int) -> None:
    city, hand, enlistable = state.pawns[seat], state.hands[hand_owner(state, seat)], 0
    legions, barbarians = min(3, state.legions[city]), barbarians_in(state, city)
    for tribe in members(state.settled):
        if hand & CARDS_OF_TRIBE[tribe] or state.roles[seat] == Role.REGINA_FOEDERATA:
            enlistable |= state.present[tribe]
    describe_seat(state, cached, inputs, seat, allies_cards(state), ALL_EVENTS)
    flag(inputs, Commander.LEGIONS + clamp(state.legions[city], 6))
    put(inputs, Commander.IN_FORT, 1.0 * has(state.bases, city))
    put(inputs, Commander.IN_PORT, 1.0 * has(PORTS, city))
    flag(inputs, Commander.BARBARIANS + clamp(barbarians, 5))
    put(inputs, Commander.DICE_TO_ROLL, min(legions, barbarians) / 2)
    put(inputs, Commander.CAN_FORTIFY, 1.0 * (hand & CARDS_OF_CITY[city] != 0 and not has(state.bases, city)))
    put(inputs, Commander.MATCHING_CARDS, size(hand & CARDS_IN_COLOURS_OF[city]) / 2)
    put(inputs, Commander.ARMED_DANGER, legions * cached.danger[seat, 0] / 2)
    put(inputs, Commander.ARMED_DANGER + 1, legions * (cached.danger[seat, 1] + cached.danger[seat, 2]) / 3)
    if enlistable:
        flag(inputs, Commander.TO_ENLIST + clamp(steps_to_nearest(cached, seat, enlistable), 5))
    flag(inputs, Commander.TO_LEGIONS + clamp(steps_to_nearest(cached, seat, garrisons), 4))
    close(inputs, Thing.SEAT)


@rule
def describe_roma(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    """How near it is to the sack that loses the game."""
    if state.barbarians_barred:  # it is never sacked, and the weights know that best as an empty Roma without legions
        flag(inputs, Empire.ROMA_ROOM + CUBE_LIMIT)
        return
    guarded, least, risk = state.bases, 5, 0.0
    for seat in range(state.seats):
        guarded |= bit(state.pawns[seat])
    for card in members(CARDS_OF_CITY[ROMA]):
        room = min(5, CUBE_LIMIT - state.cubes[ROMA, TRIBE_OF[card]] + hits_absorbed(state, ROMA, guarded))
        least = min(least, room)
        risk += DANGER[room] * (4 * cached.routed[card, 0] + 2 * cached.routed[card, 1])
    flag(inputs, Empire.ROMA_ROOM + least)
    put(inputs, Empire.ROMA_RISK, risk)


@rule
def describe_empire(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    describe_whole(state, cached, inputs, held_cards(state) >> CARDS, state.settled)
    describe_roma(state, cached, inputs)
    for tally in range(TALLIES):
        value = 0.0
        for tribe in range(TRIBES):
            value += cached.tallies[tribe, tally]
        put(inputs, Empire.TALLY + tally, 0.6 * value)
        if tally == Tally.SACKS_NOW and state.damage >= 5:
            put(inputs, Empire.LAST_SACKS + 7 - state.damage, value)
    least, cubes, enemies, enemy_cubes = 24, 0, 0, 0
    for tribe in range(TRIBES):
        least = min(least, state.supply[tribe])
        cubes += TRIBE_CUBES[tribe] - state.supply[tribe]
    for tribe in members(ALL_TRIBES & ~state.settled):
        enemies += state.present[tribe] != 0
        enemy_cubes += TRIBE_CUBES[tribe] - state.supply[tribe]
    put(inputs, Empire.CUBES, cubes / 20)
    flag(inputs, Empire.LEAST_SUPPLY + clamp(least, 8))
    flag(inputs, Empire.ENEMIES + enemies)
    flag(inputs, Empire.ENEMY_CUBES + clamp(enemy_cubes, 10))
    put(inputs, Empire.LEGIONS, 2 - state.legion_supply / 8)
    flag(inputs, Empire.FEW_LEGIONS_LEFT + clamp(state.legion_supply, 4))
    put(inputs, Empire.CAPUT_MUNDI, 1.0 * (state.barred != 0))
    put(inputs, Empire.TREASURY, size(state.treasury) / 3)
    put(inputs, Whole.EVENTS_TO_COME, (state.hidden_events + size(state.unseen & state.chosen_events)) / 3)
    if state.actions:
        put(inputs, Empire.ALEA + (state.alea > 1), 1.0 * (state.alea > 0))
    put(inputs, Empire.CONSULTING, 1.0 * (state.task == Need.DRAW_EVENT))
    put(inputs, Empire.DRAWING_MORE + (state.due > 2), 1.0 * (state.phase == Phase.DRAW))
    close(inputs, Thing.TABLE)


@describe.of(State)
def describe_position(state: State, cached: FeatureCache, inputs: Inputs) -> None:
    measure(state, cached)
    route_threats(state, cached)
    describe_provinces(state, cached, inputs)
    for tribe in range(TRIBES):
        describe_tribe(state, cached, inputs, tribe)
    garrisons = 0
    for city in range(CITIES):
        garrisons |= (state.legions[city] > 1) << city
    for seat in range(state.seats):
        describe_commander(state, cached, inputs, seat, garrisons)
    describe_empire(state, cached, inputs)
