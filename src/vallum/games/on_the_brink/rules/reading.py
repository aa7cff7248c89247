"""Reading and checking what On the Brink adds to a position."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from vallum.core.causes import CORE
from vallum.core.schema import between, keyed_by, named, require, set_of
from vallum.games.on_the_brink.rules.notation import COLOUR, STRAIN_CARD, UNSEEN, WORDS
from vallum.games.on_the_brink.rules.state import (
    MUTATION_CARDS,
    MUTATION_EVENTS,
    PURPLE,
    NewEvent,
    NewRole,
    State,
    StrainCard,
)
from vallum.games.on_the_brink.rules.virulent_strain import MOST_CUBES_LOST, mark_treated
from vallum.games.on_the_brink.spec import SPEC
from vallum.games.pandemic.rules import notation as pandemic
from vallum.games.pandemic.rules.board import CUBES_A_COLOUR
from vallum.games.pandemic.rules.reading import PositionReader, schemas_in
from vallum.games.pandemic_family.rules.pieces import is_role
from vallum.games.pandemic_family.rules.reading import Whereabouts, read_threat_deck
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, members, size

MOST_ACTIONS = 8

_Seat, _Position = schemas_in(WORDS, SPEC.chosen_by)
_AnySeat = Annotated[int, named(SEAT)] | None


class Seat(_Seat):  # type: ignore[misc, valid-type]
    samples: Annotated[dict[str, Annotated[int, between(0, CUBES_A_COLOUR)]], keyed_by(COLOUR)] = {}


class BrinkPosition(_Position):  # type: ignore[misc, valid-type]
    seats: list[Seat]
    actions: Annotated[int, between(0, MOST_ACTIONS)] | None = None
    unseen: Annotated[int, set_of(UNSEEN)] | None = None
    hidden_events: Annotated[int, between(0, len(WORDS.event))] | None = None
    unseen_events: Annotated[int, set_of(WORDS.event)] | None = None
    travel_ban: _AnySeat = None
    travel_ban_stored: bool = False
    extra_action: bool = False
    mobile_hospital: bool = False
    special_orders: _AnySeat = None
    just_cured: Annotated[int, named(COLOUR)] | None = None
    strain: Annotated[int, named(pandemic.COLOUR)] | None = None
    strain_cards: Annotated[int, set_of(STRAIN_CARD)] = 0
    strain_cubes_lost: Annotated[int, between(0, MOST_CUBES_LOST)] = 0
    treated: Annotated[dict[str, Annotated[int, set_of(pandemic.CITY)]], keyed_by(pandemic.COLOUR)] = {}


class BrinkReader(PositionReader[State]):
    def schema(self) -> Any:
        return BrinkPosition

    def read_turn(self, usual_actions: int = ACTIONS_A_TURN) -> None:
        state, position = self.state, self.position
        is_generalist = is_role(state, NewRole.GENERALIST)
        super().read_turn(usual_actions + is_generalist)
        state.extra_action, state.mobile_hospital = position.extra_action or is_generalist, position.mobile_hospital
        for place in ("travel_ban", "special_orders"):
            seat = getattr(position, place) or 0
            require(seat < state.seats, place, CORE.message("position.no-seat", seat=SEAT[seat]))
        if position.special_orders is not None:
            cause = self.message("refused.orders-to-self", seat=SEAT[state.active])
            require(position.special_orders != state.active, "special_orders", cause)
            state.special_orders = position.special_orders + 1
        for colour, cities in position.treated.items():
            for city in members(cities):
                mark_treated(state, city, COLOUR.read(colour))

    def read_board(self) -> None:
        self._refuse_mutation_without_it()
        self._read_strain()
        state = self.state
        for number, seat in enumerate(self.position.seats):
            place = f"seats.{number}.samples"
            for name, count in seat.samples.items():
                colour = COLOUR.read(name)
                require(not count or seat.role == NewRole.FIELD_OPERATIVE, place, self.message("impossible.samples"))
                cause = self.message("impossible.many-samples", total=count, colour=name, limit=state.supply[colour])
                require(count <= state.supply[colour], place, cause)
                state.samples[colour] += count
                state.supply[colour] -= count
        super().read_board()

    def _refuse_mutation_without_it(self) -> None:
        position = self.position
        named_in = {
            "cubes": any(cubes.get(COLOUR[PURPLE]) for cubes in position.cubes.values()),
            "seats": any(seat.samples.get(COLOUR[PURPLE]) for seat in position.seats),
            "cured": has(position.cured, PURPLE),
            "unseen": (position.unseen or 0) & MUTATION_EVENTS,
            "infection_deck": reduce(or_, position.infection_deck, 0) & MUTATION_CARDS,
            "infection_discard": position.infection_discard & MUTATION_CARDS,
        }
        for place, is_named in named_in.items():
            require(self.state.mutation or not is_named, place, self.message("refused.no-mutation"))

    def _read_strain(self) -> None:
        state, position = self.state, self.position
        epidemics = position.epidemics if state.virulent_strain else 0
        key = "impossible.strain" if state.virulent_strain else "impossible.no-virulent-strain"
        require((position.strain is not None) == bool(epidemics), "strain", self.message(key))
        key = "impossible.strain-cards" if state.virulent_strain else key
        require(size(position.strain_cards) == epidemics, "strain_cards", self.message(key, total=epidemics))
        can_lose = has(position.strain_cards, StrainCard.UNACCEPTABLE_LOSS)
        require(can_lose or not position.strain_cubes_lost, "strain_cubes_lost", self.message("impossible.cubes-lost"))
        if epidemics:
            state.strain, state.strain_cards = position.strain, position.strain_cards
            state.strain_cubes_lost = position.strain_cubes_lost
            state.supply[state.strain] -= state.strain_cubes_lost

    def read_cures(self) -> None:
        super().read_cures()
        if (colour := self.position.just_cured) is not None:
            is_possible = has(self.state.settled & ~self.state.eradicated, colour)
            require(is_possible, "just_cured", self.message("impossible.just-cured"))
            self.state.just_cured = bit(colour)

    def read_stored(self, cards: Whereabouts) -> None:
        super().read_stored(cards)
        if self.position.travel_ban is not None:
            cards.claim("travel_ban", bit(NewEvent.COMMERCIAL_TRAVEL_BAN))
            self.state.travel_ban = self.position.travel_ban
            self.state.travel_ban_stored = self.position.travel_ban_stored

    def read_unseen(self, cards: Whereabouts) -> None:
        super().read_unseen(cards)
        state, position = self.state, self.position
        rest = 0 if state.events_are_chosen else cards.rest(WORDS.events)
        events = rest if position.unseen_events is None else position.unseen_events
        require(not (events and state.events_are_chosen), "unseen_events", self.message("impossible.events-chosen"))
        state.unseen_events, hidden = cards.claim("unseen_events", events), position.hidden_events
        if hidden is None and position.difficulty is not None:  # those that set-up mixed in, and that are not yet seen
            hidden = max(0, self.rules.events_to_hide(state) - size(WORDS.events & ~events))
        state.hidden_events = hidden or 0
        cause = self.message("impossible.hidden-events", limit=size(events))
        require(state.hidden_events <= size(events), "hidden_events", cause)

    def read_infection_deck(self) -> None:
        position = self.position
        groups, removed = position.infection_deck, position.infection_removed
        require(not removed & MUTATION_CARDS, "infection_removed", self.message("impossible.mutation-removed"))
        unnamed = MUTATION_CARDS & ~reduce(or_, groups, 0) if self.state.mutation else 0
        read_threat_deck(self.state, "infection", groups, position.infection_discard | unnamed, removed, self.rules)
