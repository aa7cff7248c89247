"""How the new roles and the purple disease change the race for a cure."""

from vallum.bots.network import collecting
from vallum.bots.network.feature_cache import FeatureCache, steps_to_nearest
from vallum.engine.codes import NONE
from vallum.games.on_the_brink.rules.cures import CARDS_SAVED, SAMPLES_A_CURE
from vallum.games.on_the_brink.rules.state import PURPLE, NewRole, State
from vallum.games.pandemic.bot.features import researchers_cards
from vallum.games.pandemic.rules.actions import cure_price
from vallum.games.pandemic.rules.board import ALL_CITIES, ALL_COLOURS, CITIES_OF
from vallum.games.pandemic.rules.state import Role
from vallum.games.pandemic_family.rules.pieces import held_cards
from vallum.jit.bits import has, members, size
from vallum.jit.decorators import rule

SET_BEGUN = 3  # so many cards of an uncured colour are not counted toward the purple cure


@rule
def needs_purple_cure(state: State) -> bool:
    return state.mutation != 0 and not has(state.settled, PURPLE)


@collecting.set_cards.of(State)
def cure_cards(state: State, colour: int) -> int:
    """For purple, those of which the cure needs one."""
    return state.present[PURPLE] if colour == PURPLE else CITIES_OF[colour]


@rule
def price_with_samples(state: State, seat: int, colour: int, held: int) -> int:
    """A sample that is still to be taken counts as a card that is missing."""
    price = cure_price(state, seat, colour)
    if state.roles[seat] != NewRole.FIELD_OPERATIVE:
        return price
    return min(price, max(held, price - CARDS_SAVED) + max(0, SAMPLES_A_CURE - state.samples[colour]))


@collecting.cards_to_collect.of(State)
def cards_to_collect(state: State, seat: int, colour: int) -> int:
    if colour != PURPLE:
        return CITIES_OF[colour]
    hand, keys, cards = state.hands[seat], state.present[PURPLE], ALL_CITIES
    for other in members(ALL_COLOURS & ~state.settled):
        if size(hand & CITIES_OF[other]) >= SET_BEGUN:
            cards &= ~CITIES_OF[other]
    held = size(hand & cards)
    lacks_only_key = not hand & keys and held + 1 >= price_with_samples(state, seat, colour, held)
    return hand & cards | keys if lacks_only_key else cards | keys


@collecting.set_price.of(State)
def price(state: State, seat: int, colour: int) -> int:
    held = size(state.hands[seat] & cards_to_collect(state, seat, colour))
    owed = price_with_samples(state, seat, colour, held)
    return max(owed, held + 1) if colour == PURPLE and not state.hands[seat] & state.present[PURPLE] else owed


@collecting.reserve.of(State)
def archive(state: State, seat: int) -> int:
    return state.discard & ALL_CITIES if seat != NONE and state.roles[seat] == NewRole.ARCHIVIST else 0


@collecting.meeting_place.of(State)
def meeting_place(state: State, cached: FeatureCache, card: int, giver: int, receiver: int) -> int:
    if giver == NONE or not (state.roles[giver] == Role.RESEARCHER or state.roles[receiver] == NewRole.EPIDEMIOLOGIST):
        return card
    return state.pawns[giver if cached.order[receiver] < cached.order[giver] else receiver]


@collecting.easy_cards.of(State)
def easy_cards(state: State, receiver: int) -> int:
    if state.roles[receiver] == NewRole.EPIDEMIOLOGIST:
        return held_cards(state) & ~state.hands[receiver]
    return researchers_cards(state, receiver)


@collecting.finish_steps.of(State)
def steps_to_station(state: State, cached: FeatureCache, seat: int, colour: int) -> int:
    hand, city, role = state.hands[seat], state.pawns[seat], state.roles[seat]
    steps = steps_to_nearest(cached, seat, state.bases) if role == NewRole.TROUBLESHOOTER else cached.to_base[city]
    can_spare = has(hand & ~cure_cards(state, colour), city)
    if colour == PURPLE:
        can_spare = can_spare and size(hand & ALL_CITIES) > cure_price(state, seat, colour)
    return min(steps, 1) if role == Role.OPERATIONS_EXPERT or can_spare else steps
