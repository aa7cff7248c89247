"""Why a Pandemic move is not on offer. These checks ask the predicates that the offers are made from."""

from typing import Generic, TypeVar

from vallum.engine.codes import kind_of, unpack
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
from vallum.games.pandemic.rules.events import events_at_hand, is_strict_window
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.state import Action, Event, Role, State
from vallum.games.pandemic_family.rules.pieces import here
from vallum.games.pandemic_family.rules.refusals import CommonChecks
from vallum.games.pandemic_family.rules.state import Verb
from vallum.games.pandemic_family.rules.turn import awaited_card
from vallum.jit.bits import has, size

S = TypeVar("S", bound=State)


class PandemicChecks(CommonChecks, Generic[S]):
    def details(self, state: S, move: int) -> None:
        verb = kind_of(move)
        if awaited_card(state):
            self.card_shown(state, move)
        elif verb >= Event.AIRLIFT:
            self.event(state, move)
        elif verb >= Action.DRIVE or verb in (Verb.GIVE, Verb.TAKE):
            self.action_left(state)
            self.action(state, move)
        else:
            self.decision(state, move)

    def action(self, state: S, move: int) -> None:
        verb, first, second, _ = unpack(move)
        match verb:
            case Action.DRIVE | Action.DIRECT | Action.CHARTER | Action.SHUTTLE:
                self.travel(state, verb, first, second)
            case Action.GATHER:
                self.role(state, Role.DISPATCHER)
                self.seat(state, first)
                self.elsewhere(state, first, second)
                self.require(has(pawn_cities(state), second), "no-pawn", city=CITY[second])
            case Action.OPERATIONS:
                self.role(state, Role.OPERATIONS_EXPERT)
                self.require(not state.power_used, "power-used")
                self.elsewhere(state, state.active, first)
                self.base(state, here(state))
                self.require(city_cards(state), "no-city-card")
            case Action.BUILD:
                self.no_base(state, here(state))
                self.require(can_afford_station(state), "station-card", city=CITY[here(state)])
            case Action.TREAT:
                self.cube(state, here(state), first)
            case Action.CURE:
                held, price = size(cure_cards(state, first)), cure_price(state, state.active, first)
                self.require(not has(state.settled, first), "cured", colour=self.words.colour[first])
                self.require(held >= price, "cure-cards", colour=self.words.colour[first], price=price, held=held)
                self.require(has(state.bases, here(state)), "cure-station", city=CITY[here(state)])
            case Action.PLAN:
                self.role(state, Role.CONTINGENCY_PLANNER)
                self.require(not state.stored, "one-stored")
                self.require(has(state.discard, first), "not-discarded", card=self.words.event[first])
            case _:
                giver = state.active if verb == Verb.GIVE else second
                self.partner(state, second)
                self.require(first in CITY.names, "share-event")
                self.require(
                    first == here(state) or state.roles[giver] == Role.RESEARCHER, "share-city", city=CITY[here(state)]
                )
                if not has(shareable(state, giver), first):
                    self.holds(state, giver, first)

    def travel(self, state: S, verb: int, city: int, pawn: int) -> None:
        seat = moved_seat(state, pawn)
        if pawn:
            self.require(seat != state.active, "own-pawn")
            self.moves_other(state, seat)
        self.elsewhere(state, seat, city)
        origin = state.pawns[seat]
        if verb == Action.DRIVE:
            self.require(has(NEIGHBOURS[origin], city), "not-adjacent", origin=CITY[origin], city=CITY[city])
        elif verb == Action.DIRECT:
            self.require(has(city_cards(state), city), "direct-card", city=CITY[city])
        elif verb == Action.CHARTER:
            self.require(has(city_cards(state), origin), "charter-card", city=CITY[origin])
        else:
            for end in (origin, city):
                self.require(has(state.bases, end), "shuttle-stations", city=CITY[end])

    def event(self, state: S, move: int) -> None:
        event, first, second, _ = unpack(move)
        self.require(has(events_at_hand(state), event), "event-not-held", card=self.words.event[event])
        self.require(event == Event.RESILIENT_POPULATION or not is_strict_window(state), "strict-events")
        if event == Event.AIRLIFT:
            self.seat(state, first)
            self.elsewhere(state, first, second)
        elif event == Event.GOVERNMENT_GRANT:
            self.no_base(state, first)
        elif event == Event.FORECAST:
            self.require(state.groups, "deck-empty")
        elif event == Event.RESILIENT_POPULATION:
            self.require(has(state.threat_discard, first), "not-infection-discard", city=CITY[first])

    def moves_other(self, state: S, seat: int) -> None:
        self.role(state, Role.DISPATCHER)
        self.seat(state, seat)
