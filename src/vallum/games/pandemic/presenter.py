"""Pandemic for the page."""

from collections.abc import Sequence
from typing import Any, TypeVar

from vallum.engine.codes import NONE, Moves, pack, unpack
from vallum.engine.match import Match
from vallum.engine.ruleset import Position
from vallum.games.pandemic.rules.actions import city_cards, cure_cards, cure_price, moved_seat, offer_travel
from vallum.games.pandemic.rules.board import ALL_CITIES, ALL_COLOURS, CITIES_OF, COLOUR_OF, DATA, INFECTION_RATE
from vallum.games.pandemic.rules.disease import protector
from vallum.games.pandemic.rules.events import events_at_hand
from vallum.games.pandemic.rules.ruleset import RULES, Pandemic
from vallum.games.pandemic.rules.state import Action, Event, Role, State
from vallum.games.pandemic.types import PandemicFacts
from vallum.games.pandemic_family.presenter import Button, CardGamePresenter
from vallum.games.pandemic_family.rules.pieces import hands_of, here, is_role
from vallum.games.pandemic_family.rules.state import Phase, Verb
from vallum.games.pandemic_family.types import CardGameBoard, CityFacts
from vallum.jit.bits import bit, has, members, size

S = TypeVar("S", bound=State)


def _nearest_cure(state: State) -> int:
    return pack(Action.CURE, max(members(ALL_COLOURS & ~state.settled), key=lambda c: size(cure_cards(state, c))))


def _nearest_plan(state: State) -> int | str:
    return pack(Action.PLAN, Event.AIRLIFT) if state.stored else "unavailable.plan"


class GamePresenter(CardGamePresenter[S]):
    rules: Pandemic[Any] = RULES
    buttons: Sequence[Button[Any]] = (
        Button[State]("treat", [Action.TREAT], lambda state: pack(Action.TREAT, COLOUR_OF[here(state)]), is_free=True),
        Button[State]("station", [Action.BUILD], lambda state: Action.BUILD),
        Button[State]("share", [Verb.GIVE, Verb.TAKE], lambda state: "unavailable.share"),
        Button[State]("cure", [Action.CURE], _nearest_cure),
        Button[State]("plan", [Action.PLAN], _nearest_plan, lambda state: is_role(state, Role.CONTINGENCY_PLANNER)),
    )
    free_travel = (Action.DRIVE, Action.SHUTTLE)
    other_travel = (Action.GATHER, Action.DIRECT, Action.CHARTER, Action.OPERATIONS)
    suits = CITIES_OF
    rates = INFECTION_RATE
    threat = "infection"
    too_far = "out-of-reach.drive"

    def cities(self) -> dict[str, CityFacts]:
        return {city: facts | {"colours": [facts["colour"]]} for city, facts in DATA["cities"].items()}

    def facts(self) -> PandemicFacts:
        return {**super().facts(), "wrapping": DATA["across_the_pacific"]}

    def board(self, game: Match, position: Position) -> CardGameBoard:
        return super().board(game, position) | {"effects": ["one-quiet-night"] if position["quiet_night"] else []}

    def is_protected(self, state: S, city: int, colour: int) -> bool:
        return has(state.eradicated, colour) or protector(state, city, colour) != NONE

    def price(self, state: S, seat: int, colour: int) -> int:
        return cure_price(state, seat, colour)

    def pawn_moved(self, state: S, move: int) -> int:
        verb, first, second, _ = unpack(move)
        return first if verb == Action.GATHER else moved_seat(state, second)

    def fare(self, state: S, move: int) -> int:
        verb, city, _, _ = unpack(move)
        if verb == Action.CHARTER:
            return bit(state.pawns[self.pawn_moved(state, move)])
        return bit(city) if verb == Action.DIRECT else city_cards(state) if verb == Action.OPERATIONS else 0

    def travel_from(self, state: S, moves: Moves, seat: int, city: int) -> None:
        state.pawns[seat] = city
        offer_travel(state, moves, 0 if seat == state.active else seat + 1)

    def travel_conditions(self, state: S, seat: int) -> tuple[int, int]:
        return state.bases, 0 if seat == state.active else seat + 1

    def events_held(self, state: S, open_seats: int) -> int:
        return hands_of(state, open_seats) & ~ALL_CITIES | state.stored

    def window_matters(self, game: Match, state: S) -> bool:
        if state.phase == Phase.BEFORE_INTENSIFY:
            return game.header.every_window or has(events_at_hand(state), Event.RESILIENT_POPULATION)
        return super().window_matters(game, state)
