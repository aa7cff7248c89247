"""Why a Pandemic move is not on offer. These checks ask the predicates that the offers are made from."""

from vallum.engine.codes import kind_of, unpack
from vallum.engine.ruleset import Referee
from vallum.games.pandemic.rules.actions import (
    can_afford_station,
    city_cards,
    cure_cards,
    cure_price,
    moved_seat,
    pawn_cities,
    shareable,
)
from vallum.games.pandemic.rules.board import NEIGHBOURS
from vallum.games.pandemic.rules.events import events_at_hand
from vallum.games.pandemic.rules.notation import CATALOGUE, CITY, COLOUR, EVENT, WORDS
from vallum.games.pandemic.rules.state import Action, Event, Role, State
from vallum.games.pandemic_family.rules.pieces import here
from vallum.games.pandemic_family.rules.refusals import CommonChecks
from vallum.games.pandemic_family.rules.state import Verb
from vallum.games.pandemic_family.rules.turn import awaited_card
from vallum.jit.bits import has, size

require = Referee(CATALOGUE)
common = CommonChecks(require, WORDS)


def check_details(state: State, move: int) -> None:
    verb = kind_of(move)
    if awaited_card(state):
        common.card_shown(state, move)
    elif verb >= Event.AIRLIFT:
        _event(state, move)
    elif verb >= Action.DRIVE or verb in (Verb.GIVE, Verb.TAKE):
        common.action_left(state)
        _action(state, move)
    else:
        common.decision(state, move)


def _action(state: State, move: int) -> None:
    verb, first, second, _ = unpack(move)
    match verb:
        case Action.DRIVE | Action.DIRECT | Action.CHARTER | Action.SHUTTLE:
            _travel(state, verb, first, second)
        case Action.GATHER:
            common.role(state, Role.DISPATCHER)
            common.seat(state, first)
            common.elsewhere(state, first, second)
            require(has(pawn_cities(state), second), "no-pawn", city=CITY[second])
        case Action.OPERATIONS:
            common.role(state, Role.OPERATIONS_EXPERT)
            require(not state.power_used, "power-used")
            common.elsewhere(state, state.active, first)
            common.base(state, here(state))
            require(city_cards(state), "no-city-card")
        case Action.BUILD:
            common.no_base(state, here(state))
            require(can_afford_station(state), "station-card", city=CITY[here(state)])
        case Action.TREAT:
            common.cube(state, here(state), first)
        case Action.CURE:
            held, price = size(cure_cards(state, first)), cure_price(state, state.active)
            require(not has(state.settled, first), "cured", colour=COLOUR[first])
            require(held >= price, "cure-cards", colour=COLOUR[first], price=price, held=held)
            require(has(state.bases, here(state)), "cure-station", city=CITY[here(state)])
        case Action.PLAN:
            common.role(state, Role.CONTINGENCY_PLANNER)
            require(not state.stored, "one-stored")
            require(has(state.discard, first), "not-discarded", card=EVENT[first])
        case _:
            giver = state.active if verb == Verb.GIVE else second
            common.partner(state, second)
            require(first in CITY.names, "share-event")
            require(first == here(state) or state.roles[giver] == Role.RESEARCHER, "share-city", city=CITY[here(state)])
            if not has(shareable(state, giver), first):
                common.holds(state, giver, first)


def _travel(state: State, verb: int, city: int, pawn: int) -> None:
    seat = moved_seat(state, pawn)
    if pawn:
        require(seat != state.active, "own-pawn")
        common.role(state, Role.DISPATCHER)
        common.seat(state, seat)
    common.elsewhere(state, seat, city)
    origin = state.pawns[seat]
    if verb == Action.DRIVE:
        require(has(NEIGHBOURS[origin], city), "not-adjacent", origin=CITY[origin], city=CITY[city])
    elif verb == Action.DIRECT:
        require(has(city_cards(state), city), "direct-card", city=CITY[city])
    elif verb == Action.CHARTER:
        require(has(city_cards(state), origin), "charter-card", city=CITY[origin])
    else:
        for end in (origin, city):
            require(has(state.bases, end), "shuttle-stations", city=CITY[end])


def _event(state: State, move: int) -> None:
    event, first, second, _ = unpack(move)
    require(has(events_at_hand(state), event), "event-not-held", card=EVENT[event])
    if event == Event.AIRLIFT:
        common.seat(state, first)
        common.elsewhere(state, first, second)
    elif event == Event.GOVERNMENT_GRANT:
        common.no_base(state, first)
    elif event == Event.FORECAST:
        require(state.groups, "deck-empty")
    elif event == Event.RESILIENT_POPULATION:
        require(has(state.threat_discard, first), "not-infection-discard", city=CITY[first])
