"""Why a move of On the Brink is not on offer. These checks ask the predicates that the offers are made from."""

from vallum.engine.codes import NONE, kind_of, unpack
from vallum.games.on_the_brink.rules.cures import (
    SAMPLES_A_CURE,
    can_pay_for_cure,
    cards_for_cure,
    cards_owed,
    has_samples,
    owes_purple_city,
)
from vallum.games.on_the_brink.rules.events import OF_ACTIONS_STEP, infected_cities, removable, unused_roles
from vallum.games.on_the_brink.rules.mutation import is_mutation_card
from vallum.games.on_the_brink.rules.notation import COLOUR, MUTATION_EVENT, ROLE, STRAIN_CARD
from vallum.games.on_the_brink.rules.state import PURPLE, Need, NewEvent, NewPhase, NewRole, NewVerb, State
from vallum.games.on_the_brink.rules.virulent_strain import (
    closed_cities,
    commonest_colours,
    traveller,
    unseen_strain_cards,
)
from vallum.games.pandemic.rules.events import is_strict_window
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.refusals import PandemicChecks
from vallum.games.pandemic.rules.state import Action
from vallum.games.pandemic_family.rules.pieces import here
from vallum.games.pandemic_family.rules.state import Phase, Verb
from vallum.games.pandemic_family.rules.threat_deck import next_group
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, size


class BrinkChecks(PandemicChecks[State]):
    def details(self, state: State, move: int) -> None:
        verb, first, _, _ = unpack(move)
        if verb in (Verb.TURN, Verb.BOTTOM, Verb.REVEAL) and is_mutation_card(first):
            self.require(state.mutation, "no-mutation")
        if state.phase >= NewPhase.LOOK:
            self._chance(state, move)
        elif verb in NewVerb:
            self._new_move(state, move)
        else:
            super().details(state, move)
        if verb == Verb.PAY and owes_purple_city(state):
            self.require(has(state.present[PURPLE], first), "first-purple-card", card=self.words.card[first])
        seat = traveller(state, move)
        if seat != NONE and has(closed_cities(state), state.pawns[seat]):
            self.require(False, "interference", city=CITY[state.pawns[seat]], colour=COLOUR[state.strain])

    def _chance(self, state: State, move: int) -> None:
        verb, first, _, _ = unpack(move)
        if verb == NewVerb.VIRULENT:
            self.require(has(unseen_strain_cards(state), first), "strain-card-seen", card=STRAIN_CARD[first])
        elif verb == NewVerb.STRAIN:
            tied = commonest_colours(state)
            self.require(has(tied, first), "not-commonest", colours=tuple(COLOUR.listed(tied)))
        else:
            for group in range(next_group(state) + 1, state.groups):
                self.require(state.group_cards[group] != bit(first), "already-revealed", card=self.words.threat[first])
            self.card_shown(state, move)

    def _new_move(self, state: State, move: int) -> None:
        verb, first, second, _ = unpack(move)
        match verb:
            case NewVerb.RECOVER:
                self.action_left(state)
                self._power(state, NewRole.ARCHIVIST)
                self.require(first == here(state), "recover-city", city=CITY[here(state)])
                self.require(has(state.discard, first), "not-discarded", card=CITY[first])
            case NewVerb.SAMPLE:
                self.action_left(state)
                self._power(state, NewRole.FIELD_OPERATIVE)
                self.cube(state, here(state), first)
            case NewVerb.OBTAIN:
                self.actions_step(state)
                self._power(state, NewRole.EPIDEMIOLOGIST)
                self.partner(state, second)
                self.require(first in CITY.names, "share-event")
                self.holds(state, second, first)
            case NewVerb.RELEASE:
                self.require(state.samples[first], "no-sample", colour=COLOUR[first])
                self.require(not is_strict_window(state), "strict-events")
            case NewVerb.REMOVE:
                self._removal(state, first, second)
            case NewVerb.DONE:
                self.require(state.choices, "must-remove")
            case NewVerb.RESOLVE:
                self.require(has(state.mutations_due, first), "not-drawn", card=MUTATION_EVENT[first])

    def _power(self, state: State, role: int) -> None:
        self.role(state, role)
        self.require(not state.power_used, "power-used")

    def _removal(self, state: State, city: int, colour: int) -> None:
        self.cube(state, city, colour)
        if state.task == Need.MOBILE_HOSPITAL:
            self.require(city == here(state), "hospital-city", city=CITY[here(state)])
        elif state.task == Need.VACCINATE:
            self.require(has(state.just_cured, colour), "vaccine-colour", colour=COLOUR.listed(state.just_cured)[0])
            self.require(has(removable(state, colour), city), "vaccine-reach", city=CITY[city])

    def action(self, state: State, move: int) -> None:
        verb, colour, with_samples, _ = unpack(move)
        if verb != Action.CURE:
            super().action(state, move)
            return
        name, cards = COLOUR[colour], cards_for_cure(state, colour)
        self.require(colour != PURPLE or state.mutation, "no-mutation")
        self.require(not has(state.settled, colour), "cured", colour=name)
        if with_samples:
            self.role(state, NewRole.FIELD_OPERATIVE)
            held = state.samples[colour]
            self.require(has_samples(state, colour), "cure-samples", colour=name, price=SAMPLES_A_CURE, held=held)
        price, rule = cards_owed(state, colour, with_samples), "purple-cards" if colour == PURPLE else "cure-cards"
        self.require(size(cards) >= price, rule, colour=name, price=price, held=size(cards))
        self.require(can_pay_for_cure(state, colour, with_samples), "no-purple-card")
        self.require(has(state.bases, here(state)), "cure-station", city=CITY[here(state)])

    def moves_other(self, state: State, seat: int) -> None:
        if state.special_orders != seat + 1:
            super().moves_other(state, seat)

    def event(self, state: State, move: int) -> None:
        super().event(state, move)
        event, first, second, _ = unpack(move)
        if has(OF_ACTIONS_STEP, event):
            self.require(state.phase == Phase.ACTIONS, "actions-only", card=self.words.event[event])
        match kind_of(move):
            case NewEvent.NEW_ASSIGNMENT:
                self.seat(state, first)
                self.require(has(unused_roles(state), second), "role-in-use", role=ROLE[second])
            case NewEvent.RE_EXAMINED_RESEARCH:
                self.seat(state, first)
                self.require(has(state.discard, second), "not-discarded", card=CITY[second])
            case NewEvent.SPECIAL_ORDERS:
                self.seat(state, first)
                self.require(first != state.active, "orders-to-self", seat=SEAT[first])
            case NewEvent.RAPID_VACCINE_DEPLOYMENT:
                self.require(state.just_cured, "no-fresh-cure")
            case NewEvent.REMOTE_TREATMENT:
                self.require(infected_cities(state), "no-cubes")
